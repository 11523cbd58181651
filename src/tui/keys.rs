//! The one table of keys. Dispatch, the help and the footer all read it.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::tab::Tab;
use crate::words::message;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
    Quit,
    /// Quit without a question.
    Interrupt,
    Suspend,
    Help,
    Back,
    Show(Tab),
    NextPane(isize),
    /// Columns to the right and rows down.
    Move(isize, isize),
    Enter,
    Mark,
    Maximise,
    NextModel(isize),
    NextSplit(isize),
    Pause,
    Step,
    Speed(isize),
    Rerun,
    Reseed,
    Cancel,
    Edit,
    Open,
    Export,
    Save,
    LogScale,
    Needs,
    NextXAxis,
    Smooth,
    NextChart,
    Ghosts,
    NextAxis(usize, isize),
    FindAxis(usize),
    NextRow(isize),
    MakeTarget,
    Ignore,
    Discard,
    Undo,
    Redo,
    Delete,
    Repaint,
    Controls,
    Draw,
    Formula,
    Glossary,
    Course,
    Playground,
    OwnData,
    Palette,
    NewLine,
    /// The next choice, or the one before.
    Complete(isize),
    PickControl(usize),
    NextStep(isize),
    Hint,
    // The mouse's shortcuts to where keys also lead.
    Focus(usize),
    Model(usize),
    Pick(usize),
    Scroll(isize),
    /// A control, and whether up.
    Turn(usize, bool),
    /// A layer of the drawn network, and a unit of it.
    Unit([usize; 2]),
    Point {
        at: [u16; 2],
        size: [u16; 2],
    },
}

/// Where a key works.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scope {
    View(Tab),
    AnyView,
    Typing,
    /// A dialog with a text field.
    Form,
    /// A control is being picked by its letter.
    Letters,
    /// Only for the footer, while the controls have the arrows.
    Controls,
    /// Likewise, while the drawn network has them.
    Network,
    /// Likewise, while the first data is refused.
    Refused,
    /// Likewise, in a data set of a study.
    InStudy,
    Drawing,
    Course,
    Question,
    Help,
    /// Anywhere but in the editor, where the same key undoes.
    UnlessTyping,
    Always,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Key {
    Plain(KeyCode),
    Control(char),
}

pub struct Binding {
    pub scope: Scope,
    pub label: &'static str,
    /// The ids of its word in the footer and of its line in the help; empty for none.
    pub hint: &'static str,
    pub help: &'static str,
    pub keys: &'static [(Key, Action)],
}

/// Further than any list is long.
const FAR: isize = isize::MAX / 4;

const fn on(character: char) -> Key {
    Key::Plain(KeyCode::Char(character))
}

macro_rules! bindings {
    ($($scope:expr => { $($label:literal $hint:literal $help:literal [$($key:expr => $action:expr),*];)+ })+) => {
        &[$($(Binding { scope: $scope, label: $label, hint: $hint, help: $help, keys: &[$(($key, $action)),*] },)+)+]
    };
}

/// A row with no keys says what a general key does in one view.
pub const TABLE: &[Binding] = {
    use Action::*;
    use Key::{Control, Plain};
    use KeyCode as Code;
    bindings! {
        Scope::View(Tab::Study) => {
            "↑↓" "key-data-set" "key-select-data-set" [];
            "Enter" "key-open" "key-open-data-set" [];
            "0, Esc" "" "key-back-to-study" [];
            "m" "key-model" "" [];
            "←→" "" "key-select-model" [];
            "p" "key-pause" "" [];
            "r" "key-rerun" "" [];
            "e" "key-edit" "" [];
            "s" "key-export" "" [];
            "Space" "key-compare" "key-mark-two-models" [];
        }
        Scope::InStudy => {
            "Esc" "key-study" "" [];
        }
        Scope::View(Tab::Overview) => {
            "m" "key-model" "" [];
            "↑↓" "" "key-select-model" [];
            "p" "key-pause" "" [];
            "+/-" "key-speed" "" [];
            "/" "key-set" "" [];
            "r" "key-rerun" "" [];
            "e" "key-edit" "" [];
            "o" "key-open" "" [];
            "Space" "key-compare" "key-mark-two-models" [];
            "n" "key-needs" "key-needs-or-scores" [on('n') => Needs];
            "y" "key-log" "key-log-scale-for" [on('y') => LogScale];
            "t" "key-x-axis" "key-x-axis-progress" [on('t') => NextXAxis];
            "c" "key-chart" "key-next-chart-curves" [on('c') => NextChart];
            "a" "" "key-smooth-curves-by" [on('a') => Smooth];
            "g" "" "key-show-hide-last" [on('g') => Ghosts];
        }
        Scope::View(Tab::Maps) => {
            "←↑↓→" "key-cursor" "key-move-cursor-over" [];
            "m" "key-model" "" [];
            "Tab" "" "key-select-next-map" [];
            "/" "key-set" "" [];
            "Space" "key-compare" "key-mark-two-models-see" [];
            "a/b" "key-axes" "key-change-axis"
                [on('a') => NextAxis(0, 1), on('A') => NextAxis(0, -1), on('b') => NextAxis(1, 1), on('B') => NextAxis(1, -1)];
            "f/F" "key-find" "key-find-axis-across" [on('f') => FindAxis(0), on('F') => FindAxis(1)];
            "[ ]" "key-split" "" [];
        }
        Scope::View(Tab::Weights) => {
            "m" "key-model" "" [];
            "←→" "" "key-select-model" [];
            "↑↓" "key-layer" "key-select-layer" [];
            "Enter" "" "key-move-among-layer" [];
            "n/N" "key-row" "key-follow-next-previous" [on('n') => NextRow(1), on('N') => NextRow(-1)];
            "[ ]" "key-split" "" [];
        }
        Scope::View(Tab::Errors) => {
            "←↑↓→" "key-move" "key-move-over-matrix" [];
            "Enter" "key-open" "key-list-cell-rows" [];
            "c" "key-curves" "key-curves-or-matrix" [on('c') => NextChart];
            "m" "key-model" "" [];
            "Tab" "key-pane" "" [];
        }
        Scope::View(Tab::Data) => {
            "↑↓" "key-column" "key-select-column" [];
            "t" "key-target" "key-make-column-target" [on('t') => MakeTarget];
            "i" "key-ignore" "key-ignore-column-use" [on('i') => Ignore];
            "^S" "key-save" "" [];
        }
        Scope::View(Tab::Experiment) => {
            "Enter" "key-type" "key-start-typing-esc" [];
            "^S" "key-save-rerun" "" [];
            "r" "key-try-unsaved" "" [];
            "u" "key-discard" "key-go-back-saved" [on('u') => Discard];
        }
        Scope::View(Tab::Runs) => {
            "↑↓" "key-run" "key-select-run" [];
            "Enter" "key-reopen" "key-reopen-run" [];
            "Space" "key-compare" "key-lay-curves-under" [];
            "d" "key-delete" "key-delete-run" [on('d') => Delete, Plain(Code::Delete) => Delete];
        }
        Scope::View(Tab::Play) => {
            "←→" "key-pick" "key-pick-control-in" [];
            "↑↓" "key-change" "key-change-control-in" [];
            "Tab" "key-network" "key-move-between-controls" [];
            "." "key-step" "key-learn-one-row" [];
            "f" "key-formula" "key-edit-formula" [on('f') => Formula];
            "d" "key-draw" "key-draw-your-own" [on('d') => Draw];
            "m" "key-model" "key-draw-next-model" [];
            "Enter" "" "key-silence-unit-wake" [];
        }
        Scope::AnyView => {
            "1-8" "" "key-go-view" [
                on('1') => Show(Tab::Overview), on('2') => Show(Tab::Maps), on('3') => Show(Tab::Weights),
                on('4') => Show(Tab::Errors), on('5') => Show(Tab::Data), on('6') => Show(Tab::Experiment),
                on('7') => Show(Tab::Runs), on('8') => Show(Tab::Play), on('0') => Show(Tab::Study)];
            "←↑↓→" "" "key-move-also-hjkl" [
                Plain(Code::Left) => Move(-1, 0), Plain(Code::Right) => Move(1, 0),
                Plain(Code::Up) => Move(0, -1), Plain(Code::Down) => Move(0, 1),
                on('h') => Move(-1, 0), on('l') => Move(1, 0), on('k') => Move(0, -1), on('j') => Move(0, 1),
                Plain(Code::PageUp) => Move(0, -10), Plain(Code::PageDown) => Move(0, 10),
                Plain(Code::Home) => Move(0, -FAR), Plain(Code::End) => Move(0, FAR)];
            "Tab" "" "key-next-pane" [Plain(Code::Tab) => NextPane(1), Plain(Code::BackTab) => NextPane(-1)];
            "Enter" "" "key-open" [Plain(Code::Enter) => Enter];
            "Space" "" "key-mark" [on(' ') => Mark];
            "Esc" "" "key-back" [Plain(Code::Esc) => Back];
            ":" "key-search" "key-open-palette" [on(':') => Palette, Control('p') => Palette];
            "/" "key-set" "key-change-setting-by" [on('/') => Controls];
            "z" "key-zoom" "key-maximise-pane" [on('z') => Maximise];
            "m/M" "" "key-next-previous-model" [on('m') => NextModel(1), on('M') => NextModel(-1)];
            "[ ]" "" "key-previous-next-focus" [on('[') => NextSplit(-1), on(']') => NextSplit(1)];
            "p" "key-pause" "key-pause-resume" [on('p') => Pause];
            "." "key-step" "key-one-step" [on('.') => Step];
            "+/-" "key-speed" "key-faster-slower" [on('+') => Speed(1), on('=') => Speed(1), on('-') => Speed(-1)];
            "r" "key-rerun" "key-rerun" [on('r') => Rerun];
            "R" "" "key-rerun-with-new" [on('R') => Reseed];
            "x" "" "key-cancel-run" [on('x') => Cancel];
            "e" "key-edit" "key-edit-in-visual" [on('e') => Edit];
            "^S" "" "key-save-experiment-rerun" [Control('s') => Save];
            "o" "key-open" "key-open-experiment-data" [on('o') => Open];
            "s" "key-export" "key-export-report-model" [on('s') => Export];
            "L" "" "key-start-course" [on('L') => Course];
            "P" "" "key-open-playground" [on('P') => Playground];
            "D" "" "key-open-own-data" [on('D') => OwnData];
            "< >" "" "key-previous-next-lesson" [on('<') => NextStep(-1), on('>') => NextStep(1)];
            "H" "" "key-hint-then-solution" [on('H') => Hint];
            "w" "key-words" "key-what-words-mean" [on('w') => Glossary];
            "?" "key-help" "key-this-help" [on('?') => Help];
            "q" "key-quit" "key-quit-print-results" [on('q') => Quit];
        }
        Scope::Always => {
            "^C" "" "key-quit-at-once" [Control('c') => Interrupt];
            "^L" "" "key-repaint-screen" [Control('l') => Repaint];
        }
        Scope::UnlessTyping => {
            "^Z" "" "key-suspend" [Control('z') => Suspend];
        }
        Scope::Typing => {
            "^S" "key-save-rerun" "" [Control('s') => Save];
            "Tab" "key-complete" "" [Plain(Code::Tab) => Complete(1), Plain(Code::BackTab) => Complete(-1)];
            "^Z" "key-undo" "" [Control('z') => Undo, Control('u') => Undo];
            "^Y" "key-redo" "" [Control('y') => Redo, Control('r') => Redo];
            "^P" "key-search" "" [Control('p') => Palette];
            "Enter" "" "" [Plain(Code::Enter) => NewLine];
            "Esc" "key-stop-typing" "" [Plain(Code::Esc) => Back];
        }
        Scope::Form => {
            "↑↓" "key-choose" "" [
                Plain(Code::Up) => Move(0, -1), Plain(Code::Down) => Move(0, 1), Plain(Code::Tab) => NextPane(1),
                Plain(Code::PageUp) => Move(0, -10), Plain(Code::PageDown) => Move(0, 10)];
            "^U" "key-clear" "" [Control('u') => Discard];
            "Enter" "key-accept" "" [Plain(Code::Enter) => Enter];
            "Esc" "key-cancel" "" [Plain(Code::Esc) => Back];
        }
        Scope::Letters => {
            "a-z" "key-pick" "" [];
            "Esc" "key-cancel" "" [Plain(Code::Esc) => Back];
            "q" "key-quit" "" [on('q') => Quit];
        }
        Scope::Controls => {
            "←→" "key-pick" "" [];
            "↑↓" "key-change" "" [];
            "Esc" "key-close" "" [];
        }
        Scope::Network => {
            "←↑↓→" "key-unit" "" [];
            "Enter" "key-silence" "" [];
            "Esc" "key-controls" "" [];
        }
        Scope::Refused => {
            "Enter" "key-type" "" [];
            "r" "key-try-unsaved" "" [];
            "^S" "key-save-rerun" "" [];
            "o" "key-open" "" [];
            "?" "key-help" "" [];
            "q" "key-quit" "" [];
        }
        Scope::Drawing => {
            "←↑↓→" "key-move" "" [
                Plain(Code::Left) => Move(-1, 0), Plain(Code::Right) => Move(1, 0),
                Plain(Code::Up) => Move(0, -1), Plain(Code::Down) => Move(0, 1)];
            "Space" "key-place" "" [on(' ') => Mark];
            "1-4" "key-class" "" [on('1') => Pick(0), on('2') => Pick(1), on('3') => Pick(2), on('4') => Pick(3)];
            "0" "key-eraser" "" [on('0') => Pick(4)];
            "Enter" "key-save-learn" "" [Plain(Code::Enter) => Enter];
            "^U" "key-clear" "" [Control('u') => Discard];
            "Esc" "key-close" "" [Plain(Code::Esc) => Back];
        }
        Scope::Course => {
            "↑↓" "key-choose" "" [
                Plain(Code::Up) => Move(0, -1), Plain(Code::Down) => Move(0, 1), on('k') => Move(0, -1), on('j') => Move(0, 1),
                Plain(Code::PageUp) => Move(0, -10), Plain(Code::PageDown) => Move(0, 10)];
            "Enter" "key-open" "" [Plain(Code::Enter) => Enter];
            "Esc" "key-close" "" [Plain(Code::Esc) => Back, on('L') => Back];
            "q" "key-quit" "" [on('q') => Quit];
        }
        Scope::Question => {
            "y" "key-yes" "" [on('y') => Enter];
            "n" "key-no" "" [on('n') => Back, Plain(Code::Esc) => Back];
        }
        Scope::Help => {
            "↑↓" "key-scroll" "" [
                Plain(Code::Up) => Move(0, -1), Plain(Code::Down) => Move(0, 1), on('k') => Move(0, -1), on('j') => Move(0, 1),
                Plain(Code::PageUp) => Move(0, -10), Plain(Code::PageDown) => Move(0, 10),
                Plain(Code::Home) => Move(0, -FAR), Plain(Code::End) => Move(0, FAR)];
            "Esc" "key-close" "" [Plain(Code::Esc) => Back, on('?') => Back, Plain(Code::Enter) => Back];
            "q" "key-quit" "" [on('q') => Quit];
        }
    }
};

impl Binding {
    /// The keys as a keyboard of the current language names them.
    pub fn name(&self) -> String {
        match self.label {
            "Space" => message!("key-name-space").to_string(),
            "Enter" => message!("key-name-enter").to_string(),
            label => label.to_string(),
        }
    }
}

impl Key {
    /// `None` for a key held with Alt, which no binding uses.
    pub fn of(event: KeyEvent) -> Option<Self> {
        let held = |modifier| event.modifiers.contains(modifier);
        match (
            event.code,
            held(KeyModifiers::CONTROL),
            held(KeyModifiers::ALT),
        ) {
            (KeyCode::Char(character), true, false) => Some(Self::Control(character)),
            (_, false, true) => None,
            // Windows reports AltGr, which types `[` on many keyboards, as Ctrl and Alt together.
            (code, ..) => Some(Self::Plain(code)),
        }
    }
}

/// The bindings that work in `scope`, its own first.
pub fn bindings(scope: Scope) -> impl Iterator<Item = &'static Binding> {
    let in_view = matches!(scope, Scope::View(_));
    TABLE.iter().filter(move |binding| {
        binding.scope == scope
            || binding.scope == Scope::Always
            || (binding.scope == Scope::UnlessTyping && scope != Scope::Typing)
            || (in_view && binding.scope == Scope::AnyView)
    })
}

pub fn action(scope: Scope, key: Key) -> Option<Action> {
    bindings(scope)
        .flat_map(|binding| binding.keys)
        .find(|(own, _)| *own == key)
        .map(|&(_, action)| action)
}

/// Moves along a list of `count` items, stopping at its ends.
pub fn step(index: usize, by: isize, count: usize) -> usize {
    index.saturating_add_signed(by).min(count.saturating_sub(1))
}

/// Moves along a list of `count` items, going round at its ends.
pub fn cycle(index: usize, by: isize, count: usize) -> usize {
    (index as isize + by).rem_euclid(count.max(1) as isize) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_hides_another() {
        for scope in TABLE.iter().map(|binding| binding.scope) {
            for &(key, wanted) in bindings(scope).flat_map(|binding| binding.keys) {
                assert_eq!(action(scope, key), Some(wanted), "{key:?} in {scope:?}");
            }
        }
    }
}
