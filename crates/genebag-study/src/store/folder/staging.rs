//! Putting a run's files in place of the earlier run's.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};

use genebag_io::inherit_permissions;

use super::earlier::Earlier;
use super::kind::STUDY;
use super::manifest::{MANIFEST, Manifest};
use crate::Error;
use crate::error::InFile;
use crate::store::lock::Lock;

/// The file has the permissions of the one that it will replace.
pub(super) fn create_staged(lock: &Lock, name: &str) -> io::Result<File> {
    let file = File::create(lock.staged(name))?;
    inherit_permissions(&lock.dir().join(name), &file)?;
    Ok(file)
}

pub(super) fn replace_files(
    lock: &Lock,
    earlier: &Earlier,
    staged: &BTreeSet<String>,
) -> Result<(), Error> {
    let mut manifest = Manifest::default();
    if earlier.keeps_study {
        manifest.take_over(STUDY, &earlier.manifest);
    }
    for name in staged {
        manifest.add(name, &lock.staged(name)).in_file(&lock.dir().join(name))?;
    }
    // Both runs' files are listed meanwhile, so that an interruption here disowns none.
    list(lock, &earlier.manifest.joined_with(&manifest))?;
    staged.iter().try_for_each(|name| put_in_place(lock, name))?;
    for stale in earlier.replaced().filter(|name| !manifest.has(name)) {
        let path = lock.dir().join(stale);
        lock.remove(&path).in_file(&path)?;
    }
    list(lock, &manifest)
}

fn list(lock: &Lock, manifest: &Manifest) -> Result<(), Error> {
    let text = manifest.to_string();
    let written =
        create_staged(lock, MANIFEST).and_then(|mut file| file.write_all(text.as_bytes()));
    written.in_file(&lock.dir().join(MANIFEST))?;
    put_in_place(lock, MANIFEST)
}

fn put_in_place(lock: &Lock, name: &str) -> Result<(), Error> {
    let path = lock.dir().join(name);
    fs::rename(lock.staged(name), &path).in_file(&path)
}
