//! Placing and erasing points, and then naming their file.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Modifier;
use ratatui::text::Line;

use super::{NewName, field, window};
use crate::error::{Result, fail};
use crate::system::files;
use crate::tui::canvas::{Canvas, cut_left, cut_top, height, rows, width};
use crate::tui::keys::{self, Action};
use crate::tui::state::{Sketch, State};
use crate::tui::theme;
use crate::tui::views::maps::paint;
use crate::words::message;

/// The tool after the classes.
const ERASER: usize = Sketch::CLASSES.len();
const TOOLS_WIDTH: usize = 14;

pub struct Drawing {
    tool: usize,
    /// From 0 to 1 along each axis.
    cursor: [f32; 2],
    /// The sheet's columns and rows.
    size: [usize; 2],
    /// Set once the points are to be saved.
    pub name: Option<NewName>,
}

fn sheet_size(area: Rect) -> [usize; 2] {
    let tall = height(area)
        .saturating_sub(2)
        .min(width(area).saturating_sub(TOOLS_WIDTH + 4) / 2);
    [2 * tall, tall].map(|side| side.max(1))
}

fn share_of(point: [i32; 2]) -> [f32; 2] {
    point.map(|thousandths| (thousandths as f32 / 1e3).midpoint(1.0))
}

impl Drawing {
    pub fn new() -> Self {
        Self {
            tool: 0,
            cursor: [0.5; 2],
            size: [1; 2],
            name: None,
        }
    }

    pub fn prepare(&mut self, state: &mut State, area: Rect) {
        self.size = sheet_size(area);
        let folder = state.data_folder().to_path_buf();
        self.name
            .iter_mut()
            .for_each(|name| name.prepare(&folder, &mut state.effects));
    }

    fn move_to(&mut self, [column, row]: [usize; 2]) {
        self.cursor = [
            (column as f32 + 0.5) / self.size[0] as f32,
            1.0 - (row as f32 + 0.5) / self.size[1] as f32,
        ];
    }

    fn use_tool(&self, sketch: &mut Sketch) {
        let cell = paint::cell_at(self.cursor, self.size);
        (sketch.points).retain(|&point, _| paint::cell_at(share_of(point), self.size) != cell);
        if self.tool != ERASER {
            sketch.points.insert(
                self.cursor
                    .map(|share| ((2.0 * share - 1.0) * 1e3).round() as i32),
                self.tool,
            );
        }
    }

    /// Returns whether the dialog stays open. The points outlast it.
    pub fn act(&mut self, state: &mut State, action: Action) -> bool {
        let [column, row] = paint::cell_at(self.cursor, self.size);
        match (action, &mut self.name) {
            (Action::Back, name) => return name.take().is_some(),
            (Action::Enter, _) => {
                return self.accept(state).unwrap_or_else(|error| {
                    state.complain(error);
                    true
                });
            }
            (Action::Discard, Some(name)) => name.text.clear(),
            (_, Some(_)) => {}
            (Action::Discard, _) => state.sketch.clear(),
            (Action::Pick(tool), _) => self.tool = tool,
            (Action::Mark, _) => self.use_tool(&mut state.sketch),
            (Action::Move(right, down), _) => self.move_to([
                keys::step(column, right, self.size[0]),
                keys::step(row, down, self.size[1]),
            ]),
            (Action::Point { at, .. }, _) => {
                self.move_to(at.map(usize::from));
                self.use_tool(&mut state.sketch);
            }
            _ => {}
        }
        true
    }

    fn accept(&mut self, state: &mut State) -> Result<bool> {
        state.sketch.check()?;
        let Some(name) = &self.name else {
            self.name = Some(match &state.sketch.file {
                Some(file) => NewName::given(files::name_of(&file.path)),
                None => NewName::new("drawing".to_string(), ".csv"),
            });
            return Ok(true);
        };
        if name.text.trim().is_empty() {
            fail!("type-a-name");
        }
        let mut path = state.data_folder().join(name.text.trim());
        if !files::has_extension(&path, &["csv"]) {
            path.as_mut_os_string().push(".csv");
        }
        state.save_sketch(path);
        Ok(false)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, state: &State) {
        let size = sheet_size(area);
        let title = theme::title(message!("drawing-title"), message!("drawing-about"));
        let inside = window(canvas, area, title, [size[0] + TOOLS_WIDTH, size[1]]);
        let (sheet, tools) = cut_left(inside, size[0]);
        canvas
            .buffer
            .set_style(sheet, theme::FRAME.style().bg(theme::PICTURE.into()));
        canvas.on_point(sheet);
        for (row, column) in (0..size[1])
            .step_by(2)
            .flat_map(|row| (0..size[0]).step_by(4).map(move |column| (row, column)))
        {
            canvas.glyph(sheet, [column, row], '·', theme::FRAME);
        }
        let has_colour = canvas.look.has_colour();
        let glyph = |class: usize| {
            if has_colour {
                '●'
            } else {
                Sketch::CLASSES[class]
            }
        };
        for (&point, &class) in &state.sketch.points {
            canvas.glyph(
                sheet,
                paint::cell_at(share_of(point), size),
                glyph(class),
                theme::class(class),
            );
        }
        let [column, row] = paint::cell_at(self.cursor, size);
        canvas
            .cell(sheet, column, row)
            .map(|cell| cell.set_style(theme::WHITE.style().add_modifier(Modifier::REVERSED)));

        let (tools, sizes) = (tools.inner(Margin::new(1, 0)), state.sketch.sizes());
        for tool in 0..=ERASER {
            let marker = theme::ACCENT.bold(if tool == self.tool { "▸ " } else { "  " });
            let words = match sizes.get(tool) {
                Some(size) => vec![
                    theme::muted(format!("{} ", tool + 1)),
                    theme::class(tool).bold(format!("● {}", Sketch::CLASSES[tool])),
                    theme::muted(format!(" {size:>3}")),
                ],
                None => vec![theme::muted("0 "), theme::plain(message!("key-eraser"))],
            };
            canvas.line(
                tools,
                tool,
                Line::from_iter([marker].into_iter().chain(words)),
            );
            canvas.on_click(rows(tools, tool, 1), Action::Pick(tool));
        }
        let save = [theme::plain("  "), theme::ACCENT.bold(message!("key-save"))];
        let taken = canvas.line(cut_top(tools, ERASER + 2).1, 0, Line::from_iter(save));
        canvas.on_click(taken, Action::Enter);
        if let Some(name) = &self.name {
            let inside = window(
                canvas,
                area,
                theme::title(message!("drawing-save-as"), ""),
                [44, 1],
            );
            field(canvas, inside, &name.text, true);
        }
    }
}
