//! The experiment file on disk: watching it, saving it, and handing it to an editor.

use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::SystemTime;

use crate::config::{self, Draft};
use crate::error::{Error, Result, fail};
use crate::system::files;
use crate::tui::state::{State, Update};
use crate::words::{Message, message};

type Stamp = Option<(SystemTime, u64)>;

/// Polls instead of subscribing, since a cluster's network folders send no events, and a path
/// stays the same when an editor saves by renaming.
pub struct Watch {
    path: PathBuf,
    reported: Stamp,
    last_seen: Stamp,
}

fn stamp(path: &Path) -> Stamp {
    let about = path.metadata().ok()?;
    Some((about.modified().ok()?, about.len()))
}

impl Watch {
    pub fn new(path: PathBuf) -> Self {
        let now = stamp(&path);
        Self {
            path,
            reported: now,
            last_seen: now,
        }
    }

    /// Reports a change once it has held for two calls, so that a half-written file is passed over.
    pub fn poll(&mut self) -> Option<Update> {
        let now = stamp(&self.path);
        let is_steady = std::mem::replace(&mut self.last_seen, now) == now;
        (is_steady && std::mem::replace(&mut self.reported, now) != now)
            .then(|| Update::FileChanged(Draft::read(&self.path)))
    }
}

pub fn save(path: PathBuf, text: String, replaces: Option<String>) -> Update {
    let written = match (replaces, Draft::read(&path)) {
        (Some(known), Ok(found)) if known != found => return Update::FileChanged(Ok(found)),
        (Some(_), _) => files::replace(&path, text.as_bytes()),
        (None, _) if path.exists() => Err(Error::new(message!("name-taken", path))),
        (None, _) => config::create_file(&path, &text),
    };
    Update::Saved(written.map(|()| (path, text)))
}

pub fn editor_command() -> Option<String> {
    ["VISUAL", "EDITOR"]
        .into_iter()
        .filter_map(|name| std::env::var(name).ok())
        .find(|command| !command.trim().is_empty())
}

/// A program and its arguments. Where backslashes separate folders, they escape nothing.
fn words_of(command: &str, separator: char) -> Vec<String> {
    match separator {
        _ if Path::new(command).is_file() => Ok(vec![command.to_string()]),
        '\\' => shell_words::split(&command.replace('\\', r"\\")),
        _ => shell_words::split(command),
    }
    .unwrap_or_default()
}

pub fn start_editor(path: &Path) -> Result<Child> {
    let command = editor_command().unwrap_or_default();
    let words = words_of(&command, std::path::MAIN_SEPARATOR);
    let Some((program, arguments)) = words.split_first() else {
        fail!("editor-unreadable", command);
    };
    // The leading `./` keeps a file called `-x.yaml` from being read as a flag.
    let started = Command::new(program)
        .args(arguments)
        .arg(Path::new(".").join(path))
        .spawn();
    started.map_err(|cause| {
        Error::new(message!(
            "editor-cannot-start",
            command,
            cause = cause.to_string()
        ))
    })
}

/// Keeps the text and the drawn points that were never saved beside the saved runs, and says where.
/// What cannot be kept is printed.
pub fn rescue(state: &State) -> Vec<Message> {
    let keep = |stem: &str, ending: &str, text: &str| -> Result<PathBuf> {
        let folder = state.environment.store.clone()?.with_file_name("unsaved");
        let moment = jiff::ZonedDateTime::now().strftime("%Y%m%d-%H%M%S-%3f");
        let path = folder.join(format!("{stem}-{moment}.{ending}"));
        files::create_folder(&folder)?;
        files::create(&path, text.as_bytes()).map(|()| path)
    };
    let printed = |heading: Message, text: &str| {
        Vec::from_iter(
            [heading]
                .into_iter()
                .chain(text.lines().map(Message::verbatim)),
        )
    };
    let mut messages = Vec::new();
    if state.document.has_unsaved_work() {
        let draft = state.document.draft();
        messages.extend(match keep(&draft.stem(), "yaml", &draft.text) {
            Ok(path) => vec![message!("text-rescued", path)],
            Err(error) => printed(message!("text-not-rescued", error), &draft.text),
        });
    }
    if state.sketch.is_unsaved() {
        let text = state.sketch.to_csv();
        messages.extend(match keep("drawing", "csv", &text) {
            Ok(path) => vec![message!("points-rescued", path)],
            Err(error) => printed(message!("points-not-rescued", error), &text),
        });
    }
    messages
}

#[cfg(test)]
mod tests {
    use super::words_of;

    #[test]
    fn an_editors_path_keeps_its_backslashes_on_windows() {
        assert_eq!(
            words_of(r"C:\tools\edit.exe -w", '\\'),
            [r"C:\tools\edit.exe", "-w"]
        );
        assert_eq!(
            words_of(r#""\\lab\My Tools\e.exe" -w"#, '\\'),
            [r"\\lab\My Tools\e.exe", "-w"]
        );
        assert_eq!(words_of(r"my\ editor -w", '/'), ["my editor", "-w"]);
    }
}
