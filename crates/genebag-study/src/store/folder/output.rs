use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use genebag_core::Note;

use super::earlier::Earlier;
use super::kind::Kind;
use super::staging::{create_staged, replace_files};
use super::unfinished::{self, Unfinished};
use crate::Error;
use crate::error::InFile;
use crate::settings::Format;
use crate::store::header::Header;
use crate::store::journal::Journal;
use crate::store::lock::Lock;

/// An output folder. Files are staged in it, and appear together in [`Output::finish`].
///
/// Dropped before that, it leaves the folder as it was, but for the journal of a run to resume.
///
/// It replaces only what an earlier run of the same kind wrote: an evaluation, a shard, predictions,
/// or other files. It refuses to replace a file that was edited since, is write-protected, or is
/// read by the study.
#[derive(Debug)]
pub struct Output {
    lock: Arc<Lock>,
    earlier: Earlier,
    staged: BTreeSet<String>,
    journal: Option<OwnJournal>,
    notes: Vec<Note>,
}

#[derive(Debug)]
struct OwnJournal {
    path: PathBuf,
    is_resumed: bool,
    is_given_up: bool,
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
        let lock = Arc::new(Lock::take(dir)?);
        let earlier = Earlier::read(dir);
        names.iter().try_for_each(|name| earlier.check_name(name))?;
        Ok(Self { lock, earlier, staged: BTreeSet::new(), journal: None, notes: Vec::new() })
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
    /// If the earlier run's files may not be replaced, the folder was removed meanwhile, or a file
    /// cannot be moved or removed.
    pub fn finish(self) -> Result<(), Error> {
        self.finish_with_notes().map(drop)
    }

    /// As [`Self::finish`], and says what the user should know about the folder.
    #[doc(hidden)]
    pub fn finish_with_notes(mut self) -> Result<Vec<Note>, Error> {
        // The folder may have changed during a long run.
        self.check_replaceable(Kind::of_run(|name| self.staged.contains(name)))?;
        self.staged.iter().try_for_each(|name| self.check(name))?;
        let replaced = replace_files(&self.lock, &self.earlier, &self.staged);
        replaced.map_err(|error| self.lock.check().err().unwrap_or(error))?;
        self.notes.extend(self.unfinished().dropped_note());
        for journal in unfinished::journals(self.dir()) {
            // One that stays is dropped by the next run.
            let _ = self.lock.remove(&journal);
        }
        Ok(std::mem::take(&mut self.notes))
    }

    /// Names a file that the run reads, and so must not replace.
    #[doc(hidden)]
    pub fn protect(&mut self, input: &Path) {
        self.earlier.protect(input);
    }

    /// Makes the checks of [`Self::finish`] ahead of the work of `predict`.
    #[doc(hidden)]
    pub fn check_for_predictions(&self) -> Result<(), Error> {
        self.check_replaceable(Kind::Prediction)
    }

    /// Whether an interrupted run has left finished splits here.
    #[doc(hidden)]
    pub fn holds_unfinished_work(&self) -> bool {
        !self.unfinished().is_empty()
    }

    pub(crate) fn dir(&self) -> &Path {
        self.lock.dir()
    }

    pub(crate) fn check(&self, name: &str) -> Result<(), Error> {
        self.lock.check()?;
        self.earlier.check_name(name)
    }

    pub(crate) fn check_replaceable(&self, kind: Kind) -> Result<(), Error> {
        self.lock.check()?;
        self.earlier.check_replaceable(kind)?;
        self.unfinished().check_kind(kind)
    }

    pub(crate) fn check_shard(&self, header: &Header) -> Result<(), Error> {
        self.earlier.check_shard(header)?;
        self.unfinished().check_shard(header)
    }

    /// Leaves the folder's study.ron as it is.
    pub(crate) fn keep_study(&mut self) {
        self.earlier.keeps_study = true;
    }

    pub(crate) fn keeps_study(&self) -> bool {
        self.earlier.keeps_study
    }

    pub(crate) fn note(&mut self, note: Note) {
        self.notes.push(note);
    }

    /// Continues the journal of this work if the folder has one, and otherwise starts one.
    pub(crate) fn journal(&mut self, header: &Header, format: Format) -> Result<Journal, Error> {
        self.lock.check()?;
        let begun = unfinished::journal_of(header, format, self.dir());
        let is_resumed = begun.is_some();
        let path = begun.unwrap_or_else(|| unfinished::new_journal(self.dir()));
        let journal = match is_resumed {
            true => Journal::resume(&path, &self.lock),
            false => Journal::create(&path, header, format, &self.lock),
        };
        self.journal = Some(OwnJournal { path, is_resumed, is_given_up: false });
        journal
    }

    /// For a run that would fail again. Work that an earlier run did is not this one's to drop.
    pub(crate) fn give_up_journal(&mut self) {
        if let Some(journal) = &mut self.journal {
            journal.is_given_up = !journal.is_resumed;
        }
    }

    /// Starts a staged file, and returns a function that appends to it.
    pub(crate) fn stream(
        &mut self,
        name: &str,
    ) -> Result<impl FnMut(&[u8]) -> Result<(), Error> + Send + use<>, Error> {
        self.check(name)?;
        let shown = self.dir().join(name);
        let mut file = create_staged(&self.lock, name).in_file(&shown)?;
        self.staged.insert(name.into());
        Ok(move |bytes: &[u8]| file.write_all(bytes).in_file(&shown))
    }

    fn unfinished(&self) -> Unfinished<'_> {
        Unfinished::read(self.dir(), self.journal.as_ref().map(|own| own.path.as_path()))
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if let Some(OwnJournal { path, is_given_up: true, .. }) = &self.journal {
            let _ = self.lock.remove(path);
        }
    }
}
