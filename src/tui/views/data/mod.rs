//! The columns as they were read, and every decision made about them.

mod distribution;
mod preview;
mod roles;

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::Line;

use self::distribution::Distribution;
use super::View;
use super::shared::or_explain;
use crate::data::profile::{self, ColumnProfile, Role};
use crate::data::{Dataset, LeftOut, Task};
use crate::probe::tile::Tile;
use crate::report::table::headings;
use crate::text;
use crate::tui::canvas::{Canvas, cut_bottom, cut_top, halves, height, width, wrapped};
use crate::tui::keys::{self, Action};
use crate::tui::state::State;
use crate::tui::state::derived::{Derived, Stop, Version};
use crate::tui::theme;
use crate::tui::widgets::listing::{Listing, page};
use crate::tui::widgets::mosaic::Mosaic;
use crate::words::{counted, message};

const SPARK_WIDTH: usize = 10;
const MIN_IMAGES: usize = 4;
const NOTES_PANE: usize = 3;
/// Room that the charts cannot use goes to the first rows, if enough is left for some.
const TALLEST_CHART: usize = 12;
const LOWEST_PREVIEW: usize = 6;

#[derive(Default)]
pub struct Data {
    selected: usize,
    first_note: usize,
    profiles: Derived<(), Vec<ColumnProfile>>,
    /// Of the target and the columns on screen.
    distributions: Derived<Range<usize>, Vec<(usize, Distribution)>>,
}

fn notes(state: &State, data: &Dataset, room: usize) -> Vec<Line<'static>> {
    let warnings = (state.session.run.header.notices().into_iter()).flat_map(|notice| {
        wrapped(
            &format!("! {}", notice.message),
            theme::WARNING.style(),
            room,
        )
    });
    warnings
        .chain(
            data.table
                .notes
                .iter()
                .flat_map(|note| wrapped(&note.to_string(), theme::MUTED.style(), room)),
        )
        .collect()
}

/// The columns, the selected one, the target, the notes, and the first rows.
fn layout(state: &State, data: &Dataset, area: Rect) -> [Rect; 5] {
    let lines = notes(state, data, width(area).saturating_sub(4))
        .len()
        .clamp(1, (height(area) / 6).max(1));
    let (rest, notes) = cut_bottom(area, 2 + lines);
    let (table, charts) = cut_top(
        rest,
        (2 + data.table.columns.len())
            .min(height(rest) * if data.picture_shape().is_some() { 2 } else { 3 } / 5),
    );
    let (charts, first_rows) =
        match height(charts) >= TALLEST_CHART + LOWEST_PREVIEW && data.picture_shape().is_none() {
            true => cut_top(charts, TALLEST_CHART),
            false => (charts, Rect::ZERO),
        };
    let (column, target) = halves(charts);
    state.arrange(area, [table, column, target, notes, first_rows])
}

impl Data {
    fn distribution(&self, column: usize) -> Option<&Distribution> {
        self.distributions
            .value()?
            .iter()
            .find(|(own, _)| *own == column)
            .map(|(_, distribution)| distribution)
    }

    /// One pixel's histogram says little, so images are shown in its place.
    fn draw_images(&self, canvas: &mut Canvas, area: Rect, data: &Dataset) {
        canvas.pane(
            area,
            1,
            theme::title(message!("data-images"), message!("data-images-about")),
        );
        let (Some(shape), false) = (data.picture_shape(), area.is_empty()) else {
            return;
        };
        let inside = area.inner(ratatui::layout::Margin::new(1, 1));
        let mosaic = Mosaic::new(
            inside,
            [shape.width, shape.height],
            data.own_rows,
            MIN_IMAGES,
        );
        let rows = crate::random::spread(data.own_rows, mosaic.shown(0).len());
        for (position, tile) in rows.filter_map(|row| Tile::of_row(data, row)).enumerate() {
            mosaic.draw(canvas, position, &tile, false);
        }
    }

    fn draw_columns(&self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.pane(area, 0, theme::title(message!("data-columns"), ""));
        let Some(profiles) = or_explain(canvas, inside, self.profiles.latest()) else {
            return;
        };
        let headings = headings([
            "data-columns",
            "heading-role",
            "heading-type",
            "heading-missing",
            "heading-histogram",
            "heading-values",
        ]);
        let listing = Listing {
            headings: &headings.each_ref().map(String::as_str),
            numeric: 3..4,
            count: profiles.len(),
            selected: self.selected,
            shows_selection: true,
            click: Action::Pick,
        };
        listing.draw(canvas, inside, |column| {
            let profile = &profiles[column];
            let role = match profile.role {
                Role::Target => theme::ACCENT.bold(profile.role_label()),
                Role::LeftOut(_) => theme::WARNING.paint(profile.role_label()),
                Role::Feature => theme::muted(profile.role_label()),
            };
            let missing = (if profile.missing > 0 {
                theme::WARNING
            } else {
                theme::MUTED
            })
            .paint(text::count(profile.missing));
            let spark = self
                .distribution(column)
                .map(|distribution| distribution.sparkline(SPARK_WIDTH))
                .unwrap_or_default();
            let values = match &profile.note {
                Some(note) if profile.role != Role::LeftOut(LeftOut::Ignored) => {
                    theme::WARNING.paint(note.clone())
                }
                _ => theme::plain(text::truncate(
                    &profile.values.to_string(),
                    width(inside) / 3,
                )),
            };
            [
                theme::plain(&profile.name),
                role,
                theme::muted(profile.type_label()),
                missing,
                theme::ACCENT.paint(format!("{spark:SPARK_WIDTH$}")),
                values,
            ]
            .map(Line::from)
            .to_vec()
        });
        canvas.caption(area, theme::muted(listing.extent(inside)));
    }
}

impl View for Data {
    fn panes(&self) -> usize {
        4
    }

    fn act(&mut self, state: &mut State, action: Action) -> bool {
        match action {
            Action::Move(_, by) if state.pane == NOTES_PANE => {
                self.first_note = self.first_note.saturating_add_signed(by)
            }
            Action::Move(_, by) => {
                self.selected =
                    keys::step(self.selected, by, self.profiles.value().map_or(0, Vec::len))
            }
            Action::Pick(column) => self.selected = column,
            Action::MakeTarget | Action::Ignore => {
                match roles::change(state, self.selected, action) {
                    Ok(()) => state.rerun(),
                    Err(error) => state.complain(error),
                }
            }
            _ => return false,
        }
        true
    }

    fn prepare(&mut self, state: &mut State, area: Rect) {
        let Ok(data) = state
            .session
            .experiment
            .as_ref()
            .map(|experiment| experiment.data.clone())
        else {
            return;
        };
        let [table, .., notes_pane, _] = layout(state, &data, area);
        let lines = notes(state, &data, width(area).saturating_sub(4)).len();
        self.first_note = self
            .first_note
            .min((lines + 2).saturating_sub(height(notes_pane)));
        self.selected = keys::step(self.selected, 0, data.table.columns.len());
        self.profiles
            .refresh((), Version::default(), &mut state.effects, || {
                let data = data.clone();
                move |_: Stop| Ok(profile::columns(&data))
            });
        let shown = page(
            self.selected,
            height(table).saturating_sub(2).max(1),
            data.table.columns.len(),
        );
        self.distributions.refresh(
            shown.clone(),
            Version::default(),
            &mut state.effects,
            || {
                move |_: Stop| {
                    Ok(shown
                        .chain([data.target])
                        .map(|column| (column, Distribution::of(&data.table, column)))
                        .collect())
                }
            },
        );
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, state: &State) {
        let Some(experiment) = or_explain(canvas, area, Some(&state.session.experiment)) else {
            return;
        };
        let data = &experiment.data;
        let [table, selected, target, notes_pane, first_rows] = layout(state, data, area);
        self.draw_columns(canvas, table);
        preview::draw(canvas, first_rows, data, self.selected);
        let target_title = if data.task() == Task::Classification {
            message!("data-class-balance")
        } else {
            message!("data-target")
        };
        for (pane, area, title, column) in [
            (1, selected, message!("data-column"), self.selected),
            (2, target, target_title, data.target),
        ] {
            let name = data
                .table
                .columns
                .get(column)
                .map_or("", |column| &column.name);
            if pane == 1 && data.picture_shape().is_some() && data.features.contains(&column) {
                self.draw_images(canvas, area, data);
                continue;
            }
            let inside = canvas.pane(area, pane, theme::title(title, name));
            if column == data.target && data.task() == Task::None {
                canvas.caption(area, theme::muted(message!("no-labels")));
            } else if let Some(distribution) = self.distribution(column) {
                let caption = distribution.draw(canvas, inside, column == data.target);
                canvas.caption(area, theme::muted(caption));
            }
        }
        let inside = canvas.pane(
            notes_pane,
            NOTES_PANE,
            theme::title(message!("data-notes"), message!("data-notes-about")),
        );
        let lines = notes(state, data, width(inside));
        if lines.is_empty() {
            canvas.line(inside, 0, theme::muted(message!("data-no-notes")));
        }
        if lines.len() > height(inside) {
            canvas.caption(
                notes_pane,
                theme::muted(message!(
                    "data-more-notes",
                    lines = counted("lines", lines.len())
                )),
            );
        }
        canvas.lines(inside, lines.into_iter().skip(self.first_note));
    }

    fn forget(&mut self, _: bool) {
        (self.profiles, self.distributions) = Default::default();
    }
}
