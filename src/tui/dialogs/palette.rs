//! Finding any action, view, setting, lesson or data set by typing, and learning its key.

use ratatui::layout::Rect;

use super::open::{Choice, draw_choices};
use super::{field, letters, window};
use crate::text;
use crate::tui::canvas::{Canvas, cut_left, cut_top, height, width};
use crate::tui::keys::{self, Action, Scope};
use crate::tui::state::State;
use crate::tui::state::derived::{Derived, Stop, Version};
use crate::tui::tab::Tab;
use crate::tui::theme;
use crate::tui::widgets::listing::page;
use crate::words::{Message, message};

const KIND_WIDTH: usize = 14;
const KEY_WIDTH: usize = 7;

#[derive(Clone)]
enum Target {
    Act(Vec<Action>),
    Open(String),
}

#[derive(Clone)]
struct Entry {
    name: String,
    kind: String,
    key: String,
    /// More words by which it is found.
    about: String,
    target: Target,
}

#[derive(Default)]
pub struct Palette {
    filter: String,
    pub selected: usize,
    entries: Vec<Entry>,
    choices: Derived<(), Vec<Choice>>,
}

fn views(state: &State) -> impl Iterator<Item = Entry> {
    let tabs = state.study.iter().map(|_| Tab::Study).chain(Tab::ALL);
    tabs.map(|tab| Entry {
        name: tab.name().to_string(),
        kind: message!("palette-view").to_string(),
        key: tab.number().to_string(),
        about: String::new(),
        target: Target::Act(vec![Action::Show(tab)]),
    })
}

/// Those of another view go there first.
fn actions(state: &State) -> impl Iterator<Item = Entry> {
    keys::TABLE.iter().filter_map(|binding| {
        let &(_, action) = binding.keys.first().filter(|_| !binding.help.is_empty())?;
        let (kind, actions) = match (binding.scope, action) {
            (
                _,
                Action::Show(_) | Action::Move(..) | Action::Enter | Action::Back | Action::Palette,
            ) => return None,
            (Scope::View(tab), _) if tab == state.tab => (tab.name(), vec![action]),
            (Scope::View(tab), _) => (tab.name(), vec![Action::Show(tab), action]),
            _ => (message!("palette-action"), vec![action]),
        };
        Some(Entry {
            name: Message::named(binding.help).to_string(),
            kind: kind.to_string(),
            key: binding.name(),
            about: Some(binding.hint)
                .filter(|id| !id.is_empty())
                .map_or(String::new(), |id| Message::named(id).to_string()),
            target: Target::Act(actions),
        })
    })
}

fn settings(state: &State) -> impl Iterator<Item = Entry> {
    let controls = state.controls.all.iter().enumerate();
    controls
        .filter(|(_, own)| !own.label.is_empty())
        .map(|(position, control)| {
            let owner = control
                .model
                .map_or(message!("tab-data").to_string(), |model| {
                    state.session.run.name(model).to_string()
                });
            Entry {
                name: format!("{} {} · {owner}", control.label, control.value),
                kind: message!("palette-setting").to_string(),
                key: letters::LETTERS
                    .chars()
                    .nth(position)
                    .map_or("/".into(), |own| format!("/ {own}")),
                about: control.key.clone(),
                target: Target::Act(vec![Action::PickControl(position)]),
            }
        })
}

fn plain(words: &str) -> String {
    let plain = words.to_lowercase().replace(['_', '-'], " ");
    plain.chars().map(text::unaccented).collect()
}

impl Palette {
    pub fn new(state: &mut State) -> Self {
        state.refresh_controls(true);
        Self {
            entries: views(state)
                .chain(actions(state))
                .chain(settings(state))
                .collect(),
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

    pub fn prepare(&mut self, state: &mut State) {
        let folder = state.environment.folder.clone();
        if self
            .entries
            .last()
            .is_some_and(|own| matches!(own.target, Target::Open(_)))
        {
            return;
        }
        (self.choices).refresh((), Version::default(), &mut state.effects, || {
            move |_: Stop| Ok(Choice::all(&folder))
        });
        let choices = self.choices.value().into_iter().flatten();
        self.entries.extend(choices.map(|choice| Entry {
            name: choice.name.clone(),
            kind: choice.kind.to_string(),
            key: "o".to_string(),
            about: choice.description.clone(),
            target: Target::Open(choice.argument.clone()),
        }));
    }

    /// Those that hold every typed word, with the names that start with them first.
    fn matches(&self) -> Vec<&Entry> {
        let filter = plain(self.filter.trim());
        let holds = |text: &str| filter.split(' ').all(|word| text.contains(word));
        let rank = |entry: &Entry| {
            let name = plain(&entry.name);
            let all = plain(&format!("{name} {} {}", entry.kind, entry.about));
            [
                name == filter,
                name.starts_with(&filter),
                holds(&name),
                holds(&all),
            ]
            .iter()
            .position(|&fits| fits)
        };
        let mut found = Vec::from_iter(
            self.entries
                .iter()
                .filter_map(|own| Some((rank(own)?, own))),
        );
        found.sort_by_key(|&(rank, _)| rank);
        found.into_iter().map(|(_, entry)| entry).collect()
    }

    pub fn accept(&self, state: &mut State) -> crate::Result<()> {
        match self.matches().get(self.selected).map(|own| &own.target) {
            Some(Target::Act(actions)) => state.next_actions.extend(actions),
            Some(Target::Open(name)) => state.open(name.clone()),
            None => crate::error::fail!("palette-no-match"),
        }
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let title = theme::title(message!("palette-title"), message!("palette-about"));
        let inside = window(
            canvas,
            area,
            title,
            [width(area).saturating_sub(6).min(90), 20],
        );
        field(canvas, inside, &self.filter, true);
        let (list, matches) = (cut_top(inside, 2).1, self.matches());
        if matches.is_empty() {
            return canvas.explain(list, &message!("palette-no-match").to_string());
        }
        let room = width(list).saturating_sub(KIND_WIDTH + KEY_WIDTH + 1);
        let names = Vec::from_iter(
            matches
                .iter()
                .map(|own| text::truncate(&own.name, room.saturating_sub(2))),
        );
        draw_choices(
            canvas,
            list,
            &Vec::from_iter(names.iter().map(String::as_str)),
            self.selected,
            room,
        );
        let (kinds, keys) = cut_left(cut_left(list, room + 1).1, KIND_WIDTH);
        for (row, place) in page(self.selected, height(list), matches.len()).enumerate() {
            canvas.line(kinds, row, theme::muted(&matches[place].kind));
            canvas.line_at_right(keys, row, theme::ACCENT.bold(&matches[place].key));
        }
    }
}
