//! The list of a finished run's files, which are the only ones that the next run may replace.
//!
//! Each name has a line, and each checksum a line `sha256/CHECKSUM/NAME`. That is no plain file
//! name, so a release that knows no checksums skips it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use sha2::{Digest, Sha256};

pub(super) const MANIFEST: &str = ".genebag-files";
const CHECKSUM: &str = "sha256/";

/// Each name with the checksums that its file may have. With none, it may have any.
#[derive(Clone, Debug, Default)]
pub(super) struct Manifest(BTreeMap<String, BTreeSet<String>>);

impl Manifest {
    pub(super) fn read(dir: &Path) -> Self {
        let mut manifest = Self::default();
        for line in fs::read_to_string(dir.join(MANIFEST)).unwrap_or_default().lines() {
            let parts = line.strip_prefix(CHECKSUM).and_then(|rest| rest.split_once('/'));
            let (checksum, name) = parts.unzip();
            let name = name.unwrap_or(line);
            if is_plain(name) {
                manifest.0.entry(name.into()).or_default().extend(checksum.map(String::from));
            }
        }
        manifest
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Lists `name` with the content that `file` has now.
    pub(super) fn add(&mut self, name: &str, file: &Path) -> io::Result<()> {
        self.0.insert(name.into(), [checksum(file)?].into());
        Ok(())
    }

    /// Lists `name` as `other` does, if it does.
    pub(super) fn take_over(&mut self, name: &str, other: &Self) {
        self.0.extend(other.0.get(name).map(|checksums| (name.into(), checksums.clone())));
    }

    /// Allows each file the content that either allows.
    pub(super) fn joined_with(&self, newer: &Self) -> Self {
        let mut joined = self.clone();
        for (name, checksums) in &newer.0 {
            if !self.0.get(name).is_some_and(BTreeSet::is_empty) {
                joined.0.entry(name.clone()).or_default().extend(checksums.iter().cloned());
            }
        }
        joined
    }

    pub(super) fn is_edited(&self, name: &str, file: &Path) -> io::Result<bool> {
        match self.0.get(name) {
            Some(checksums) if !checksums.is_empty() => Ok(!checksums.contains(&checksum(file)?)),
            _ => Ok(false),
        }
    }
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for name in self.names() {
            writeln!(f, "{name}")?;
        }
        for (name, checksums) in &self.0 {
            for checksum in checksums {
                writeln!(f, "{CHECKSUM}{checksum}/{name}")?;
            }
        }
        Ok(())
    }
}

pub(super) fn is_plain(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|own| own == name) && !name.contains('\n')
}

fn checksum(file: &Path) -> io::Result<String> {
    let (mut reader, mut hash) =
        (BufReader::with_capacity(1 << 16, File::open(file)?), Sha256::new());
    loop {
        let bytes = reader.fill_buf()?;
        let length = bytes.len();
        if length == 0 {
            return Ok(hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect());
        }
        hash.update(bytes);
        reader.consume(length);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn between_two_runs_a_file_may_be_that_of_either() {
        let dir = tempfile::tempdir().unwrap();
        let file = dir.path().join("table");
        let [older, newer] = ["older", "newer"].map(|content| {
            let mut manifest = Manifest::default();
            fs::write(&file, content).unwrap();
            manifest.add("table", &file).unwrap();
            manifest
        });
        fs::write(dir.path().join(MANIFEST), older.joined_with(&newer).to_string()).unwrap();
        for (content, is_edited) in [("older", false), ("newer", false), ("mine", true)] {
            fs::write(&file, content).unwrap();
            assert_eq!(Manifest::read(dir.path()).is_edited("table", &file).unwrap(), is_edited);
        }
    }
}
