//! The results table, with the verdict and the warnings under it.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::model::{Need, PhaseKind};
use crate::notice::{Code, Notice};
use crate::report::curves::{self, Along, Measure, Side};
use crate::report::table::{self, Column};
use crate::report::verdict::Verdicts;
use crate::report::{Run, learning, notices};
use crate::score::Metric;
use crate::text;
use crate::tui::canvas::{Canvas, cut_bottom, height, width, wrapped};
use crate::tui::keys::Action;
use crate::tui::state::derived::{Derived, Stop};
use crate::tui::state::{Session, State};
use crate::tui::theme;
use crate::tui::views::shared::{model_title, model_title_within};
use crate::tui::widgets::listing::Listing;
use crate::words::{Message, counted, joined, message};

/// Kept free from the start, so that the panes stay put when the verdict arrives.
const RESERVED_LINES: usize = 2;

#[derive(Default)]
pub struct Results {
    /// For the marked pair, and whether the run is still going.
    findings: Derived<(Option<[usize; 2]>, bool), Findings>,
}

struct Findings {
    verdict: Vec<Message>,
    notices: Vec<Notice>,
}

impl Findings {
    fn of(run: &Run, pair: Option<[usize; 2]>, is_running: bool) -> Self {
        let verdicts = Verdicts::with_pair(run, pair);
        let verdict = match pair {
            Some([a, b]) => verdicts.sentence(a, b, &text::letter).into_iter().collect(),
            None => verdicts.sentences(&text::letter),
        };
        let about_results = if is_running {
            Vec::new()
        } else {
            notices::about_results(run)
        };
        Self {
            verdict,
            notices: [about_results, run.header.notices()].concat(),
        }
    }
}

/// It says why the table is not the usual one, so it must be in sight from the start.
fn explains_table(notice: &Notice) -> bool {
    notice.explains_split() || (notice.code == Code::Imbalance && !notice.undermines_verdict)
}

impl Results {
    pub fn prepare(&mut self, state: &mut State) {
        let session = &state.session;
        let (pair, is_running) = (
            session.marked_pair(),
            session.is_running() && !session.run.is_whole(),
        );
        self.findings.refresh(
            (pair, is_running),
            session.results_version(),
            &mut state.effects,
            || {
                let run = session.run.clone();
                move |_: Stop| Ok(Findings::of(&run, pair, is_running))
            },
        );
    }

    pub fn wanted_height(&self, state: &State, area: Rect) -> usize {
        let notes = self
            .notes(&state.session, width(area).saturating_sub(4))
            .len();
        2 + state.session.model_count()
            + notes.clamp(RESERVED_LINES, RESERVED_LINES + height(area) / 6)
    }

    /// A failure comes first, whichever model is selected, since it needs the user most. A notice
    /// that may overturn the verdict comes before it.
    fn notes(&self, session: &Session, room: usize) -> Vec<Line<'static>> {
        let run = &session.run;
        let note = |model: usize| {
            Some(format!(
                "{} {}",
                text::letter(model),
                table::note(run, model)?
            ))
        };
        let troubled = [session.selected]
            .into_iter()
            .chain(run.models())
            .find(|&model| run.failure(model).is_some());
        let mut notes: Vec<(String, Style)> = troubled
            .and_then(note)
            .map(|note| (note, theme::BAD.style()))
            .into_iter()
            .collect();
        notes.extend(phases(session).map(|phases| (phases.to_string(), theme::ACCENT.style())));
        let findings = self.findings.value();
        let warnings = |undermining: bool| {
            (findings.iter().flat_map(|findings| &findings.notices))
                .filter(move |notice| {
                    notice.undermines_verdict == undermining && !explains_table(notice)
                })
                .map(|notice| (format!("! {}", notice.message), theme::WARNING.style()))
        };
        notes.extend(warnings(true));
        let reasons = (findings.iter().flat_map(|findings| &findings.notices))
            .filter(|notice| explains_table(notice));
        notes.extend(
            reasons.map(|notice| (format!("! {}", notice.message), theme::WARNING.style())),
        );
        match findings.map_or(&[][..], |findings| &findings.verdict) {
            _ if session.marked.len() == 1 => {
                notes.push((message!("results-mark").to_string(), theme::ACCENT.style()))
            }
            [] if session.is_running() => notes.push((
                message!("results-waiting").to_string(),
                theme::MUTED.style(),
            )),
            verdict => notes.extend(
                verdict
                    .iter()
                    .map(|sentence| (sentence.to_string(), Style::new())),
            ),
        }
        notes.extend(
            note(session.selected)
                .filter(|_| troubled != Some(session.selected))
                .map(|note| (note, theme::MUTED.style())),
        );
        notes
            .extend(table::decision_note(run).map(|note| (note.to_string(), theme::MUTED.style())));
        notes.extend(warnings(false));
        notes
            .iter()
            .flat_map(|(sentence, style)| wrapped(sentence, *style, room))
            .collect()
    }

    /// With `shows_needs`, the columns say what each model needs, in place of its scores.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        state: &State,
        [shows_weights, shows_needs]: [bool; 2],
    ) {
        let title = match shows_needs {
            true => message!("results-needs-title").to_string(),
            false => message!("results-title").to_string(),
        };
        let session = &state.session;
        let inside = canvas.pane(area, 0, theme::title(&title, ""));
        let notes = self.notes(session, width(inside));
        let least_for_notes = notes
            .len()
            .min(height(inside) / if state.is_maximised { 2 } else { 3 });
        let (rows, below) = cut_bottom(
            inside,
            height(inside)
                .saturating_sub(session.model_count())
                .max(least_for_notes),
        );
        let columns = table::columns(&session.run);
        let needs =
            shows_needs.then(|| learning::columns(session.run.learners().map(|(_, own)| own)));
        let headings: Vec<String> = match &needs {
            Some(needs) => need_headings(needs, width(rows)),
            None => columns.iter().map(|column| column.heading()).collect(),
        };
        let headings: Vec<&str> = [title.as_str()]
            .into_iter()
            .chain(headings.iter().map(String::as_str))
            .collect();
        let listing = Listing {
            headings: &headings,
            numeric: 1..headings.len(),
            count: session.model_count(),
            selected: session.selected,
            shows_selection: true,
            click: Action::Model,
        };
        listing.draw_named(
            canvas,
            rows,
            |model| match &needs {
                Some(needs) => needs_row(session, needs, model),
                None => row(session, &columns, model),
            },
            |model, room| Some(model_title_within(session, model, room)),
        );

        let hidden = notes.len().saturating_sub(height(below));
        let more = (hidden > 0 && !state.is_maximised)
            .then(|| message!("results-more", lines = counted("lines", hidden)).to_string());
        let caption: Vec<String> = [listing.extent(rows)]
            .into_iter()
            .filter(|extent| !extent.is_empty())
            .map(|extent| format!("{extent} ↑↓"))
            .chain(more)
            .collect();
        let unseen_warnings = (notes.iter().skip(height(below)))
            .filter(|line| line.to_string().starts_with("! "))
            .count();
        let mut caption = Line::from(theme::muted(caption.join(" · ")));
        if unseen_warnings > 0 && !state.is_maximised {
            caption.push_span(theme::WARNING.paint(message!(
                "results-with",
                warnings = counted("warnings", unseen_warnings)
            )));
        }
        if let Some(learning) = session.run.learning(session.selected) {
            let gap = if caption.width() > 0 { " · " } else { "" };
            let model = session.selected;
            let label = [
                theme::muted(gap),
                theme::model(model).bold(text::letter(model)),
                theme::muted(format!(" {}", learning::sentence(learning))),
            ];
            caption.extend(label);
        }
        if !shows_weights {
            let gap = if caption.width() > 0 { " · " } else { "" };
            let sign = theme::muted(format!("{gap}{}", message!("results-weights")));
            if caption.width() + sign.width() <= width(inside) {
                caption.push_span(sign);
            }
        }
        canvas.caption(area, caption);
        canvas.lines(below, notes);
    }
}

/// What each running model is doing, unless all are simply learning their weights.
fn phases(session: &Session) -> Option<Message> {
    const MAX_NAMED: usize = 6;
    let running = (session.run.models()).filter_map(|model| Some((model, session.phase(model)?)));
    let running: Vec<_> = running.take(MAX_NAMED).collect();
    let named = |&(model, phase): &(usize, PhaseKind)| {
        message!(
            "model-phase",
            model = text::letter(model),
            phase = phase.name()
        )
    };
    (running.iter().any(|(_, phase)| !phase.is_default()))
        .then(|| joined(running.iter().map(named), " · "))
}

/// They are cut short where the columns would not fit, since a dropped column would hide a need.
fn need_headings(needs: &[Need], room: usize) -> Vec<String> {
    let for_names = 2 + room / 3;
    let headings = Vec::from_iter(
        needs
            .iter()
            .map(|&need| learning::names(need)[1].to_string()),
    );
    let cut = |most: usize| Vec::from_iter(headings.iter().map(|own| text::truncate(own, most)));
    let fits = |cut: &Vec<String>| {
        for_names + cut.iter().map(|own| own.width() + 2).sum::<usize>() <= room
    };
    (4..=12).rev().map(cut).find(fits).unwrap_or_else(|| cut(3))
}

fn needs_row(session: &Session, needs: &[Need], model: usize) -> Vec<Line<'static>> {
    let learning = session.run.learning(model);
    let cell = |&need: &Need| learning.map_or("?".to_string(), |own| learning::cell(own, need));
    let cells = needs
        .iter()
        .map(cell)
        .map(|own| Line::from(theme::plain(own)));
    std::iter::once(model_title(session, model))
        .chain(cells)
        .collect()
}

fn row(session: &Session, columns: &[Column], model: usize) -> Vec<Line<'static>> {
    let (run, name) = (&session.run, model_title(session, model));
    if let Some(fit) = run.failure(model) {
        return vec![name, theme::BAD.bold(fit.status.label()).into()];
    }
    let has_results = run.finished(model).next().is_some();
    let (curves, is_growing) = session.curves(model);
    let so_far = |metric, measure, side| {
        let tip = curves::mean(&curves, is_growing, measure, side, Along::Progress).pop();
        tip.map(|tip| table::figure(metric, tip.mean))
            .unwrap_or_default()
    };
    let cell = |column: &Column| match *column {
        _ if has_results => theme::plain(column.cell(run, model)),
        Column::Test(metric, true) if metric == run.curve_metric() => theme::muted(format!(
            "{}{:8}",
            so_far(metric, Measure::Score, Side::Test),
            ""
        )),
        Column::Test(Metric::LogLoss, _) => {
            theme::muted(so_far(Metric::LogLoss, Measure::Loss, Side::Test))
        }
        Column::Train if run.ranking() == run.curve_metric() => {
            theme::muted(so_far(run.ranking(), Measure::Score, Side::Train))
        }
        _ => theme::muted(""),
    };
    [name]
        .into_iter()
        .chain(columns.iter().map(cell).map(Line::from))
        .collect()
}
