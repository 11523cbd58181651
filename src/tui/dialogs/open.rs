//! Picking an experiment or data: the working folder's files, then what is built in.

use std::path::Path;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{field, window};
use crate::config::{self, Draft, builtin};
use crate::data::{self, format, generate};
use crate::system::files;
use crate::text;
use crate::text::shorten;
use crate::tui::canvas::{
    Canvas, columns, cut_bottom, cut_left, cut_top, height, rows, width, wrapped,
};
use crate::tui::keys::{self, Action};
use crate::tui::state::derived::{Derived, Stop, Version};
use crate::tui::state::{Effect, State};
use crate::tui::theme;
use crate::tui::widgets::listing::page;
use crate::words::{Message, message};

const NAME_WIDTH: usize = 24;
const KIND_WIDTH: usize = 13;
/// A folder is judged by this many of its entries, so that a huge one costs little.
const MAX_ENTRIES: usize = 200;

#[derive(Default)]
pub struct Open {
    filter: String,
    pub selected: usize,
    /// It was opened to choose a file of the user's, so nothing built in is listed.
    is_for_own_data: bool,
    choices: Derived<(), Vec<Choice>>,
}

pub(super) struct Choice {
    pub name: String,
    /// As the command line would take it.
    pub argument: String,
    pub kind: Message,
    pub description: String,
}

impl Choice {
    fn built_in(name: &str, kind: Message, description: String) -> Self {
        Self {
            name: name.to_string(),
            argument: name.to_string(),
            kind,
            description,
        }
    }

    /// `None` for other files, and for YAML that is not an experiment.
    fn file(path: &Path, folder: &Path) -> Option<Self> {
        let name = files::name_of(path);
        let (kind, description) = if path.is_dir() {
            has_class_folders(path).then(|| {
                (
                    message!("open-your-images"),
                    message!("open-image-folder").to_string(),
                )
            })?
        } else if !path.is_file() {
            return None;
        } else if files::has_extension(path, &["yaml", "yml"]) {
            let text = Draft::read(path).ok()?;
            (
                message!("open-your-file"),
                config::description(&text).or(text
                    .contains("models")
                    .then(|| message!("open-needs-mending").to_string()))?,
            )
        } else {
            (
                message!("open-your-data"),
                text::bytes(
                    path.metadata()
                        .ok()
                        .filter(|_| files::has_extension(path, format::EXTENSIONS))?
                        .len() as usize,
                ),
            )
        };
        Some(Self {
            argument: folder.join(&name).display().to_string(),
            name,
            kind,
            description,
        })
    }

    fn in_folder(folder: &Path) -> Vec<Self> {
        let own = files::entries(&Path::new(".").join(folder)).unwrap_or_default();
        own.iter()
            .filter_map(|path| Self::file(path, folder))
            .collect()
    }

    pub fn all(folder: &Path) -> Vec<Self> {
        let own = Self::in_folder(folder).into_iter();
        let experiments = builtin::EXPERIMENTS.iter().map(|own| {
            Self::built_in(
                own.name,
                match own.name.starts_with(builtin::LESSON) {
                    true => message!("open-lesson"),
                    false => message!("open-experiment"),
                },
                config::translated(&config::description(own.text).unwrap_or_default()),
            )
        });
        let tables = data::builtin::DATA_SETS
            .iter()
            .filter(|set| builtin::find(set.name).is_none())
            .map(|set| Self::built_in(set.name, message!("open-data"), set.about().to_string()));
        let generators = generate::RECIPES.iter().map(|recipe| {
            Self::built_in(
                recipe.name,
                message!("open-generator"),
                recipe.about().to_string(),
            )
        });
        own.chain(experiments)
            .chain(tables)
            .chain(generators)
            .collect()
    }
}

/// Whether at least two of its subfolders hold images.
fn has_class_folders(folder: &Path) -> bool {
    let entries = |folder: &Path| {
        let listing = std::fs::read_dir(folder).into_iter().flatten().flatten();
        listing.take(MAX_ENTRIES).map(|entry| entry.path())
    };
    let mut classes =
        entries(folder).filter(|class| entries(class).any(|path| format::is_image(&path)));
    classes.nth(1).is_some()
}

/// The page of names that holds the selected one. A click selects a name, and a second accepts it.
pub(super) fn draw_choices(
    canvas: &mut Canvas,
    list: Rect,
    names: &[&str],
    selected: usize,
    room: usize,
) {
    let (marker, column) = cut_left(columns(list, 0, room), 2);
    for (row, place) in page(selected, height(list), names.len()).enumerate() {
        let name = shorten::among(names, place, width(column));
        if place == selected {
            canvas.on_click(rows(list, row, 1), Action::Enter);
            canvas.glyph(marker, [0, row], '▸', theme::ACCENT);
            canvas.line(column, row, theme::ACCENT.bold(name));
        } else {
            canvas.on_click(rows(list, row, 1), Action::Pick(place));
            canvas.line(column, row, name);
        }
    }
}

impl Open {
    pub fn own_data() -> Self {
        Self {
            is_for_own_data: true,
            ..Self::default()
        }
    }

    pub fn edit_filter(&mut self, edit: impl FnOnce(&mut String)) {
        edit(&mut self.filter);
        self.selected = 0;
    }

    pub fn step(&mut self, by: isize) {
        self.selected = keys::step(self.selected, by, self.matches().len());
    }

    pub fn prepare(&mut self, folder: &Path, effects: &mut Vec<Effect>) {
        let folder = folder.to_path_buf();
        let list = if self.is_for_own_data {
            Choice::in_folder
        } else {
            Choice::all
        };
        self.choices.refresh((), Version::default(), effects, || {
            move |_: Stop| Ok(list(&folder))
        });
    }

    /// An exact name or its lesson first, then names that hold the filter, then descriptions that do.
    fn matches(&self) -> Vec<&Choice> {
        let filter = self.filter.trim().to_lowercase();
        let rank = |choice: &Choice| {
            let [name, kind, description] =
                [&choice.name, &choice.kind.to_string(), &choice.description]
                    .map(|text| text.to_lowercase());
            [
                name == filter || name.strip_prefix(builtin::LESSON) == Some(&filter),
                name.contains(&filter),
                kind.contains(&filter) || description.contains(&filter),
            ]
            .iter()
            .position(|&holds| holds)
        };
        let mut found: Vec<(usize, &Choice)> = self
            .choices
            .value()
            .into_iter()
            .flatten()
            .filter_map(|choice| Some((rank(choice)?, choice)))
            .collect();
        found.sort_by_key(|&(rank, _)| rank);
        found.into_iter().map(|(_, choice)| choice).collect()
    }

    /// What matches nothing is taken for a path.
    pub fn accept(&self, state: &mut State) {
        let typed = || super::path_of(&self.filter, state).map(|path| path.display().to_string());
        match self
            .matches()
            .get(self.selected)
            .map_or_else(typed, |choice| Ok(choice.argument.clone()))
        {
            Ok(name) => state.open(name),
            Err(error) => state.complain(error),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let inside = window(
            canvas,
            area,
            theme::title(message!("open-title"), message!("open-about")),
            [width(area).saturating_sub(8).min(120), 28],
        );
        let (list, about) = cut_bottom(cut_top(inside, 2).1, 3);
        field(canvas, inside, &self.filter, true);
        let matches = self.matches();
        let Some(selected) = matches.get(self.selected) else {
            let sentence = match self.filter.is_empty() {
                true => message!("open-no-files"),
                false => message!("open-as-path"),
            };
            return canvas.explain(list, &sentence.to_string());
        };
        let names: Vec<&str> = matches.iter().map(|choice| choice.name.as_str()).collect();
        draw_choices(canvas, list, &names, self.selected, NAME_WIDTH + 1);
        let (kinds, descriptions) = cut_left(cut_left(list, NAME_WIDTH + 2).1, KIND_WIDTH);
        for (row, place) in page(self.selected, height(list), matches.len()).enumerate() {
            canvas.line(kinds, row, theme::muted(matches[place].kind.clone()));
            canvas.line(descriptions, row, theme::muted(&matches[place].description));
        }
        canvas.lines(
            about,
            [Line::default()].into_iter().chain(wrapped(
                &selected.description,
                Default::default(),
                width(about),
            )),
        );
    }
}
