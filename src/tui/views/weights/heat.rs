//! One layer's weights as a heat map, with names, numbers and a cursor.

use ndarray::ArrayView2;
use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::Inside;
use super::gallery::PANE;
use crate::report::Run;
use crate::text;
use crate::text::shorten;
use crate::tui::canvas::{Canvas, columns, cut_left, cut_top, height, rows, width};
use crate::tui::theme::{self, PICTURE, WHITE};
use crate::tui::views::digest::{Kind, LayerDigest};
use crate::tui::views::maps::paint;
use crate::tui::widgets::picture::{Picture, Pixel};
use crate::words::{Message, counted, joined, message};

/// The columns and rows of one weight's block.
const LARGEST_BLOCK: [usize; 2] = [16, 3];
/// Narrower blocks hold no number, and no name that must be cut.
const NARROWEST_WRITTEN: usize = 6;
/// A block whose weight is this share of the largest is light enough for dark ink.
const LIGHT_BLOCK: f32 = 0.55;

/// What lies at one end of the weights.
#[derive(Clone, Copy, PartialEq)]
enum End {
    Input,
    Unit,
    Cell,
    Row,
    Output,
}

impl End {
    fn count(self, count: usize) -> Message {
        match self {
            Self::Input => counted("inputs", count),
            Self::Unit => counted("units", count),
            Self::Cell => counted("cells", count),
            Self::Row => counted("rows", count),
            Self::Output => counted("outputs", count),
        }
    }

    fn numbered(self, number: usize) -> Message {
        match self {
            Self::Input => message!("heat-input", number),
            Self::Unit => message!("heat-unit", number),
            Self::Cell => message!("heat-cell", number),
            Self::Row => message!("heat-row", number),
            Self::Output => message!("heat-output", number),
        }
    }
}

pub struct HeatMap<'a> {
    inside: &'a Inside,
    layer: &'a LayerDigest,
    /// From, then to.
    ends: [End; 2],
    /// The end that runs across.
    across: usize,
}

impl<'a> HeatMap<'a> {
    pub fn of(inside: &'a Inside, index: usize) -> Option<Self> {
        let layer = inside.layers.get(index)?;
        let is_last = index + 1 == inside.layers.len() && layer.kind != Kind::StoredRows;
        let to = if is_last { End::Output } else { End::Unit };
        let ends = match layer.kind {
            Kind::Inputs => [End::Input, to],
            Kind::Units => [End::Unit, to],
            Kind::Cells => [End::Cell, to],
            Kind::StoredRows => [End::Row, End::Input],
        };
        // A terminal has more columns than rows, so the longer side runs across.
        let across = usize::from(!is_last && layer.shape[1] > layer.shape[0]);
        Some(Self {
            inside,
            layer,
            ends,
            across,
        })
    }

    fn sample(&self) -> ArrayView2<'a, f32> {
        match self.across {
            0 => self.layer.sample.view(),
            _ => self.layer.sample.t(),
        }
    }

    /// The weights shown across and down.
    pub fn size(&self) -> [usize; 2] {
        self.sample().dim().into()
    }

    /// What each weight shown has at this end.
    fn labels(&self, run: &Run, end: usize) -> Vec<String> {
        let known: Vec<&str> = match self.ends[end] {
            End::Input => self.inside.input_names.iter().map(String::as_str).collect(),
            End::Output if run.header.data.classes.is_none() => vec![&run.header.data.target],
            End::Output => run.header.data.class_names(),
            _ => Vec::new(),
        };
        let label = |(place, &index): (usize, &usize)| match self.ends[end] {
            _ if known.len() == self.layer.shape[end] => known[index].to_string(),
            // Cells have no number of their own, and are sorted.
            End::Cell => End::Cell.numbered(place + 1).to_string(),
            end => end.numbered(index + 1).to_string(),
        };
        self.layer.picked[end]
            .iter()
            .enumerate()
            .map(label)
            .collect()
    }

    fn title(&self) -> Line<'static> {
        let [across, down] =
            [self.across, 1 - self.across].map(|end| self.ends[end].count(self.layer.shape[end]));
        theme::title(
            message!("weights-title"),
            message!("heat-sides", across = self.layer.in_order(across), down),
        )
    }

    pub fn draw(&self, canvas: &mut Canvas, frame: Rect, run: &Run, cursor: [usize; 2]) {
        let room = canvas.pane(frame, PANE, self.title());
        let (sample, size) = (self.sample(), self.size());
        if sample.is_empty() || room.is_empty() {
            return canvas.explain(room, &message!("heat-empty").to_string());
        }
        let labels = [self.across, 1 - self.across].map(|end| self.labels(run, end));
        let picture = self.draw_labels(canvas, room, &labels);
        Picture::new(size, |x, y| Pixel::Signed(self.share(sample[[x, y]])))
            .stretch(canvas, picture);
        canvas.on_point(picture);
        let cursor = (canvas.focus == PANE).then(|| [0, 1].map(|i| cursor[i].min(size[i] - 1)));
        if width(picture) / size[0] >= NARROWEST_WRITTEN && height(picture) >= size[1] {
            self.write_weights(canvas, picture, cursor);
        } else if let Some(cursor) = cursor {
            let room = [width(picture), height(picture)];
            paint::cursor(
                canvas,
                picture,
                [0, 1].map(|i| (2 * cursor[i] + 1) * room[i] / (2 * size[i])),
            );
        }
        let caption = match cursor {
            Some(cursor) => self.readout(&labels, cursor, width(room)),
            None => self.scale(canvas, picture),
        };
        canvas.caption(frame, caption);
    }

    fn share(&self, weight: f32) -> f32 {
        weight / self.layer.largest.max(f32::MIN_POSITIVE)
    }

    /// Names the rows and the columns where they fit, and returns the picture's place.
    fn draw_labels(
        &self,
        canvas: &mut Canvas,
        room: Rect,
        [across, down]: &[Vec<String>; 2],
    ) -> Rect {
        let widest =
            |labels: &[String]| labels.iter().map(|label| label.width()).max().unwrap_or(0);
        let gutter = if down.len() <= height(room) {
            (widest(down) + 1).min(width(room) / 3)
        } else {
            0
        };
        let wide = ((width(room) - gutter) / across.len()).min(LARGEST_BLOCK[0]);
        let numbers: Vec<String> = self.layer.picked[self.across]
            .iter()
            .map(|index| (index + 1).to_string())
            .collect();
        let headings = match self.ends[self.across] {
            // The rows' names matter more.
            _ if height(room) == down.len() || height(room) < 2 => None,
            _ if widest(across) < wide => Some(across),
            End::Input | End::Output if wide >= NARROWEST_WRITTEN => Some(across),
            End::Unit if widest(&numbers) < wide => Some(&numbers),
            _ => None,
        };
        let (top, body) = cut_top(room, usize::from(headings.is_some()));
        let tall = (height(body) / down.len()).min(LARGEST_BLOCK[1]);
        let whole = |block: usize, count: usize| if block > 0 { block * count } else { usize::MAX };
        let (left, rest) = cut_left(rows(body, 0, whole(tall, down.len())), gutter);
        for row in (0..down.len()).filter(|_| gutter > 0) {
            canvas.line(
                left,
                row * tall + (tall - 1) / 2,
                theme::muted(shorten::among(down, row, gutter - 1)),
            );
        }
        if let Some(headings) = headings {
            for column in 0..headings.len() {
                let heading = theme::muted(shorten::among(headings, column, wide - 1));
                canvas.line_centred(columns(top, gutter + column * wide, wide), 0, heading);
            }
        }
        // Thin blocks of one width would leave much of the pane empty.
        if wide < 3 && headings.is_none() {
            return rest;
        }
        columns(rest, 0, whole(wide, across.len()))
    }

    fn write_weights(&self, canvas: &mut Canvas, picture: Rect, cursor: Option<[usize; 2]>) {
        let (wide, tall) = (
            width(picture) / self.size()[0],
            height(picture) / self.size()[1],
        );
        for ((x, y), &weight) in self.sample().indexed_iter() {
            let (share, has_cursor) = (self.share(weight), cursor == Some([x, y]));
            let place = columns(rows(picture, y * tall + (tall - 1) / 2, 1), x * wide, wide);
            let ink = if share.abs() > LIGHT_BLOCK {
                PICTURE
            } else {
                WHITE
            };
            let (ink, paper) = if has_cursor {
                (PICTURE, WHITE)
            } else {
                (ink, theme::signed(share))
            };
            canvas.clear(place);
            canvas.buffer.set_style(place, ink.style().bg(paper.into()));
            canvas.line_centred(place, 0, text::tick_within(weight.into(), wide - 1));
            if has_cursor {
                canvas.glyph(place, [0, 0], '▸', ink);
            }
        }
    }

    /// Both ends of the weight under the cursor, and its value.
    fn readout(&self, labels: &[Vec<String>; 2], cursor: [usize; 2], room: usize) -> Line<'static> {
        let weight = text::brief(self.sample()[cursor].into());
        let room = room.saturating_sub(weight.width() + " → : ".width());
        let [from, to] = [self.across, 1 - self.across];
        let for_target = (room / 2).max(room.saturating_sub(labels[from][cursor[from]].width()));
        let target = shorten::among(&labels[to], cursor[to], for_target);
        let source = shorten::among(&labels[from], cursor[from], room - target.width());
        Line::from(vec![
            theme::plain(format!("{source} → {target}: ")),
            theme::bold(weight),
        ])
    }

    fn scale(&self, canvas: &Canvas, picture: Rect) -> Line<'static> {
        let step = |value: f32| {
            theme::signed(value).paint(if canvas.look.has_colour() {
                '■'
            } else {
                Pixel::Signed(value).glyph()
            })
        };
        let (end, shape) = (text::brief(self.layer.largest.into()), self.layer.shape);
        let is_sampled =
            shape[self.across] > width(picture) || shape[1 - self.across] > 2 * height(picture);
        let asides = is_sampled
            .then(|| message!("heat-sample"))
            .into_iter()
            .chain([message!("heat-enter")]);
        let mut line = Line::from(theme::muted(format!("-{end} ")));
        line.extend([-1.0, -0.5, 0.0, 0.5, 1.0].map(step));
        line.push_span(theme::muted(format!(" {end} · {}", joined(asides, " · "))));
        line
    }
}
