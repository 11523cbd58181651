//! Bounded reads, and writes that are atomic and on the disk when they return.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::error::{Error, Result, fail};
use crate::limits::Limit;
use crate::memory;
use crate::system::progress;
use crate::system::signals::Postponement;
use crate::words::message;

/// A read reports its progress after this many bytes.
const PIECE: usize = 8 << 20;
/// Syncs that wait together share the disk's flushes.
const SYNCING_THREADS: usize = 16;

pub fn read(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    let cannot = |cause| Error::reading(path, cause);
    let too_large = |error: Error| error.within(path);
    let file = File::open(path).map_err(cannot)?;
    let size = file.metadata().map_err(cannot)?.len() as usize;
    limit.check(size).map_err(too_large)?;
    let (mut bytes, mut more) = (Vec::new(), size + 1);
    // A pipe has no size, and may bring any amount.
    loop {
        memory::reserve(&mut bytes, more).map_err(too_large)?;
        progress::tick(bytes.len(), size)?;
        let piece = (bytes.capacity() - bytes.len()).min(PIECE);
        let read = (&file)
            .take(piece as u64)
            .read_to_end(&mut bytes)
            .map_err(cannot)?;
        limit.check(bytes.len()).map_err(too_large)?;
        if read < piece {
            progress::tick(0, 0)?;
            return Ok(bytes);
        }
        more = 1;
    }
}

/// Writes `path` whole or not at all, keeping an existing file's links and permissions.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    write_over(path, bytes, true)
}

/// Like [`replace`], but a power cut may empty the file until [`sync_all`] has been called.
pub fn replace_unsynced(path: &Path, bytes: &[u8]) -> Result<()> {
    write_over(path, bytes, false)
}

fn write_over(path: &Path, bytes: &[u8], is_synced: bool) -> Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_path_buf());
    let old = replaceable(&target).map_err(|error| error.within(message!("cannot-write", path)))?;
    let write = || {
        let _signals = Postponement::begin();
        let draft = draft_beside(&target, bytes)?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        if is_synced {
            draft.as_file().sync_all()?;
        }
        draft.persist(&target)?;
        if is_synced {
            sync_folder(folder_of(&target));
        }
        io::Result::Ok(())
    };
    write().map_err(|cause| Error::writing(path, cause))
}

/// Like [`replace`], but fails if `path` exists.
pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let _signals = Postponement::begin();
        let draft = draft_beside(path, bytes)?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(path)?;
        sync_folder(folder_of(path));
        io::Result::Ok(())
    };
    write().map_err(|cause| Error::from_cause(cause).within(message!("cannot-create", path)))
}

/// Puts a folder's files on the disk, in far less time than syncing each as it is written.
pub fn sync_all(folder: &Path) -> Result<()> {
    let paths = entries(folder)?;
    let sync = |path: &std::path::PathBuf| {
        // Windows flushes only what is open for writing.
        let file = File::options().read(true).write(cfg!(windows)).open(path);
        (file.and_then(|file| file.sync_all())).map_err(|cause| Error::writing(path, cause))
    };
    std::thread::scope(|scope| {
        let count = memory::threads_within_limit(SYNCING_THREADS);
        let shares = paths.chunks(paths.len().div_ceil(count).max(64));
        let threads = Vec::from_iter(shares.map(|share| {
            let work = move || share.iter().try_for_each(sync);
            let thread = std::thread::Builder::new().spawn_scoped(scope, work);
            thread.map_err(|_| work())
        }));
        threads.into_iter().try_for_each(|thread| match thread {
            Ok(thread) => thread.join().expect("syncing does not panic"),
            Err(done_here) => done_here,
        })
    })?;
    sync_folder(folder);
    Ok(())
}

/// Makes new names last. Windows and some network file systems have no such call, and need none.
fn sync_folder(folder: &Path) {
    drop(File::open(folder).and_then(|folder| folder.sync_all()));
}

/// Whether a file could be written at `path`, for asking before long work.
pub fn check_writable(path: &Path) -> Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_path_buf());
    let folder = folder_of(&target);
    let probe = || {
        if !folder.is_dir() {
            fail!("no-such-folder", folder);
        }
        replaceable(&target)?;
        let _signals = Postponement::begin();
        draft_beside(&target, b"").map_err(Error::from_cause)?;
        Ok(())
    };
    probe().map_err(|error| error.within(message!("cannot-write", path)))
}

/// The file that a write would replace, if there is one.
fn replaceable(path: &Path) -> Result<Option<fs::Metadata>> {
    match fs::metadata(path) {
        Ok(old) if old.permissions().readonly() || !old.is_file() => {
            fail!("not-replaceable")
        }
        old => Ok(old.ok()),
    }
}

pub fn create_folder(path: &Path) -> Result<()> {
    let is_new = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
    let new: Vec<&Path> = path.ancestors().take_while(is_new).collect();
    fs::create_dir_all(path)
        .map(|()| new.iter().for_each(|new| sync_folder(folder_of(new))))
        .map_err(|cause| Error::from_cause(cause).within(message!("cannot-create", path)))
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// The visible entries of a folder, in natural order.
pub fn entries(folder: &Path) -> Result<Vec<std::path::PathBuf>> {
    let listing = fs::read_dir(folder).map_err(|cause| Error::reading(folder, cause))?;
    let mut paths: Vec<_> = listing.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| !name_of(path).starts_with('.'));
    paths.sort_by(|a, b| crate::text::natural_order(&name_of(a), &name_of(b)));
    Ok(paths)
}

pub fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into_owned()
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|e| own.eq_ignore_ascii_case(e)))
}

fn draft_beside(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    // `make_in` gives the draft the usual permissions, where `tempfile_in` makes it private.
    let mut draft =
        tempfile::Builder::new().make_in(folder_of(path), |name| File::create_new(name))?;
    draft.as_file_mut().write_all(bytes)?;
    Ok(draft)
}
