//! Decision maps side by side, under one cursor.

mod paint;
mod readout;

use std::sync::Arc;

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::View;
use super::shared::{class_name, focus_split, model_title, or_explain, predicted_against_actual};
use crate::data::Task;
use crate::error::{Error, Result};
use crate::report::map::Map;
use crate::report::plane::{self, Axis, Plane, PlaneAxis};
use crate::text;
use crate::tui::app::derived::{Derived, Stop, Version};
use crate::tui::app::{Desk, Session};
use crate::tui::canvas::{Canvas, columns, cut_bottom, cut_left, cut_top, height, rows, width};
use crate::tui::keys::{self, Action};
use crate::tui::theme;
use crate::tui::widgets::listing::page;

const SMALLEST_MAP: [usize; 2] = [24, 14];
const MOST_MAPS: [usize; 2] = [4, 2];
/// For the figures of the upward axis.
const GUTTER: usize = 5;
const READOUT_LINES: usize = 2;

#[derive(Default)]
pub struct Maps {
    chosen_axes: Option<[Axis; 2]>,
    plane: Derived<Option<[Axis; 2]>, Arc<Plane>>,
    drawn: Derived<Order, Drawn>,
    /// From the middle, so from -0.5 to 0.5 along each axis.
    cursor: [f32; 2],
    /// The columns and rows of one picture.
    size: [usize; 2],
}

#[derive(PartialEq)]
struct Order {
    models: Vec<usize>,
    split: usize,
    axes: [Axis; 2],
    size: [usize; 2],
}

struct Drawn {
    plane: Arc<Plane>,
    maps: Vec<(usize, Result<Map>)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Model(usize),
    Disagreement([usize; 2]),
    /// Predicted against actual.
    Scatter(usize),
}

impl Slot {
    /// The page of at most `room` slots that holds the selected model.
    fn shown(session: &Session, room: usize) -> Vec<Self> {
        let pair = session.marked_pair();
        let first = pair
            .into_iter()
            .flat_map(|[a, b]| [Self::Model(a), Self::Model(b), Self::Disagreement([a, b])]);
        let others = session
            .run
            .models()
            .filter(|model| pair.is_none_or(|pair| !pair.contains(model)));
        let all: Vec<Self> = first.chain(others.map(Self::Model)).collect();
        let scatter = (session.run.task() == Task::Regression && room > 1 && pair.is_none())
            .then_some(Self::Scatter(session.selected));
        let selected = all
            .iter()
            .position(|&slot| slot == Self::Model(session.selected))
            .unwrap_or(0);
        all[page(selected, room - scatter.iter().len(), all.len())]
            .iter()
            .copied()
            .chain(scatter)
            .collect()
    }

    fn models(self) -> Vec<usize> {
        match self {
            Self::Model(model) | Self::Scatter(model) => vec![model],
            Self::Disagreement(pair) => pair.to_vec(),
        }
    }
}

/// Frames of one size, in the grid that makes them largest.
fn layout(desk: &Desk, area: Rect) -> Vec<(Slot, Rect)> {
    let grid = cut_left(cut_bottom(cut_top(area, 1).1, 1).0, GUTTER).1;
    let room = [width(grid), height(grid)];
    let [most_across, most_down] = [0, 1].map(|i| {
        if desk.is_maximised {
            1
        } else {
            (room[i] / SMALLEST_MAP[i]).clamp(1, MOST_MAPS[i])
        }
    });
    let slots = Slot::shown(&desk.session, most_across * most_down);
    let size = |across: usize| [room[0] / across, room[1] / slots.len().div_ceil(across)];
    let choices = slots.len().div_ceil(most_down)..=most_across.min(slots.len());
    let across = choices
        .max_by_key(|&across| size(across)[0].min(2 * size(across)[1]))
        .unwrap_or(1);
    let [wide, tall] = size(across);
    let place = |i: usize| columns(rows(grid, i / across * tall, tall), i % across * wide, wide);
    slots
        .iter()
        .enumerate()
        .map(|(i, &slot)| (slot, place(i)))
        .collect()
}

/// The readout's place in a frame, and the picture's.
fn parts(frame: Rect) -> (Rect, Rect) {
    let (readout, picture) = cut_top(frame.inner(Margin::new(1, 1)), READOUT_LINES);
    (readout.inner(Margin::new(1, 0)), picture)
}

impl Drawn {
    fn map(&self, model: usize) -> Option<&Result<Map>> {
        self.maps
            .iter()
            .find(|(own, _)| *own == model)
            .map(|(_, map)| map)
    }
}

impl Maps {
    fn point(&self) -> [f32; 2] {
        self.cursor.map(|offset| offset + 0.5)
    }

    /// Puts the cursor in the middle of a cell, counted from the top left.
    fn place_cursor(&mut self, [column, row]: [usize; 2], size: [usize; 2]) {
        self.cursor = [
            (column as f32 + 0.5) / size[0] as f32 - 0.5,
            0.5 - (row as f32 + 0.5) / size[1] as f32,
        ];
    }

    fn next_axis(&mut self, desk: &mut Desk, which: usize, by: isize) {
        let (Ok(experiment), Some(plane)) = (&desk.session.experiment, self.plane.value()) else {
            return;
        };
        let (choices, mut axes) = (
            plane::choices(&experiment.data),
            self.chosen_axes.unwrap_or(axes_of(plane)),
        );
        if choices.len() <= 2 {
            axes.reverse();
        } else {
            let free: Vec<Axis> = choices
                .into_iter()
                .filter(|&axis| axis != axes[1 - which])
                .collect();
            axes[which] = free[keys::cycle(
                free.iter()
                    .position(|&axis| axis == axes[which])
                    .unwrap_or(0),
                by,
                free.len(),
            )];
        }
        self.chosen_axes = Some(axes);
    }

    fn draw_slot(
        &self,
        canvas: &mut Canvas,
        frame: Rect,
        slot: Slot,
        session: &Session,
        drawn: &Drawn,
    ) {
        let title = match slot {
            Slot::Model(model) => model_title(session, model),
            Slot::Scatter(model) => theme::title(text::letter(model), "predicted against actual"),
            Slot::Disagreement([a, b]) => theme::title(
                format!("{} against {}", text::letter(a), text::letter(b)),
                "",
            ),
        };
        let inside = canvas.frame(frame, title, slot == Slot::Model(session.selected));
        let mut maps = Vec::new();
        for model in slot.models() {
            let Some(map) = or_explain(canvas, inside, drawn.map(model)) else {
                return;
            };
            maps.push(map);
        }
        let (words, picture) = parts(frame);
        let at = paint::cell_at(self.point(), [width(picture), height(picture)]);
        let under_cursor = paint::points_of(at, picture)[0];
        match slot {
            Slot::Scatter(model) => {
                let tested = maps[0].marks.iter().filter(|mark| mark.is_test);
                return predicted_against_actual(
                    tested.filter_map(|mark| Some([mark.truth, mark.answer?])),
                    model,
                )
                .draw(canvas, inside);
            }
            Slot::Model(model) => {
                canvas.on_click(frame, Action::Model(model));
                paint::decisions(canvas, picture, maps[0]);
                canvas.lines(
                    words,
                    readout::of_model(&session.run, maps[0], under_cursor),
                );
            }
            Slot::Disagreement(pair) => {
                paint::disagreement(canvas, picture, [maps[0], maps[1]]);
                canvas.lines(
                    words,
                    readout::of_pair(&session.run, pair, [maps[0], maps[1]], under_cursor),
                );
            }
        }
        paint::cursor(canvas, picture, at);
        canvas.on_point(picture);
        let note = readout::caveat(maps[0]).filter(|_| maps.len() == 1);
        label_across(canvas, frame, &drawn.plane.axes[0], note);
    }

    fn draw_heading(&self, canvas: &mut Canvas, area: Rect, session: &Session, plane: &Plane) {
        let mut line = Line::default();
        for ((arrow, axis), share) in ["→ ", "↑ "]
            .into_iter()
            .zip(&plane.axes)
            .zip(self.point())
            .filter(|((_, axis), _)| axis.axis != Axis::Flat)
        {
            let name = text::truncate(&axis.name, width(area) / 4);
            line.extend([
                theme::ACCENT.bold(arrow),
                theme::bold(name),
                theme::plain(format!(" {}   ", text::brief(axis.value(share).into()))),
            ]);
        }
        let room = width(area).saturating_sub(line.width());
        let (split, held) = (
            focus_split(session),
            [
                "other features at their mean or mode · ",
                "others at mean · ",
            ],
        );
        let asides = held
            .iter()
            .filter(|_| plane.holds_others)
            .map(|held| format!("{held}{split}"))
            .chain([split.clone()]);
        if let Some(aside) = asides.map(theme::muted).find(|aside| aside.width() <= room) {
            canvas.line_at_right(area, 0, aside);
        }
        canvas.line(area, 0, line);
    }
}

fn axes_of(plane: &Plane) -> [Axis; 2] {
    plane.axes.each_ref().map(|axis| axis.axis)
}

/// The ends of the axis in the frame's bottom border, and between them its name or a caveat.
fn label_across(canvas: &mut Canvas, frame: Rect, axis: &PlaneAxis, caveat: Option<&str>) {
    let border = cut_bottom(frame, 1).1.inner(Margin::new(1, 0));
    let [low, high] = axis.range.map(|end| theme::muted(text::tick(end.into())));
    let middle = caveat.map_or(theme::muted(format!(" {} ", axis.name)), |caveat| {
        theme::WARNING.paint(format!(" {caveat} "))
    });
    let has_room = middle.width() + 2 * low.width().max(high.width()) <= width(border);
    if axis.axis != Axis::Flat && (has_room || caveat.is_none()) {
        canvas.line(border, 0, low);
        canvas.line_at_right(border, 0, high);
    }
    if has_room || caveat.is_some() {
        canvas.line_centred(border, 0, middle);
    }
}

fn label_up(canvas: &mut Canvas, gutter: Rect, axis: &PlaneAxis) {
    let last = height(gutter).saturating_sub(1);
    for row in [0, last / 2, last]
        .into_iter()
        .filter(|_| axis.axis != Axis::Flat)
    {
        let value = axis.value(1.0 - (row as f32 + 0.5) / height(gutter) as f32);
        canvas.line_at_right(gutter, row, theme::muted(text::tick(f64::from(value))));
    }
}

fn legend(canvas: &mut Canvas, area: Rect, session: &Session, drawn: &Drawn) {
    let has_colour = canvas.look.has_colour();
    let mut line = Line::default();
    let marks = if session.run.task() == Task::Regression {
        if let Some([low, high]) = drawn
            .maps
            .iter()
            .find_map(|(_, map)| map.as_ref().ok())
            .map(paint::target_range)
        {
            line.push_span(theme::plain(format!(
                "{} {} ",
                session.run.header.data.target,
                text::tick(low.into())
            )));
            line.extend((0..8).map(|step| step as f32 / 7.0).map(|share| {
                theme::ramp(share).paint(if has_colour {
                    '■'
                } else {
                    paint::shade(share)
                })
            }));
            line.push_span(theme::plain(format!(" {}", text::tick(high.into()))));
        }
        "• train  ● test  ·· empty"
    } else {
        for class in 0..session.run.header.data.class_names().len().min(width(area)) {
            let key = if has_colour {
                "■".to_string()
            } else {
                format!(
                    "{}{}",
                    paint::class_letter(class),
                    theme::class_pattern(class)
                )
            };
            line.extend([
                theme::class(class).paint(key),
                theme::plain(format!(" {}  ", class_name(&session.run, class))),
            ]);
        }
        if has_colour {
            "• train  ● test  × wrong  ·· empty"
        } else {
            "a train  A test  × wrong  ·· empty"
        }
    };
    let taken = canvas.line_at_right(area, 0, theme::muted(marks));
    canvas.line(
        cut_left(area, width(area).saturating_sub(width(taken) + 1)).0,
        0,
        line,
    );
}

impl View for Maps {
    fn act(&mut self, desk: &mut Desk, action: Action) -> bool {
        match action {
            Action::Move(right, down) if !self.size.contains(&0) => {
                let [column, row] = paint::cell_at(self.point(), self.size);
                self.place_cursor(
                    [
                        keys::step(column, right, self.size[0]),
                        keys::step(row, down, self.size[1]),
                    ],
                    self.size,
                );
            }
            Action::Point { at, size } => {
                self.place_cursor(at.map(usize::from), size.map(usize::from))
            }
            Action::NextPane(by) => desk.session.select_next(by),
            Action::NextAxis(which, by) => self.next_axis(desk, which, by),
            _ => return false,
        }
        true
    }

    fn prepare(&mut self, desk: &mut Desk, area: Rect) {
        let Ok(experiment) = desk.session.experiment.clone() else {
            return;
        };
        let chosen = self.chosen_axes;
        self.plane.refresh(chosen, Version::default(), &mut desk.effects, || {
            let experiment = experiment.clone();
            move |_: Stop| {
                let axes = chosen.or_else(|| plane::default_axes(&experiment)).ok_or_else(|| Error::new("A map needs a numeric feature, and this data has none. The Errors view shows what the models get wrong."))?;
                Ok(Arc::new(Plane::new(&experiment.data, axes)))
            }
        });
        let slots = layout(desk, area);
        let picture = parts(slots[0].1).1;
        self.size = [width(picture), height(picture)];
        let Some(plane) = self.plane.value().filter(|_| !picture.is_empty()) else {
            return;
        };

        let mut models: Vec<usize> = slots.iter().flat_map(|(slot, _)| slot.models()).collect();
        models.sort();
        models.dedup();
        let version = desk.session.want(&models, &mut desk.effects);
        let (split, size) = (desk.session.dials.focus, [self.size[0], 2 * self.size[1]]);
        self.drawn.refresh(
            Order {
                models: models.clone(),
                split,
                axes: axes_of(plane),
                size,
            },
            version,
            &mut desk.effects,
            || {
                let trained: Vec<_> = models
                    .iter()
                    .map(|&model| (model, desk.session.trained(model)))
                    .collect();
                let plane = plane.clone();
                move |stop: Stop| {
                    let (split, mut maps) = (experiment.split(split), Vec::new());
                    for (model, trained) in trained {
                        if stop() {
                            return Err(Error::new("no longer wanted"));
                        }
                        maps.push((
                            model,
                            trained.and_then(|trained| {
                                Map::draw(&experiment.data, &split, &plane, &trained, size)
                            }),
                        ));
                    }
                    Ok(Drawn { plane, maps })
                }
            },
        );
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, desk: &Desk) {
        let session = &desk.session;
        if or_explain(canvas, area, Some(&session.experiment)).is_none()
            || or_explain(canvas, area, self.plane.latest()).is_none()
        {
            return;
        }
        let Some(drawn) = or_explain(canvas, area, self.drawn.latest()) else {
            return;
        };
        let padded = area.inner(Margin::new(1, 0));
        self.draw_heading(canvas, rows(padded, 0, 1), session, &drawn.plane);
        for (slot, frame) in layout(desk, area) {
            self.draw_slot(canvas, frame, slot, session, drawn);
            if usize::from(frame.x - area.x) == GUTTER && !matches!(slot, Slot::Scatter(_)) {
                label_up(
                    canvas,
                    Rect {
                        x: area.x,
                        width: GUTTER as u16,
                        ..parts(frame).1
                    },
                    &drawn.plane.axes[1],
                );
            }
        }
        legend(canvas, cut_bottom(padded, 1).1, session, drawn);
    }

    fn forget(&mut self, is_new_data: bool) {
        (self.plane, self.drawn) = Default::default();
        if is_new_data {
            *self = Self::default();
        }
    }
}
