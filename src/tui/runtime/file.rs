//! The experiment file on disk: watching it, saving it, and handing it to an editor.

use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::SystemTime;

use crate::config::{self, Draft};
use crate::error::{Error, Result, fail};
use crate::files;
use crate::tui::app::Message;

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
    pub fn poll(&mut self) -> Option<Message> {
        let now = stamp(&self.path);
        let is_steady = std::mem::replace(&mut self.last_seen, now) == now;
        (is_steady && std::mem::replace(&mut self.reported, now) != now)
            .then(|| Message::FileChanged(Draft::read(&self.path)))
    }
}

pub fn save(path: PathBuf, text: String, replaces: Option<String>) -> Message {
    let written = match (replaces, Draft::read(&path)) {
        (Some(known), Ok(found)) if known != found => return Message::FileChanged(Ok(found)),
        (Some(_), _) => files::replace(&path, text.as_bytes()),
        (None, _) if path.exists() => Err(Error::new(format!(
            "{} already exists; choose another name",
            path.display()
        ))),
        (None, _) => config::create_file(&path, &text),
    };
    Message::Saved(written.map(|()| (path, text)))
}

pub fn editor_command() -> Option<String> {
    ["VISUAL", "EDITOR"]
        .into_iter()
        .filter_map(|name| std::env::var(name).ok())
        .find(|command| !command.trim().is_empty())
}

pub fn start_editor(path: &Path) -> Result<Child> {
    let command = editor_command().unwrap_or_default();
    let words = shell_words::split(&command).unwrap_or_default();
    let Some((program, arguments)) = words.split_first() else {
        fail!("cannot make sense of the editor `{command}`; check $VISUAL and $EDITOR");
    };
    // The leading `./` keeps a file called `-x.yaml` from being read as a flag.
    let started = Command::new(program)
        .args(arguments)
        .arg(Path::new(".").join(path))
        .spawn();
    started.map_err(|cause| {
        Error::new(format!(
            "cannot start the editor `{command}`: {cause}; check $VISUAL and $EDITOR"
        ))
    })
}

/// Keeps text that was never saved beside the saved runs, and says where.
pub fn rescue(draft: &Draft, store: &Result<PathBuf>) -> String {
    let keep = || -> Result<PathBuf> {
        let folder = store.clone()?.with_file_name("unsaved");
        let path = folder.join(format!(
            "{}-{}.yaml",
            draft.stem(),
            jiff::ZonedDateTime::now().strftime("%Y%m%d-%H%M%S-%3f")
        ));
        files::create_folder(&folder)?;
        files::create(&path, draft.text.as_bytes()).map(|()| path)
    };
    match keep() {
        Ok(path) => format!("your unsaved text is kept in {}", path.display()),
        Err(error) => format!(
            "your unsaved text could not be kept ({error}), so here it is:\n{}",
            draft.text
        ),
    }
}
