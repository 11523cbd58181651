//! Points that the user draws, and how they become the experiment's data.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Effect, Prompt, State, Update};
use crate::config::{Draft, edit, quote};
use crate::data::format;
use crate::error::{Result, fail};
use crate::system::files;
use crate::words::message;

/// Five folds need this many rows of a class.
const MIN_PER_CLASS: usize = 5;

/// Each point's class, by its place in thousandths from -1 to 1.
type Points = BTreeMap<[i32; 2], usize>;

#[derive(Default)]
pub struct Sketch {
    pub points: Points,
    /// The points before the sheet was last cleared.
    cleared: Points,
    pub file: Option<SketchFile>,
}

/// The file that the points were saved in. Saving again replaces it only if it still holds `text`.
#[derive(Clone)]
pub struct SketchFile {
    pub path: PathBuf,
    text: String,
}

impl Sketch {
    pub const CLASSES: [char; 4] = ['a', 'b', 'c', 'd'];

    pub fn sizes(&self) -> [usize; 4] {
        std::array::from_fn(|class| self.points.values().filter(|&&own| own == class).count())
    }

    pub fn check(&self) -> Result<()> {
        let used = self.sizes().into_iter().filter(|&size| size > 0);
        if used.clone().count() < 2 || used.min() < Some(MIN_PER_CLASS) {
            fail!("drawing-too-small", least = MIN_PER_CLASS);
        }
        Ok(())
    }

    /// Clears the sheet, or brings the points back to an empty one.
    pub fn clear(&mut self) {
        match self.points.is_empty() {
            true => self.points = std::mem::take(&mut self.cleared),
            false => self.cleared = std::mem::take(&mut self.points),
        }
    }

    pub fn is_unsaved(&self) -> bool {
        !self.points.is_empty()
            && self
                .file
                .as_ref()
                .is_none_or(|file| file.text != self.to_csv())
    }

    /// `None` unless saving the points would write the same file again.
    fn read(path: PathBuf) -> Option<Self> {
        let text = Draft::read(&path).ok()?;
        let place = |cell: &str| {
            let place = cell
                .parse::<f64>()
                .ok()
                .filter(|place| place.abs() <= 1.0)?;
            Some((place * 1e3).round() as i32)
        };
        let point = |line: &str| {
            let [x, y, class] = Vec::from_iter(line.split(','))[..] else {
                return None;
            };
            let class = (Self::CLASSES.iter()).position(|&own| class.starts_with(own))?;
            Some(([place(x)?, place(y)?], class))
        };
        let sketch = Self {
            points: text.lines().skip(1).map(point).collect::<Option<_>>()?,
            cleared: Points::new(),
            file: Some(SketchFile { path, text }),
        };
        (!sketch.points.is_empty() && !sketch.is_unsaved()).then_some(sketch)
    }

    pub fn to_csv(&self) -> String {
        let row = |(&[x, y], &class): (&[i32; 2], &usize)| {
            format!(
                "{},{},{}\n",
                f64::from(x) / 1e3,
                f64::from(y) / 1e3,
                Self::CLASSES[class]
            )
        };
        format!(
            "x1,x2,class\n{}",
            String::from_iter(self.points.iter().map(row))
        )
    }
}

impl State {
    /// Where the experiment's own paths start.
    pub fn data_folder(&self) -> &Path {
        (self.document.saved.path.as_deref().and_then(Path::parent))
            .unwrap_or(&self.environment.folder)
    }

    /// Opens the sheet, with the experiment's data on it if that is a saved drawing.
    pub fn open_sketch(&mut self) {
        self.prompt = Some(Prompt::Drawing);
        let (draft, folder) = (self.document.draft(), self.data_folder().to_path_buf());
        let read = move || {
            let path = format::locate(&draft.data_spec().ok()?.source, &folder);
            path.is_file().then(|| Sketch::read(path))?
        };
        self.effects.push(Effect::Work(Box::new(move || {
            read().map_or(Update::Wake, Update::SketchRead)
        })));
    }

    pub fn save_sketch(&mut self, path: PathBuf) {
        let text = self.sketch.to_csv();
        let before = self.sketch.file.clone().filter(|file| file.path == path);
        let write = move || {
            let is_unchanged = |file: SketchFile| Draft::read(&path) == Ok(file.text);
            if path.exists() && !before.is_some_and(is_unchanged) {
                fail!("name-taken", path);
            }
            files::replace(&path, text.as_bytes()).map(|()| SketchFile { path, text })
        };
        self.effects
            .push(Effect::Work(Box::new(move || Update::Drawn(write()))));
    }

    pub fn learn_sketch(&mut self, saved: Result<SketchFile>) {
        let changed = saved.and_then(|file| {
            let path = self.sketch.file.insert(file).path.clone();
            let source = path.strip_prefix(self.data_folder()).unwrap_or(&path);
            let setting = format!("data={{source: {}}}", quote(&source.to_string_lossy()));
            self.document.change(|text| edit::assign(text, &setting))?;
            Ok(path)
        });
        match changed {
            Ok(path) => {
                self.say(message!("file-saved", label = path));
                self.rerun();
            }
            Err(error) => self.complain(error),
        }
    }
}
