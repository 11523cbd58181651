//! This and earlier runs, and how each differs from the one on screen.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::View;
use super::saved_studies::SavedStudy;
use super::shared::or_explain;
use crate::error::{Error, Result};
use crate::report::table::headings;
use crate::store::history::{self, About, Entry, Kind};
use crate::store::{differences, saved_study};
use crate::text;
use crate::tui::canvas::{Canvas, cut_bottom, height, width, wrapped};
use crate::tui::keys::{self, Action};
use crate::tui::state::Question;
use crate::tui::state::State;
use crate::tui::state::derived::{Derived, Stop, Version};
use crate::tui::state::loading::Load;
use crate::tui::theme;
use crate::tui::widgets::listing::Listing;
use crate::words::{Message, counted, joined, message};

#[derive(Default)]
pub struct Runs {
    selected: usize,
    /// After this many jobs, beside the run with this number.
    listed: Derived<[u64; 2], Vec<Listed>>,
}

#[derive(Clone)]
struct Listed {
    entry: Arc<Entry>,
    study: Option<Arc<Result<SavedStudy>>>,
    differences: Vec<Message>,
}

fn started(about: &About) -> String {
    let moment = jiff::Timestamp::from_second(about.header.started).unwrap_or_default();
    moment
        .to_zoned_datetime(jiff::tz::TimeZone::system())
        .strftime(&message!("runs-time-format").to_string())
        .to_string()
}

impl Listed {
    fn about(&self) -> Result<&About, &Error> {
        match self.study.as_deref() {
            Some(study) => study.as_ref().map(|study| &study.about),
            None => self.entry.about.as_ref(),
        }
    }

    fn study(&self) -> Option<&SavedStudy> {
        self.study.as_deref()?.as_ref().ok()
    }

    fn is_current(&self, state: &State) -> bool {
        let shown = state
            .study
            .as_ref()
            .map_or(&state.session.folder, |study| &study.folder);
        shown.as_ref() == Some(&self.entry.folder)
    }

    fn is_trial(&self) -> bool {
        Kind::of(&self.entry.folder) == Kind::Trial
    }

    fn is_overlaid(&self, state: &State) -> bool {
        state
            .ghost
            .as_ref()
            .is_some_and(|ghost| ghost.chosen_from.as_ref() == Some(&self.entry.folder))
    }

    fn cells(&self, state: &State) -> Vec<Line<'static>> {
        let about = match self.about() {
            Ok(about) => about,
            Err(_) => {
                return vec![
                    theme::BAD.paint(message!("runs-damaged")).into(),
                    theme::muted(crate::system::files::name_of(&self.entry.folder)).into(),
                ];
            }
        };
        let name = [theme::plain(text::truncate(&about.header.title(), 28))]
            .into_iter()
            .chain(self.is_trial().then(|| theme::muted(" ~")))
            .chain(self.is_overlaid(state).then(|| theme::ACCENT.bold(" ◆")));
        let planned = about.header.models.len() * about.header.splits;
        let fits = match self.study().map(|study| study.ended) {
            Some([ended, all]) if ended < all => theme::WARNING.paint(format!("{}/…", about.fits)),
            None if about.fits < planned => {
                theme::WARNING.paint(format!("{}/{planned}", about.fits))
            }
            _ => theme::muted(text::count(about.fits)),
        };
        let shown = state
            .study
            .as_ref()
            .map_or(&state.session.run.header.name, |study| {
                &study.run.header.name
            });
        let leader = about.leader.as_ref().map(|(name, score)| match self.study {
            Some(_) => format!("#{score:.2} {}", text::truncate(name, 14)),
            None => format!("{score:.3} {}", text::truncate(name, 14)),
        });
        let differences = match &self.differences[..] {
            _ if self.is_current(state) => theme::ACCENT.bold(message!("runs-on-screen")),
            [] => theme::muted(message!("runs-no-difference")),
            _ if about.header.name != *shown => theme::muted(message!("runs-other-experiment")),
            all => theme::plain(joined(all.to_vec(), "; ")),
        };
        vec![
            Line::from_iter(name),
            theme::muted(started(about)).into(),
            fits.into(),
            theme::plain(leader.unwrap_or_default()).into(),
            differences.into(),
        ]
    }

    fn details(&self, room: usize) -> Vec<Line<'static>> {
        let mut sentences = vec![(
            self.entry.folder.display().to_string(),
            theme::MUTED.style(),
        )];
        match self.about() {
            Err(error) => sentences.push((format!("! {error}"), theme::BAD.style())),
            Ok(About { header, .. }) => {
                let (seed, version) = (header.seed.to_string(), &header.version);
                let facts = match self.study() {
                    Some(study) => {
                        message!("runs-study-facts", study = study.headline, seed, version)
                    }
                    None => message!(
                        "runs-facts",
                        data = header.data.headline(),
                        scheme = header.scheme(),
                        seed,
                        version
                    ),
                };
                sentences.push((facts.into(), theme::MUTED.style()));
                if self.is_trial() {
                    let about = message!("runs-trial", most = history::MAX_TRIALS);
                    sentences.push((about.into(), theme::MUTED.style()));
                }
                sentences.extend(
                    self.differences
                        .iter()
                        .map(|difference| (format!("• {difference}"), Style::new())),
                );
            }
        }
        sentences.rotate_left(1);
        sentences
            .iter()
            .flat_map(|(sentence, style)| wrapped(sentence, *style, room))
            .collect()
    }
}

fn version(state: &State) -> Version {
    (state.study.as_ref()).map_or(state.session.results_version(), |study| study.version())
}

impl View for Runs {
    fn panes(&self) -> usize {
        2
    }

    fn act(&mut self, state: &mut State, action: Action) -> bool {
        let Some((count, run)) = self
            .listed
            .value()
            .and_then(|all| Some((all.len(), all.get(self.selected)?)))
        else {
            return false;
        };
        let folder = run.entry.folder.clone();
        match action {
            Action::Move(_, by) => self.selected = keys::step(self.selected, by, count),
            Action::Pick(place) => self.selected = place,
            Action::Enter if run.is_current(state) => state.show(state.home()),
            Action::Enter => state.load(Load::Reopen(folder)),
            Action::Mark if run.is_overlaid(state) => state.ghost = None,
            Action::Mark => state.load(Load::Overlay(folder)),
            Action::Delete if run.is_current(state) && version(state).is_live => {
                state.say(message!("run-still-going"))
            }
            Action::Delete => state.ask(Question::Delete(
                folder,
                run.about()
                    .map_or(message!("runs-this-damaged"), |about| {
                        message!(
                            "runs-name-and-time",
                            name = about.header.title(),
                            time = started(about)
                        )
                    })
                    .to_string(),
            )),
            _ => return false,
        }
        true
    }

    fn prepare(&mut self, state: &mut State, _: Rect) {
        let known = self.listed.value().cloned().unwrap_or_default();
        self.listed.refresh(
            [state.jobs_done, state.session.number],
            version(state),
            &mut state.effects,
            || {
                let of_study = state.study.as_ref().and_then(|study| study.run.as_header());
                let current = of_study.map_or(state.session.run.header.clone(), Arc::new);
                let store = state.environment.store.clone();
                move |_: Stop| {
                    let compared = |entry: Arc<Entry>| {
                        let study = match known.iter().find(|own| Arc::ptr_eq(&own.entry, &entry)) {
                            Some(unchanged) => unchanged.study.clone(),
                            None => saved_study::is_study(&entry.folder)
                                .then(|| Arc::new(SavedStudy::read(&entry.folder))),
                        };
                        let mut listed = Listed {
                            entry,
                            study,
                            differences: Vec::new(),
                        };
                        let differences = listed
                            .about()
                            .map(|about| differences::listed(&current, &about.header));
                        listed.differences = differences.unwrap_or_default();
                        listed
                    };
                    let entries = Vec::from_iter(known.iter().map(|own| own.entry.clone()));
                    Ok(history::list(&store?, &entries)
                        .into_iter()
                        .map(compared)
                        .collect())
                }
            },
        );
        self.selected = keys::step(self.selected, 0, self.listed.value().map_or(0, Vec::len));
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, state: &State) {
        let (top, bottom) = cut_bottom(area, height(area) / 3);
        let [table, details] = state.arrange(area, [top, bottom]);
        let inside = canvas.pane(table, 0, theme::title(message!("runs-title"), ""));
        let about = canvas.pane(
            details,
            1,
            theme::title(message!("runs-details"), message!("runs-details-about")),
        );
        let Some(all) = or_explain(canvas, inside, self.listed.latest()) else {
            return;
        };
        let Some(selected) = all.get(self.selected) else {
            return canvas.explain(inside, &message!("runs-none-yet").to_string());
        };
        let headings = headings([
            "runs-title",
            "runs-started",
            "runs-fits",
            "runs-best",
            "runs-differs-in",
        ]);
        let listing = Listing {
            headings: &headings.each_ref().map(String::as_str),
            numeric: 2..3,
            count: all.len(),
            selected: self.selected,
            shows_selection: true,
            click: Action::Pick,
        };
        listing.draw(canvas, inside, |i| all[i].cells(state));
        let size = text::bytes(all.iter().map(|run| run.entry.bytes).sum());
        canvas.caption(
            table,
            theme::muted(message!(
                "runs-kept",
                runs = counted("runs", all.len()),
                size,
                most = history::MAX_RUNS,
                room = text::bytes(history::MAX_BYTES)
            )),
        );
        canvas.lines(about, selected.details(width(about)));
    }
}
