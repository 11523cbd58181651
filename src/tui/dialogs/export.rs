//! Writing the run as a report, or the selected model as a file.

use ratatui::layout::Rect;

use super::{NewName, field, path_of, window};
use crate::error::{Result, fail};
use crate::report::{Report, export, model_file};
use crate::tui::app::{Desk, Phase, Session};
use crate::tui::canvas::{Canvas, rows};
use crate::tui::keys::Action;
use crate::tui::theme;
use crate::{engine, text};

pub struct Export {
    /// The report's folder, and the model's file.
    pub names: [NewName; 2],
    pub chosen: usize,
}

fn as_file_name(name: &str) -> String {
    let words = name
        .split(|own: char| !own.is_alphanumeric())
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

impl Export {
    pub fn new(desk: &Desk) -> Self {
        let session = &desk.session;
        let stem = match session.phase {
            Phase::Reopened => as_file_name(&session.run.header.name),
            _ => desk.document.saved.stem(),
        };
        let model = as_file_name(session.run.name(session.selected));
        Self {
            names: [
                NewName::new(format!("{stem}-report"), ""),
                NewName::new(format!("{stem}-{model}"), ".safetensors"),
            ],
            chosen: 0,
        }
    }

    pub fn field(&mut self) -> &mut String {
        &mut self.names[self.chosen].text
    }

    pub fn accept(&self, desk: &mut Desk) -> Result<()> {
        let (path, session) = (path_of(&self.names[self.chosen].text, desk)?, &desk.session);
        let (run, model, experiment) = (
            session.run.clone(),
            session.selected,
            session.experiment.clone(),
        );
        if self.chosen == 0 {
            if run.fits.is_empty() {
                fail!("no fit has finished yet, so there is nothing to report");
            }
            desk.say("Writing the report…");
            desk.chore(move || {
                let part = if run.is_whole() {
                    String::new()
                } else {
                    format!(
                        ", with {} of {}",
                        run.fits.len(),
                        text::plural(run.planned(), "fit")
                    )
                };
                export::save_and_write(&path, &Report::new(run), experiment.as_deref().ok())?;
                Ok(format!("The report is in {}{part}", path.display()))
            });
            return Ok(());
        }
        let experiment = experiment?;
        desk.say(format!("Training {} on all rows…", run.name(model)));
        desk.chore(move || {
            if path.exists() {
                fail!("{} already exists; choose another name", path.display());
            }
            model_file::check_destination(&path)?;
            model_file::save(&engine::train_on_all_rows(&experiment, model)?, &path)?;
            Ok(format!(
                "Saved {} as {}; use it with `hebblab predict`",
                run.name(model),
                path.display()
            ))
        });
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        let inside = window(canvas, area, theme::title("Export", ""), [68, 5]);
        let titles = [
            theme::title("Report", "a folder of tables, predictions and figures"),
            theme::title(
                "Model",
                format!(
                    "{}, trained again on all rows",
                    session.run.name(session.selected)
                ),
            ),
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
