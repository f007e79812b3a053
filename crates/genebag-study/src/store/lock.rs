//! A run's hold on its output folder.
//!
//! The folder may be removed and made again while a run works, and its path then leads to another
//! run's files. So each holder has a staging folder with a name of its own, and moves files only
//! into or out of that. Such a move fails in any other run's folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::Error;
use crate::error::InFile;

pub(super) const UNFINISHED: &str = ".genebag-unfinished";
const LOCK: &str = "lock";
const STAGING: &str = "staged-";
/// A try is lost only to a run that ends at that moment.
const TRIES: usize = 20;

#[derive(Debug)]
pub(super) struct Lock {
    dir: PathBuf,
    created: bool,
    staging: PathBuf,
    /// `None` only while it is dropped.
    file: Option<Handle>,
}

impl Lock {
    /// Makes the folder if it is missing.
    pub(super) fn take(dir: &Path) -> Result<Self, Error> {
        let (created, unfinished) = (!dir.exists(), dir.join(UNFINISHED));
        let file = lock_file_in(&unfinished).in_file(dir)?;
        remove_staged_files(&unfinished);
        let staging = tempfile::Builder::new().prefix(STAGING).tempdir_in(&unfinished);
        let staging = staging.in_file(dir)?.keep();
        Ok(Self { dir: dir.to_owned(), created, staging, file: Some(file) })
    }

    pub(super) fn dir(&self) -> &Path {
        &self.dir
    }

    /// Where the file of this name waits until the run has succeeded.
    pub(super) fn staged(&self, name: &str) -> PathBuf {
        self.staging.join(format!("{name}.part"))
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let is_held = self.file.as_ref().is_some_and(|file| is_at(file, &self.lock_path()));
        if is_held && self.staging.is_dir() {
            return Ok(());
        }
        Err(Error::file(
            &self.dir,
            "this folder was removed or replaced during the run, so nothing was written to it; run again",
        ))
    }

    /// Removes a file of the folder, unless the folder is now another run's.
    pub(super) fn remove(&self, path: &Path) -> io::Result<()> {
        let name = path.file_name().unwrap_or_default().display();
        fs::rename(path, self.staging.join(format!("{name}.removed")))
    }

    fn lock_path(&self) -> PathBuf {
        self.dir.join(UNFINISHED).join(LOCK)
    }
}

impl Drop for Lock {
    /// From the moment that the lock file goes, another run may be here. What is removed after that
    /// is this run's own, or an empty folder. What cannot be removed is harmless.
    fn drop(&mut self) {
        let was_held = self.check().is_ok();
        if was_held {
            let _ = self.remove(&self.lock_path());
        }
        self.file = None;
        let _ = fs::remove_dir_all(&self.staging);
        if was_held {
            let _ = fs::remove_dir(self.dir.join(UNFINISHED));
            if self.created {
                let _ = fs::remove_dir(&self.dir);
            }
        }
    }
}

fn lock_file_in(unfinished: &Path) -> io::Result<Handle> {
    let path = unfinished.join(LOCK);
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    let mut failure = busy();
    for _ in 0..TRIES {
        let opened = fs::create_dir_all(unfinished).and_then(|()| options.open(&path));
        match opened.and_then(|file| lock(file, &path)) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::AlreadyExists) =>
            {
                failure = error;
            }
            outcome => return outcome,
        }
    }
    Err(failure)
}

/// A file that its holder removed after it was opened can be locked, but keeps nobody out.
fn lock(file: File, path: &Path) -> io::Result<Handle> {
    // Some cluster file systems have no locks, and a run must still work there.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(busy());
    }
    let file = Handle::from_file(file)?;
    if is_at(&file, path) { Ok(file) } else { Err(ErrorKind::NotFound.into()) }
}

fn busy() -> io::Error {
    io::Error::other("another run is writing to this folder; wait for it, or choose another")
}

fn is_at(file: &Handle, path: &Path) -> bool {
    Handle::from_path(path).is_ok_and(|found| found == *file)
}

/// Those of runs that were killed. They can be written again from the journal.
fn remove_staged_files(unfinished: &Path) {
    for entry in fs::read_dir(unfinished).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(STAGING) {
            let _ = fs::remove_dir_all(entry.path());
        } else if name.ends_with(".part") {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_file_that_was_opened_before_its_holder_ended_is_not_taken() {
        let dir = tempfile::tempdir().unwrap();
        let ending = Lock::take(dir.path()).unwrap();
        let path = ending.lock_path();
        let opened_early = File::create(&path).unwrap();
        drop(ending);
        let next = Lock::take(dir.path()).unwrap();
        assert_eq!(lock(opened_early, &path).unwrap_err().kind(), ErrorKind::NotFound);
        next.check().unwrap();
    }

    #[test]
    fn a_run_that_is_ending_leaves_the_next_one_s_files() {
        let dir = tempfile::tempdir().unwrap();
        let ending = Lock::take(dir.path()).unwrap();
        // This is the first step of ending, and it lets the next run in.
        fs::remove_file(ending.lock_path()).unwrap();
        let next = Lock::take(dir.path()).unwrap();
        fs::write(next.staged("table"), "").unwrap();
        assert!(ending.remove(&next.staged("table")).is_err());
        drop(ending);
        assert!(next.staged("table").exists());
        next.check().unwrap();
    }
}
