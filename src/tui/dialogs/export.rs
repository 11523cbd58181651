//! Writing the run as a report, the selected model as a file, or a pane as a picture.

use std::path::Path;
use std::sync::Arc;

use ratatui::layout::Rect;

use super::{NewName, field, path_of, window};
use crate::config::Experiment;
use crate::engine::{self, Watch};
use crate::error::{Result, fail};
use crate::report::study::StudyRun;
use crate::report::{Report, Run};
use crate::store::writer::Writer;
use crate::store::{export, model_figures, model_file, saved_run, saved_study};
use crate::tui::canvas::{Canvas, rows};
use crate::tui::keys::Action;
use crate::tui::picture::Picture;
use crate::tui::state::{RunState, State};
use crate::tui::theme;
use crate::words::{Language, Message, counted, joined, message};

pub struct Export {
    /// The report's folder, the model's file and the picture's.
    pub names: [NewName; 3],
    pub chosen: usize,
}

fn as_file_name(name: &str) -> String {
    let words = name
        .split(|own: char| !own.is_alphanumeric())
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

/// In a study, with the data set that is open.
fn model_name(state: &State) -> String {
    let (run, model) = (&state.session.run, state.session.selected);
    match state.study {
        Some(_) => format!("{} · {}", run.header.name, run.name(model)),
        None => run.name(model).to_string(),
    }
}

/// The status line is short, so it starts with any edited files that were set aside.
fn write_in(path: &Path, export: impl FnOnce(&mut Writer) -> Result<Message>) -> Result<Message> {
    let mut out = Writer::new(path);
    let written = out.export(export)?;
    Ok(joined(out.note().into_iter().chain([written]), " "))
}

fn write_study(out: &mut Writer, study: &StudyRun, watch: Watch) -> Result<Message> {
    let path = out.folder.clone();
    saved_study::export(out, study, watch)?;
    let (ended, data_sets) = (study.ended(), counted("data-sets", study.parts.len()));
    Ok(match study.is_whole() {
        true => message!("report-written", path),
        false => message!("partial-study-written", path, ended, data_sets),
    })
}

fn write_report(
    out: &mut Writer,
    run: Run,
    experiment: Result<Arc<Experiment>>,
    watch: Watch,
) -> Result<Message> {
    let path = out.folder.clone();
    let language = Language::of_files();
    let report = language.speak(|| Report::new(run));
    let (run, data) = (
        &report.run,
        experiment.as_ref().map(|experiment| &*experiment.data),
    );
    language.speak(|| export::write_results(out, &report, data.ok()))?;
    let written = match run.is_whole() {
        true => message!("report-written", path),
        false => message!(
            "partial-report-written",
            path,
            ended = run.fits.len(),
            fits = counted("fits", run.planned())
        ),
    };
    let mut models = model_figures::Models::new();
    let trained = experiment.and_then(|experiment| {
        model_figures::complete(&mut models, run, &experiment, watch).map(|()| experiment)
    });
    match trained {
        Ok(experiment) => language
            .speak(|| model_figures::write(out, run, &experiment, &models))
            .map(|()| written),
        Err(cause) => Ok(message!("report-lacks-figures", written, cause)),
    }
}

impl Export {
    pub fn new(state: &State) -> Self {
        let session = &state.session;
        let stem = match session.state {
            RunState::Reopened => as_file_name(
                state
                    .study
                    .as_ref()
                    .map_or(&session.run.header.name, |study| &study.run.header.name),
            ),
            _ => state.document.saved.stem(),
        };
        let model = as_file_name(&model_name(state));
        Self {
            names: [
                NewName::new(format!("{stem}-report"), ""),
                NewName::new(format!("{stem}-{model}"), ".safetensors"),
                NewName::new(
                    format!("{stem}-{}", as_file_name(&state.tab.name().to_string())),
                    ".svg",
                ),
            ],
            chosen: 0,
        }
    }

    pub fn field(&mut self) -> &mut String {
        &mut self.names[self.chosen].text
    }

    pub fn accept(&self, state: &mut State) -> Result<()> {
        let (path, session) = (
            path_of(&self.names[self.chosen].text, state)?,
            &state.session,
        );
        if self.chosen == 2 {
            Picture::check_name(&path)?;
            state.picture = Some(path);
            return Ok(());
        }
        let (run, model, experiment) = (
            Run {
                step: state.place_in_lesson().map(|(_, step)| step),
                ..session.run.clone()
            },
            session.selected,
            session.experiment.clone(),
        );
        let progress = crate::system::progress::Progress::default();
        if self.chosen == 0 {
            let study = state.study.as_ref().map(|study| study.run.clone());
            if study.as_ref().map_or(run.fits.len(), StudyRun::fits) == 0 {
                fail!("nothing-to-report");
            }
            state.say(message!("writing-report"));
            state.export = Some(progress.clone());
            state.start_job(move || {
                let watch = |share| progress.watch(share);
                progress.track(|| match study {
                    Some(study) => {
                        saved_study::save(&path, &study)?;
                        write_in(&path, |out| write_study(out, &study, &watch))
                    }
                    None => {
                        saved_run::save(&path, &run)?;
                        write_in(&path, |out| write_report(out, run, experiment, &watch))
                    }
                })
            });
            return Ok(());
        }
        let experiment = experiment?;
        state.say(message!("training-on-all-rows", name = run.name(model)));
        state.export = Some(progress.clone());
        state.start_job(move || {
            if path.exists() {
                fail!("name-taken", path);
            }
            model_file::check_destination(&path)?;
            model_file::save(
                &engine::train_on_all_rows(&experiment, model, &|share| progress.watch(share))?,
                &path,
            )?;
            Ok(message!("model-exported", name = run.name(model), path))
        });
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, state: &State) {
        let inside = window(
            canvas,
            area,
            theme::title(message!("export-title"), ""),
            [68, 8],
        );
        let titles = [
            theme::title(message!("export-report"), message!("export-report-about")),
            theme::title(
                message!("export-model"),
                message!("export-model-about", name = model_name(state)),
            ),
            theme::title(message!("export-picture"), message!("export-picture-about")),
        ];
        for (i, title) in titles.into_iter().enumerate() {
            canvas.on_click(rows(inside, 3 * i, 2), Action::Pick(i));
            canvas.line(inside, 3 * i, title);
            field(
                canvas,
                rows(inside, 3 * i + 1, 1),
                &self.names[i].text,
                i == self.chosen,
            );
        }
    }
}
