//! What surrounds every view: the header, the tabs, messages and the footer.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::app::App;
use super::canvas::{Canvas, Targets, cut_bottom, cut_left, cut_top, height, rows, width, wrapped};
use super::keys::{self, Action, Binding, Scope};
use super::layout::{MAX_MESSAGE_LINES, dialog_room, padded, parts, problem_lines};
use super::look::{Colours, Look};
use super::picture::Picture;
use super::state::State;
use super::tab::Tab;
use super::theme;
use super::{controls, dialogs, doors, header, lesson, waiting};
use crate::words::{Message, message};

const SMALLEST: [u16; 2] = [40, 12];

pub fn draw(app: &App, look: Look, buffer: &mut Buffer) -> Targets {
    let (state, area) = (&app.state, buffer.area);
    let mut canvas = Canvas {
        buffer,
        look,
        targets: Targets::default(),
        focus: state.pane,
        focused_frame: None,
    };
    if area.width < SMALLEST[0] || area.height < SMALLEST[1] {
        canvas.explain(
            area,
            &message!(
                "screen-too-small",
                size = format!("{} × {}", SMALLEST[0], SMALLEST[1])
            )
            .to_string(),
        );
    } else {
        let [step, bar, body] = parts(state, area);
        match state.refusal() {
            Some(_) => waiting::header(&mut canvas, padded(area), state),
            None => {
                header::draw(&mut canvas, padded(rows(area, 0, 1)), state);
                tabs(&mut canvas, padded(rows(area, 1, 1)), state);
            }
        }
        canvas.lines(padded(cut_top(area, 2).1), problem_lines(state, area));
        lesson::draw(&mut canvas, step, state);
        doors::draw(&mut canvas, step, state);
        controls::draw(&mut canvas, bar, state);
        app.views.get(state.tab).draw(&mut canvas, body, state);
        if let Some(dialog) = &app.dialog {
            dialogs::draw(&mut canvas, dialog_room(state, area), dialog, state);
        }
        status_message(&mut canvas, body, state);
        let scope = match app.scope() {
            Scope::View(_) if state.refusal().is_some() => Scope::Refused,
            Scope::View(tab) if tab != Tab::Play && state.controls.is_open => Scope::Controls,
            Scope::View(Tab::Play) if !state.controls_have_keys() => Scope::Network,
            scope => scope,
        };
        footer(&mut canvas, padded(cut_bottom(area, 1).1), scope, state);
    }
    look.adapt(canvas.buffer);
    canvas.targets
}

/// The pane that has the keys, or else the whole view, in full colour.
pub fn picture(app: &App, area: Rect) -> Picture {
    let ([.., body], mut buffer) = (parts(&app.state, area), Buffer::empty(area));
    let mut canvas = Canvas {
        buffer: &mut buffer,
        look: Look {
            colours: Colours::Full,
            ascii: false,
        },
        targets: Targets::default(),
        focus: app.state.pane,
        focused_frame: None,
    };
    app.views
        .get(app.state.tab)
        .draw(&mut canvas, body, &app.state);
    let pane = canvas.focused_frame.unwrap_or(body);
    Picture::of(&buffer, pane)
}

/// What stands beside the tabs, longest first, and whether their names must make room for it.
fn asides(state: &State) -> (Vec<String>, bool) {
    let seed = message!(
        "seed-number",
        seed = state.session.run.header.seed.to_string()
    )
    .to_string();
    let pace = state.session.playback.pace.label().to_string();
    if let Some(words) = waiting::aside(state) {
        return (vec![words], true);
    }
    match state.session.is_running() {
        _ if state.pending_load.is_some() => (vec![message!("reading").to_string()], false),
        true => (vec![format!("{pace} · {seed}"), pace], state.pace.is_some()),
        false => (vec![seed], state.document.seed.is_some()),
    }
}

fn tabs(canvas: &mut Canvas, area: Rect, state: &State) {
    let label = |tab: Tab, is_named: bool| {
        let (number, is_shown) = (tab.number(), tab == state.tab);
        let unsaved = if tab == Tab::Experiment && state.document.is_unsaved() {
            "*"
        } else {
            ""
        };
        let name = if is_shown || is_named {
            format!(" {}{unsaved}", tab.name())
        } else {
            unsaved.to_string()
        };
        let style = theme::ACCENT
            .style()
            .add_modifier(Modifier::BOLD | Modifier::UNDERLINED);
        match is_shown {
            true => Line::from(Span::styled(format!("{number}{name}"), style)),
            false => Line::from(vec![theme::muted(number.to_string()), theme::plain(name)]),
        }
    };
    let (asides, is_needed) = asides(state);
    let all = || state.study.iter().map(|_| Tab::Study).chain(Tab::ALL);
    let reserved = asides
        .last()
        .filter(|_| is_needed)
        .map_or(0, |aside| Span::raw(aside).width() + 2);
    let fits = |&(is_named, gap): &(bool, usize)| {
        let labels = all().map(|tab| label(tab, is_named).width() + gap);
        labels.sum::<usize>() - gap + reserved <= width(area)
    };
    let (is_named, gap) = [(true, 2), (true, 1)]
        .into_iter()
        .find(fits)
        .unwrap_or((false, 2));
    let mut rest = area;
    for tab in all() {
        let taken = canvas.line(rest, 0, label(tab, is_named));
        canvas.on_click(taken, Action::Show(tab));
        rest = cut_left(rest, width(taken) + gap).1;
    }
    if let Some(words) =
        (asides.into_iter().map(theme::muted)).find(|words| words.width() <= width(rest))
    {
        canvas.line_at_right(rest, 0, words);
    }
}

fn status_message(canvas: &mut Canvas, body: Rect, state: &State) {
    let (sentence, colour) = match &state.status {
        Some(Ok(sentence)) => (sentence.to_string(), theme::GOOD),
        Some(Err(error)) => (format!("! {error}"), theme::BAD),
        None => return,
    };
    let lines: Vec<Line> = wrapped(
        &sentence,
        colour.style().add_modifier(Modifier::BOLD),
        width(padded(body)),
    )
    .take(MAX_MESSAGE_LINES.min(height(body)))
    .collect();
    let area = cut_bottom(body, lines.len()).1;
    canvas.clear(area);
    canvas.lines(padded(area), lines);
}

/// Lists as many keys as fit, the view's own first. Help and quit are always there.
fn footer(canvas: &mut Canvas, area: Rect, scope: Scope, state: &State) {
    let is_forest = state.session.run.grows_trees(state.session.selected);
    let hint = |binding: &Binding| {
        let word = match binding.hint {
            "key-layer" | "key-unit" if is_forest => message!("key-tree"),
            id => Message::named(id),
        };
        Line::from(vec![
            theme::ACCENT.bold(binding.name()),
            theme::muted(format!(" {word}")),
        ])
    };
    let mut shown: Vec<&Binding> = Vec::new();
    let in_study = state.study.is_some() && matches!(scope, Scope::View(_));
    let way_back = keys::bindings(Scope::InStudy).filter(|_| in_study && state.tab != Tab::Study);
    for binding in way_back
        .chain(keys::bindings(scope))
        .filter(|binding| !binding.hint.is_empty())
    {
        // A study has one pace, and its data is edited in the text.
        let is_idle = in_study
            && [
                "key-step",
                "key-speed",
                "key-target",
                "key-ignore",
                "key-draw",
            ]
            .contains(&binding.hint);
        let is_idle = is_idle || (is_forest && binding.hint == "key-silence");
        if !is_idle && shown.iter().all(|own| own.label != binding.label) {
            shown.push(binding);
        }
    }
    while shown
        .iter()
        .map(|binding| hint(binding).width() + 2)
        .sum::<usize>()
        > width(area) + 2
    {
        let Some(last) = shown
            .iter()
            .rposition(|binding| ![":", "w", "?", "q", "Esc"].contains(&binding.label))
        else {
            break;
        };
        shown.remove(last);
    }
    let mut rest = area;
    for binding in shown {
        let taken = canvas.line(rest, 0, hint(binding));
        let keyed =
            keys::bindings(scope).find(|own| own.label == binding.label && !own.keys.is_empty());
        if let Some(&[(_, action)]) = keyed.map(|own| own.keys) {
            canvas.on_click(taken, action);
        }
        rest = cut_left(rest, width(taken) + 2).1;
    }
}
