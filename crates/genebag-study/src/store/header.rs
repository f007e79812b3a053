//! The first record of a journal. The names of its fields are those of format 2.

use std::path::PathBuf;

use genebag_audit::add_findings;
use genebag_core::Note;
use genebag_cv::Split;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::plan::Profile;
use crate::{Error, Plan, Shard, Study};

/// Says whose work a journal holds.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(super) release: String,
    /// The shard's number, from 1, and the number of shards.
    pub(crate) shard: (usize, usize),
    /// The resolved study without its paths, so that the data may move.
    pub(super) study: String,
    pub(super) profiles: Vec<StoredProfile>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct StoredProfile {
    pub(super) data_hash: String,
    pub(super) splits_hash: Vec<u8>,
    /// Resolved settings no longer cause them all.
    pub(super) notes: Vec<StoredNote>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct StoredNote {
    pub(super) is_warning: bool,
    pub(super) text: String,
    /// Format 1 has none.
    pub(super) kind: Option<String>,
}

impl Header {
    pub(crate) fn new(plan: &Plan, shard: Shard) -> Result<Self, Error> {
        let mut study = plan.study.clone();
        study.map_paths(|_| PathBuf::from("."));
        let mut profiles = Vec::new();
        for profile in plan.profiles.iter() {
            profiles.push(StoredProfile {
                data_hash: profile.data_hash.clone(),
                splits_hash: splits_hash(&profile.splits),
                notes: profile.notes.iter().map(StoredNote::new).collect(),
            });
        }
        Ok(Self {
            release: env!("CARGO_PKG_VERSION").into(),
            shard: (shard.number(), shard.count()),
            study: study.to_ron()?,
            profiles,
        })
    }

    /// What the two differ in, if their results may not be mixed.
    pub(crate) fn differs_from(&self, other: &Self) -> Option<&'static str> {
        let has_same_splits =
            |(own, other): (&StoredProfile, &StoredProfile)| own.splits_hash == other.splits_hash;
        if Study::from_ron(&self.study) != Study::from_ron(&other.study) {
            Some("another study")
        } else if self.has_other_data(other)
            || self.profiles.len() != other.profiles.len()
            || !self.profiles.iter().zip(&other.profiles).all(has_same_splits)
        {
            Some("other data or splits")
        } else {
            None
        }
    }

    /// Whether a profile's samples, genes, values, classes or adjusted batches differ.
    pub(crate) fn has_other_data(&self, other: &Self) -> bool {
        self.profiles.iter().zip(&other.profiles).any(|(own, it)| own.data_hash != it.data_hash)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.shard == (1, 1)
    }

    /// Whether this is the work that `begun` has begun.
    pub(super) fn continues(&self, begun: &Self) -> bool {
        self.shard == begun.shard
            && self.release == begun.release
            && self.differs_from(begun).is_none()
    }

    /// A folder serves the shard of one number. It may hold that of a changed study next, but never
    /// another share of the same study.
    pub(super) fn may_replace(&self, held: &Self) -> bool {
        self.shard == held.shard
            || (self.shard.0 == held.shard.0 && self.differs_from(held).is_some())
    }

    /// Gives the profiles the notes of the run, and the findings of today's audit. Format 1 stores
    /// no kind, so there a note has one only if the profile makes it again.
    pub(crate) fn restore_notes(&self, profiles: &mut [Profile]) {
        for (profile, stored) in profiles.iter_mut().zip(&self.profiles) {
            let fresh = std::mem::take(&mut profile.notes);
            profile.notes.extend(stored.notes.iter().map(|note| note.load(&fresh)));
            profile.notes.retain(|note| !is_early_finding(note));
            add_findings(&mut profile.notes, &profile.findings);
        }
    }
}

impl StoredNote {
    fn new(note: &Note) -> Self {
        let (text, kind) = (note.text().into(), Some(note.kind().into()));
        Self { is_warning: note.is_warning(), text, kind }
    }

    fn load(&self, fresh: &[Note]) -> Note {
        let note = if self.is_warning { Note::warning(&self.text) } else { Note::info(&self.text) };
        match (fresh.iter().find(|own| **own == note), &self.kind) {
            (Some(made_again), _) => made_again.clone(),
            // A kind lives as long as the program. Few notes are not made again, and kinds are short.
            (None, Some(kind)) => note.with_kind(kind.clone().leak()),
            (None, None) => note,
        }
    }
}

/// The first release made these checks too, and stored them without a kind.
fn is_early_finding(note: &Note) -> bool {
    const STARTS: [&str; 6] = [
        "the classes coincide with",
        "several samples share a value",
        "the same sample seems",
        "these look like clinical data",
        "these genes have one value for each class",
        "a fixed list of genes",
    ];
    STARTS.iter().any(|start| note.text().starts_with(start))
}

fn splits_hash(splits: &[Split]) -> Vec<u8> {
    let mut hash = Sha256::new();
    for split in splits {
        let sizes = [split.repeat(), split.train().len(), split.test().len()];
        let numbers = sizes.iter().chain(split.train()).chain(split.test());
        hash.update(numbers.flat_map(|&number| (number as u32).to_le_bytes()).collect::<Vec<u8>>());
    }
    hash.finalize().to_vec()
}
