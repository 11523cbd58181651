//! Synthetic data sets.

use std::f32::consts::{PI, TAU};

use rand::RngExt;
use rand_distr::StandardNormal;

use super::{Column, DataSpec, ImageShape, Table};
use crate::error::{Result, fail};
use crate::limits;
use crate::random::{self, Generator};
use crate::words::{Message, message};

pub struct Recipe {
    pub name: &'static str,
    classes: &'static [&'static str],
    pub rows: usize,
    pub noise: f32,
    draw: Draw,
}

enum Draw {
    /// A point of the given class, before noise.
    Point(fn(usize, &mut Generator) -> [f32; 2]),
    /// The grey level `row % 256`, as in the paper's section 3.1.
    GreyLevel,
    Slide,
    /// A point whose class depends on how far through the rows it comes.
    Drifting,
    /// A point with no class, from the number of its row.
    Unlabelled(fn(usize, &mut Generator) -> [f32; 2]),
    /// A square image with this side and no class, from the number of its row.
    Bits(usize, fn(usize, &mut Generator) -> Vec<f32>),
}

const fn unlabelled(name: &'static str, rows: usize, draw: Draw) -> Recipe {
    Recipe {
        name,
        classes: &[],
        rows,
        noise: 0.0,
        draw,
    }
}

const fn points(
    name: &'static str,
    classes: &'static [&'static str],
    noise: f32,
    point: fn(usize, &mut Generator) -> [f32; 2],
) -> Recipe {
    Recipe {
        name,
        classes,
        rows: 400,
        noise,
        draw: Draw::Point(point),
    }
}

pub const RECIPES: &[Recipe] = &[
    points("blobs", &["a", "b", "c"], 0.4, |class, _| {
        polar(1.0, class as f32 * TAU / 3.0)
    }),
    points("moons", &["upper", "lower"], 0.15, |class, random| {
        let [x, y] = polar(1.0, random.random::<f32>() * PI);
        if class == 0 {
            [x, y]
        } else {
            [1.0 - x, 0.5 - y]
        }
    }),
    points("circles", &["outer", "inner"], 0.1, |class, random| {
        polar(1.0 - 0.5 * class as f32, random.random::<f32>() * TAU)
    }),
    points("xor", &["same", "differ"], 0.05, |class, random| {
        let (x, y) = (random.random_range(-1.0..1.0f32), random.random::<f32>());
        [x, y.copysign(if class == 0 { x } else { -x })]
    }),
    points("spiral", &["a", "b"], 0.03, |class, random| {
        let along = random.random::<f32>().sqrt();
        polar(0.1 + along, along * 1.5 * TAU + class as f32 * PI)
    }),
    Recipe {
        name: "grey_levels",
        classes: &["black", "white"],
        rows: 256,
        noise: 0.0,
        draw: Draw::GreyLevel,
    },
    Recipe {
        name: "synthetic_slides",
        classes: &[
            "synthetic_sparse",
            "synthetic_crowded",
            "synthetic_enlarged",
        ],
        rows: 150,
        noise: 0.05,
        draw: Draw::Slide,
    },
    Recipe {
        name: "drift",
        classes: &["a", "b"],
        rows: 3_000,
        noise: 0.05,
        draw: Draw::Drifting,
    },
    unlabelled(
        "cloud",
        400,
        Draw::Unlabelled(|_, random| {
            let [along, across] =
                [1.0, 0.35].map(|sd| sd * random.sample::<f32, _>(StandardNormal));
            [0.8 * along + 0.6 * across, 0.8 * across - 0.6 * along]
        }),
    ),
    unlabelled(
        "two_patterns",
        400,
        Draw::Unlabelled(|row, _| [[1.0, 0.3], [0.3, 1.0]][row % 2]),
    ),
    unlabelled(
        "bars",
        5_000,
        Draw::Bits(8, |_, random| {
            let is_on: [bool; 16] = std::array::from_fn(|_| random.random_ratio(1, 8));
            (0..64)
                .map(|i| f32::from(is_on[i / 8] || is_on[8 + i % 8]))
                .collect()
        }),
    ),
    unlabelled("patterns", 26, Draw::Bits(16, |row, _| pattern(row))),
    unlabelled(
        "noisy_patterns",
        26,
        Draw::Bits(16, |row, random| {
            let flipped = |bit: f32| {
                if random.random_ratio(1, 10) {
                    -bit
                } else {
                    bit
                }
            };
            pattern(row).into_iter().map(flipped).collect()
        }),
    ),
];

pub fn find(name: &str) -> Option<&'static Recipe> {
    RECIPES.iter().find(|recipe| recipe.name == name)
}

impl Recipe {
    pub fn about(&self) -> Message {
        Message::named(format!("about-{}", self.name))
    }

    pub fn has_labels(&self) -> bool {
        !self.classes.is_empty()
    }

    pub fn draws_points(&self) -> bool {
        matches!(self.draw, Draw::Point(_))
    }

    pub fn table(&self, spec: &DataSpec, seed: u64) -> Result<Table> {
        let (rows, noise) = (
            spec.rows.unwrap_or(self.rows),
            spec.noise.unwrap_or(self.noise),
        );
        let extra = spec.noise_features.unwrap_or(0);
        if !(0.0..=1e6).contains(&noise) {
            fail!("noise" => "noise-out-of-range");
        }
        if rows < self.classes.len().max(2) {
            fail!("rows" => "too-few-generated-rows", count = self.classes.len().max(2));
        }
        let [height, width] = match self.draw {
            Draw::Bits(side, _) => [side; 2],
            _ => spec.shape.unwrap_or([64, 64]),
        };
        let image = ImageShape {
            height,
            width,
            channels: 1,
        };
        let is_image = matches!(self.draw, Draw::Slide | Draw::Bits(..));
        let own = match self.draw {
            _ if is_image => image.values(),
            Draw::GreyLevel => 1,
            _ => 2,
        };
        limits::COLUMNS
            .check(own)
            .map_err(|error| error.under("shape"))?;
        limits::COLUMNS
            .check(own.saturating_add(extra))
            .map_err(|error| error.under("noise_features"))?;
        limits::check_table(rows, own + extra).map_err(|error| error.under("rows"))?;

        crate::memory::check_for::<f32>(rows * (own + extra + 1))
            .map_err(|error| error.under("rows"))?;
        let mut columns = match self.draw {
            _ if is_image => super::format::pixel_columns(image),
            Draw::GreyLevel => vec![Column::numeric("level")],
            _ => vec![Column::numeric("x1"), Column::numeric("x2")],
        };
        columns.extend((1..=extra).map(|i| Column::numeric(format!("noise{i}"))));
        let classes = self.classes.iter().map(|c| c.to_string()).collect();
        columns.extend(self.has_labels().then(|| Column::text("class", classes)));

        let mut random = random::stream(seed, "data");
        // Its own stream, so that adding noise features leaves the real ones as they were.
        let mut distraction = random::stream(seed, "noise features");
        let mut cells = Vec::with_capacity(rows * columns.len());
        for row in 0..rows {
            let start = cells.len();
            let class = self.draw_row([row, rows], image, &mut random, &mut cells);
            for cell in &mut cells[start..] {
                *cell += noise * random.sample::<f32, _>(StandardNormal);
            }
            cells.extend((0..extra).map(|_| distraction.sample::<f32, _>(StandardNormal)));
            cells.extend(self.has_labels().then_some(class as f32));
        }
        let mut table = Table::new(columns, cells);
        table.image = is_image.then_some(image);
        table.origin = super::Origin::Generator;
        table
            .notes
            .push(message!("synthetic", description = self.about()));
        Ok(table)
    }

    /// Adds the features of one of so many rows to `cells`, and returns its class.
    fn draw_row(
        &self,
        [row, rows]: [usize; 2],
        image: ImageShape,
        random: &mut Generator,
        cells: &mut Vec<f32>,
    ) -> usize {
        let class = row % self.classes.len().max(1);
        match self.draw {
            Draw::Point(point) => cells.extend(point(class, random)),
            Draw::GreyLevel => {
                cells.push((row % 256) as f32);
                return row % 256 / 128;
            }
            Draw::Slide => cells.extend(slide(class, image, random)),
            // The boundary makes one whole turn.
            Draw::Drifting => {
                let (point, normal) = (
                    [(); 2].map(|()| random.random_range(-1.0..1.0f32)),
                    polar(1.0, TAU * row as f32 / rows as f32),
                );
                cells.extend(point);
                return usize::from(point[0] * normal[0] + point[1] * normal[1] > 0.0);
            }
            Draw::Unlabelled(point) => cells.extend(point(row, random)),
            Draw::Bits(_, bits) => cells.extend(bits(row, random)),
        }
        class
    }
}

/// It follows from its number alone, so that `patterns` and `noisy_patterns` have the same ones.
fn pattern(number: usize) -> Vec<f32> {
    let mut random = random::stream(number as u64, "pattern");
    (0..256)
        .map(|_| if random.random() { 1.0 } else { -1.0 })
        .collect()
}

fn polar(radius: f32, angle: f32) -> [f32; 2] {
    [radius * angle.cos(), radius * angle.sin()]
}

/// Bright discs around the middle of a dark field; the grade sets their number and size.
fn slide(grade: usize, image: ImageShape, random: &mut Generator) -> Vec<f32> {
    let (nuclei, radius) = [(14, 0.035), (40, 0.035), (28, 0.07)][grade];
    let (height, width) = (image.height as f32, image.width as f32);
    let mut pixels = vec![0.0; image.values()];
    for _ in 0..nuclei {
        let [x, y] = polar(
            0.4 * random.random::<f32>().sqrt(),
            random.random::<f32>() * TAU,
        )
        .map(|v| v + 0.5);
        let radius = radius * random.random_range(0.7..1.3f32);
        let span = |centre: f32, size: f32| {
            ((centre - radius) * size) as usize
                ..((centre + radius) * size).ceil().min(size) as usize
        };
        for row in span(y, height) {
            for column in span(x, width) {
                if (column as f32 / width - x).hypot(row as f32 / height - y) < radius {
                    pixels[row * image.width + column] = 0.8;
                }
            }
        }
    }
    pixels
}
