use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use genebag_io::write_whole;

use crate::Error;
use crate::error::InFile;

/// Lists the files of the last finished run, which are the only ones that a run may replace.
const MANIFEST: &str = ".genebag-files";
const UNFINISHED: &str = ".genebag-unfinished";

/// An output folder. Files are staged in it, and appear together in [`Output::finish`].
///
/// Dropped before that, it leaves the folder as it was, but for the journal of a run to resume.
#[derive(Debug)]
pub struct Output {
    dir: PathBuf,
    created: bool,
    earlier: BTreeSet<String>,
    staged: BTreeSet<String>,
    keep_journal: bool,
    lock: Option<File>,
}

impl Output {
    /// Takes over `dir`, and checks that nobody else's file has one of the `names` to come.
    ///
    /// A study checks the names of its own tables when it runs.
    ///
    /// # Errors
    /// If the folder cannot be written, another run is using it, or a name clashes.
    pub fn open(dir: &Path, names: &[String]) -> Result<Self, Error> {
        if dir.is_file() {
            return Err(Error::file(dir, "this is a file; give a folder for the output"));
        }
        let created = !dir.exists();
        let unfinished = dir.join(UNFINISHED);
        fs::create_dir_all(&unfinished).in_file(dir)?;
        let lock = File::create(unfinished.join("lock")).in_file(dir)?;
        // Some cluster file systems have no locks, and a run must still work there.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::file(
                dir,
                "another run is writing to this folder; wait for it, or choose another",
            ));
        }
        let manifest = fs::read_to_string(dir.join(MANIFEST)).unwrap_or_default();
        let earlier = manifest.lines().filter(|name| is_plain(name)).map(String::from).collect();
        let keep_journal = unfinished.join("journal").exists();
        let output = Self {
            dir: dir.to_owned(),
            created,
            earlier,
            staged: BTreeSet::new(),
            keep_journal,
            lock: Some(lock),
        };
        names.iter().try_for_each(|name| output.check(name))?;
        Ok(output)
    }

    pub(crate) fn dir(&self) -> &Path {
        &self.dir
    }

    pub(crate) fn check(&self, name: &str) -> Result<(), Error> {
        let path = self.dir.join(name);
        if !is_plain(name) {
            return Err(Error::file(&path, "this is not a plain file name"));
        }
        if path.is_dir() || (path.symlink_metadata().is_ok() && !self.earlier.contains(name)) {
            return Err(Error::file(
                &path,
                "this would be overwritten, and no earlier run wrote it; move it, or choose another folder",
            ));
        }
        Ok(())
    }

    pub(crate) fn journal_path(&self) -> PathBuf {
        self.dir.join(UNFINISHED).join("journal")
    }

    /// Whether the journal outlives a failure, which it should unless running again cannot help.
    pub(crate) fn keep_journal(&mut self, keep: bool) {
        self.keep_journal = keep;
    }

    fn staged_path(&self, name: &str) -> PathBuf {
        self.dir.join(UNFINISHED).join(format!("{name}.part"))
    }

    /// Starts a staged file, and returns a function that appends to it.
    pub(crate) fn stream(
        &mut self,
        name: &str,
    ) -> Result<impl FnMut(&[u8]) -> Result<(), Error> + Send + use<>, Error> {
        self.check(name)?;
        let shown = self.dir.join(name);
        let mut file = File::create(self.staged_path(name)).in_file(&shown)?;
        self.staged.insert(name.into());
        Ok(move |bytes: &[u8]| file.write_all(bytes).in_file(&shown))
    }

    /// Stages a file.
    ///
    /// # Errors
    /// If the name clashes, or the file cannot be written.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.stream(name)?(bytes)
    }

    /// Puts the staged files in place of the earlier run's.
    ///
    /// # Errors
    /// If a file cannot be moved or removed.
    pub fn finish(mut self) -> Result<(), Error> {
        let list = |names: &BTreeSet<String>| {
            write_whole(
                &self.dir.join(MANIFEST),
                names.iter().map(|name| format!("{name}\n")).collect::<String>().as_bytes(),
            )
        };
        // Both runs' files are listed meanwhile, so that an interruption here disowns none.
        list(&(&self.earlier | &self.staged))?;
        for name in &self.staged {
            let path = self.dir.join(name);
            fs::rename(self.staged_path(name), &path).in_file(&path)?;
        }
        let stale: Vec<PathBuf> =
            self.earlier.difference(&self.staged).map(|name| self.dir.join(name)).collect();
        for path in stale.iter().filter(|path| path.is_file()) {
            fs::remove_file(path).in_file(path)?;
        }
        if !stale.is_empty() {
            list(&self.staged)?;
        }
        self.keep_journal = false;
        Ok(())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        // What cannot be removed here is harmless, and the next run in the folder removes it.
        drop(self.lock.take());
        if self.keep_journal {
            self.staged.iter().for_each(|name| drop(fs::remove_file(self.staged_path(name))));
        } else {
            let _ = fs::remove_dir_all(self.dir.join(UNFINISHED));
            if self.created {
                let _ = fs::remove_dir(&self.dir);
            }
        }
    }
}

fn is_plain(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|own| own == name) && !name.contains('\n')
}
