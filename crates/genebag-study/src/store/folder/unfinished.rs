//! The journals that interrupted runs have left in a folder. Each piece of work has its own, so
//! that a new run overwrites none.

use std::fs;
use std::path::{Path, PathBuf};

use genebag_core::Note;

use super::kind::Kind;
use crate::Error;
use crate::settings::Format;
use crate::store::frame::Frames;
use crate::store::header::Header;
use crate::store::journal::Journal;
use crate::store::lock::UNFINISHED;

const JOURNAL: &str = "journal";

/// Every journal, also those that are empty or cannot be read.
pub(super) fn journals(dir: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(dir.join(UNFINISHED)).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let number = name.strip_prefix(JOURNAL).and_then(|rest| rest.strip_prefix('-'));
        if name == JOURNAL || number.is_some_and(|number| number.parse::<usize>().is_ok()) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    paths
}

/// The journal of this very work, if it was begun in this format.
pub(super) fn journal_of(header: &Header, format: Format, dir: &Path) -> Option<PathBuf> {
    let is_same = |path: &PathBuf| {
        Journal::peek(path).is_some_and(|(begun, _)| header.continues(&begun))
            && Frames::open(path).is_ok_and(|frames| frames.format == format)
    };
    journals(dir).into_iter().find(is_same)
}

/// A name that no journal has.
pub(super) fn new_journal(dir: &Path) -> PathBuf {
    let (mut path, mut number) = (dir.join(UNFINISHED).join(JOURNAL), 1);
    while path.symlink_metadata().is_ok() {
        number += 1;
        path.set_file_name(format!("{JOURNAL}-{number}"));
    }
    path
}

/// Other runs that have finished some of their work.
pub(super) struct Unfinished<'a> {
    dir: &'a Path,
    headers: Vec<Header>,
}

impl<'a> Unfinished<'a> {
    pub(super) fn read(dir: &'a Path, own_journal: Option<&Path>) -> Self {
        let mut headers = Vec::new();
        for path in journals(dir).iter().filter(|path| Some(path.as_path()) != own_journal) {
            if let Some((header, true)) = Journal::peek(path) {
                headers.push(header);
            }
        }
        Self { dir, headers }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.headers.is_empty()
    }

    /// Refuses a run after which they could not be resumed here.
    pub(super) fn check_kind(&self, kind: Kind) -> Result<(), Error> {
        self.refuse_unless(|held| match kind {
            Kind::Evaluation => held.is_whole(),
            Kind::Shard => true,
            Kind::Prediction | Kind::Other => false,
        })
    }

    pub(super) fn check_shard(&self, new: &Header) -> Result<(), Error> {
        self.refuse_unless(|held| held.is_whole() == new.is_whole() && new.may_replace(held))
    }

    pub(super) fn dropped_note(&self) -> Option<Note> {
        let runs = match self.headers.len() {
            0 => return None,
            1 => "an interrupted run".into(),
            count => format!("{count} interrupted runs"),
        };
        let text = format!(
            "the unfinished work of {runs} in {} was dropped, now that this run has succeeded",
            self.dir.display()
        );
        Some(Note::info(text).with_kind("unfinished-work-dropped"))
    }

    fn refuse_unless(&self, is_allowed: impl Fn(&Header) -> bool) -> Result<(), Error> {
        let Some(held) = self.headers.iter().find(|held| !is_allowed(held)) else { return Ok(()) };
        let (number, count) = held.shard;
        let work = if held.is_whole() {
            "an evaluation".into()
        } else {
            format!("shard {number}/{count}")
        };
        let cause = format!(
            "this folder holds the unfinished work of {work}; choose another folder, or remove \
             {UNFINISHED} from this one to give that work up"
        );
        Err(Error::file(self.dir, cause))
    }
}
