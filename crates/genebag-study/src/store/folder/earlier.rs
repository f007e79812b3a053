//! What a folder holds of a finished run, and whether that may go.

use std::path::{Path, PathBuf};

use genebag_io::check_unprotected;

use super::kind::{Kind, SHARD_FILE, STUDY};
use super::manifest::{MANIFEST, Manifest, is_plain};
use crate::Error;
use crate::error::InFile;
use crate::store::header::Header;
use crate::store::journal::Journal;

#[derive(Debug)]
pub(super) struct Earlier {
    dir: PathBuf,
    pub(super) manifest: Manifest,
    /// The files that the new run reads, with every link followed.
    inputs: Vec<PathBuf>,
    /// Whether study.ron is the new run's own study, which stays as it is.
    pub(super) keeps_study: bool,
}

impl Earlier {
    pub(super) fn read(dir: &Path) -> Self {
        let manifest = Manifest::read(dir);
        Self { dir: dir.to_owned(), manifest, inputs: Vec::new(), keeps_study: false }
    }

    pub(super) fn protect(&mut self, input: &Path) {
        self.inputs.extend(input.canonicalize());
    }

    /// The files that a new run overwrites or removes.
    pub(super) fn replaced(&self) -> impl Iterator<Item = &str> {
        let is_kept = |name: &str| self.keeps_study && name == STUDY;
        self.manifest.names().filter(move |name| !is_kept(name) && self.dir.join(name).is_file())
    }

    /// Refuses a name that somebody else's file has.
    pub(super) fn check_name(&self, name: &str) -> Result<(), Error> {
        let path = self.dir.join(name);
        if !is_plain(name) {
            return Err(Error::file(&path, "this is not a plain file name"));
        }
        let is_no_file = path.exists() && !path.is_file();
        if is_no_file || (path.symlink_metadata().is_ok() && !self.manifest.has(name)) {
            return Err(Error::file(
                &path,
                "this would be overwritten, and no earlier run wrote it; move it, or choose another folder",
            ));
        }
        Ok(())
    }

    /// Refuses a run of this kind if something would be lost by it.
    pub(super) fn check_replaceable(&self, kind: Kind) -> Result<(), Error> {
        let held = Kind::of_run(|name| self.manifest.has(name));
        // A study.ron that is left over from deleted results is no result.
        if held != kind && self.replaced().any(|name| name != STUDY) {
            return Err(self.holds(held));
        }
        check_unprotected(&self.dir.join(MANIFEST))?;
        self.replaced().try_for_each(|name| self.check_file(name))
    }

    /// Refuses a shard in the folder of another one.
    pub(super) fn check_shard(&self, new: &Header) -> Result<(), Error> {
        match Journal::peek(&self.dir.join(SHARD_FILE)) {
            Some((held, _)) if !new.may_replace(&held) => {
                let (number, count) = held.shard;
                let cause = format!(
                    "this folder holds shard {number}/{count}, which would be lost; give each shard a folder of its own"
                );
                Err(Error::file(&self.dir, cause))
            }
            _ => Ok(()),
        }
    }

    fn holds(&self, kind: Kind) -> Error {
        let cause = format!(
            "this folder holds {kind}, which would be lost; choose another folder, or remove this one"
        );
        Error::file(&self.dir, cause)
    }

    fn check_file(&self, name: &str) -> Result<(), Error> {
        let path = self.dir.join(name);
        if path.canonicalize().is_ok_and(|file| self.inputs.contains(&file)) {
            return Err(Error::file(
                &path,
                "the run reads this file, and it would be overwritten; move it, or choose another folder",
            ));
        }
        // A changed shard is a damaged one, and the cure is to run it again.
        if name != SHARD_FILE && self.manifest.is_edited(name, &path).in_file(&path)? {
            return Err(Error::file(
                &path,
                "this was edited after a run wrote it, and would be overwritten; move or remove it, or choose another folder",
            ));
        }
        Ok(check_unprotected(&path)?)
    }
}
