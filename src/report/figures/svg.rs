//! The few SVG elements that the figures are made of.

use unicode_width::UnicodeWidthStr;

use crate::report::Run;
use crate::report::plot::round_ticks;
use crate::text;
use crate::text::shorten;

/// The side of a square panel.
pub const SIDE: f64 = 240.0;

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [&str; 8] = [
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c7a00", "#555555",
];
/// Evenly spaced stops of viridis, whose lightness alone carries the order in black and white.
const RAMP: [[f32; 3]; 5] = [
    [68.0, 1.0, 84.0],
    [59.0, 82.0, 139.0],
    [33.0, 145.0, 140.0],
    [94.0, 201.0, 98.0],
    [253.0, 231.0, 37.0],
];

/// The colour of a value, given as a share of its range.
pub fn ramp(share: f32) -> String {
    let position = share.clamp(0.0, 1.0) * (RAMP.len() - 1) as f32;
    let stop = (position as usize).min(RAMP.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|i| {
        (RAMP[stop][i] + (RAMP[stop + 1][i] - RAMP[stop][i]) * (position - stop as f32)) as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A caption that opens with the experiment's name, which may be a sentence already.
pub fn caption(run: &Run, rest: impl std::fmt::Display) -> String {
    let name = run.header.title();
    let stop = if name.ends_with(['.', '?', '!']) {
        ""
    } else {
        "."
    };
    format!("{name}{stop} {rest}")
}

/// Text as it may stand inside an element.
pub fn escape(content: &str) -> String {
    text::printable(content)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "")
}

pub fn colour(index: usize) -> String {
    match COLOURS.get(index) {
        Some(colour) => colour.to_string(),
        None => format!("hsl({},55%,{}%)", index * 137 % 360, 30 + index % 3 * 12),
    }
}

/// Shortens a label to fit `width`.
pub fn fitted(label: &str, width: f64) -> String {
    fitted_among(&[label], 0, width)
}

/// Shortens one of several labels to fit `width`, keeping what tells it from the others.
pub fn fitted_among(labels: &[impl AsRef<str>], index: usize, width: f64) -> String {
    (1..=(width / 4.0) as usize)
        .rev()
        .map(|columns| shorten::among(labels, index, columns))
        .find(|label| width_of(label) <= width)
        .unwrap_or_default()
}

/// A generous estimate at the figures' font size, since the reader's font is unknown.
pub fn width_of(label: &str) -> f64 {
    let wide = label
        .chars()
        .filter(|c| c.is_uppercase() || "+=%&@mw".contains(*c))
        .count();
    label.width() as f64 * 6.8 + wide as f64 * 2.4
}

#[derive(Default)]
pub struct Svg(String);

/// A rectangle of the page with data ranges along its sides.
#[derive(Clone, Copy)]
pub struct Panel {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
    pub x: [f64; 2],
    pub y: [f64; 2],
    /// The part of `y` that has ticks, if not all of it.
    pub y_ticks: Option<[f64; 2]>,
}

impl Panel {
    /// With both ranges from 0 to 1.
    pub fn new((left, top): (f64, f64), (width, height): (f64, f64)) -> Self {
        Self {
            left,
            top,
            width,
            height,
            x: [0.0, 1.0],
            y: [0.0, 1.0],
            y_ticks: None,
        }
    }

    /// Bold type is about a tenth wider.
    fn title_width(&self) -> f64 {
        (self.width + 40.0) / 1.1
    }

    pub fn at(&self, x: f64, y: f64) -> (f64, f64) {
        let share =
            |value: f64, [low, high]: [f64; 2]| ((value - low) / (high - low)).clamp(0.0, 1.0);
        (
            self.left + share(x, self.x) * self.width,
            self.top + (1.0 - share(y, self.y)) * self.height,
        )
    }
}

/// The round numbers within a range, with their labels.
pub fn ticks([low, high]: [f64; 2]) -> Vec<(f64, String)> {
    let slack = (high - low) * 1e-6;
    round_ticks(low, high, 5)
        .into_iter()
        .filter(|tick| (low - slack..=high + slack).contains(tick))
        .map(|tick| (tick, text::tick(tick)))
        .collect()
}

impl Svg {
    pub fn element(&mut self, element: String) {
        self.0.push_str(&element);
        self.0.push('\n');
    }

    /// `anchor` is `start`, `middle` or `end`; `style` holds more attributes.
    pub fn text(&mut self, (x, y): (f64, f64), anchor: &str, style: &str, content: &str) {
        let content = escape(content);
        self.element(format!(
            r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" {style}>{content}</text>"#
        ));
    }

    pub fn turned_text(&mut self, (x, y): (f64, f64), degrees: i32, anchor: &str, content: &str) {
        self.text(
            (x, y),
            anchor,
            &format!(r#"transform="rotate({degrees} {x:.1} {y:.1})""#),
            content,
        );
    }

    pub fn rect(&mut self, (x, y): (f64, f64), (width, height): (f64, f64), style: &str) {
        self.element(format!(
            r#"<rect x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" {style}/>"#
        ));
    }

    pub fn dot(&mut self, (x, y): (f64, f64), radius: f64, style: &str) {
        self.element(format!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" {style}/>"#
        ));
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = (f64, f64)>, style: &str) {
        let points: Vec<String> = points
            .into_iter()
            .map(|(x, y)| format!("{x:.1},{y:.1}"))
            .collect();
        let fill = if style.contains("fill=") {
            ""
        } else {
            r#"fill="none" "#
        };
        self.element(format!(
            r#"<polyline points="{}" {fill}{style}/>"#,
            points.join(" ")
        ));
    }

    /// A model's name, and then `aside`.
    pub fn model_title(&mut self, panel: &Panel, run: &Run, model: usize, aside: &str) {
        let all: Vec<&str> = run.models().map(|model| run.name(model)).collect();
        let name = fitted_among(&all, model, panel.title_width() - width_of(aside) - 1.0);
        self.title(panel, &format!("{name}{aside}"));
    }

    pub fn title(&mut self, panel: &Panel, title: &str) {
        self.text(
            (panel.left, panel.top - 9.0),
            "start",
            r#"font-weight="bold""#,
            &fitted(title, panel.title_width()),
        );
    }

    pub fn axes(&mut self, panel: &Panel, [x_name, y_name]: [&str; 2], x_ticks: &[(f64, String)]) {
        let (bottom, ink) = (panel.top + panel.height, r##"stroke="#444""##);
        self.rect(
            (panel.left, panel.top),
            (panel.width, panel.height),
            &format!(r#"fill="none" {ink}"#),
        );
        for (tick, label) in x_ticks {
            let (x, _) = panel.at(*tick, 0.0);
            self.line([(x, bottom), (x, bottom + 4.0)], ink);
            self.text((x, bottom + 17.0), "middle", "", label);
        }
        self.text(
            (panel.left + panel.width / 2.0, bottom + 35.0),
            "middle",
            "",
            &fitted(x_name, panel.width),
        );
        if !y_name.is_empty() {
            self.y_axis(panel, y_name, &ticks(panel.y_ticks.unwrap_or(panel.y)));
        }
    }

    pub fn y_axis(&mut self, panel: &Panel, y_name: &str, ticks: &[(f64, String)]) {
        for (tick, label) in ticks {
            let (_, y) = panel.at(0.0, *tick);
            self.line(
                [(panel.left - 4.0, y), (panel.left, y)],
                r##"stroke="#444""##,
            );
            self.text((panel.left - 7.0, y + 4.0), "end", "", label);
        }
        self.turned_text(
            (panel.left - 46.0, panel.top + panel.height / 2.0),
            -90,
            "middle",
            &fitted(y_name, panel.height),
        );
    }

    /// Lays labels out in lines from `top`, each after what `key` draws, and returns the next free y.
    pub fn legend(
        &mut self,
        top: f64,
        width: f64,
        labels: &[String],
        key: impl Fn(&mut Self, usize, (f64, f64)),
    ) -> f64 {
        let (mut x, mut y) = (64.0, top);
        for i in 0..labels.len() {
            let label = fitted_among(labels, i, width - 120.0);
            if x > 64.0 && x + 30.0 + width_of(&label) > width {
                (x, y) = (64.0, y + 19.0);
            }
            key(self, i, (x, y - 4.0));
            self.text((x + 28.0, y), "start", "", &label);
            x += 44.0 + width_of(&label);
        }
        y + 21.0
    }

    /// Ends the page with a caption at `top`.
    pub fn finish(mut self, width: f64, top: f64, caption: &str) -> String {
        let lines = text::wrap(caption, ((width - 80.0) / 5.8) as usize);
        for (i, line) in lines.iter().enumerate() {
            self.text(
                (64.0, top + 15.0 * i as f64),
                "start",
                r##"font-size="11" fill="#555""##,
                line,
            );
        }
        let height = top + 15.0 * lines.len() as f64;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" viewBox=\"0 0 {width:.0} {height:.0}\" \
             font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\" fill=\"#111\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>\n",
            self.0
        )
    }
}

/// Panels in rows of up to three, each with `margin` to its left and below. Also the page's size.
pub fn grid(
    count: usize,
    (width, height): (f64, f64),
    margin: (f64, f64),
) -> (Vec<Panel>, f64, f64) {
    let across = if count == 4 { 2 } else { count.min(3) };
    let step = (width + margin.0 + 16.0, height + margin.1 + 30.0);
    let panel = |i: usize| {
        Panel::new(
            (
                margin.0 + step.0 * (i % across) as f64,
                30.0 + step.1 * (i / across) as f64,
            ),
            (width, height),
        )
    };
    (
        (0..count).map(panel).collect(),
        (step.0 * across as f64 + 8.0).max(460.0),
        step.1 * count.div_ceil(across) as f64 + 12.0,
    )
}
