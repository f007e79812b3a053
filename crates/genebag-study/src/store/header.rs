//! The first record of a journal, format version 1. postcard is not self-describing, so any change
//! to its type needs a new version.

use std::path::PathBuf;

use genebag_core::Note;
use genebag_cv::Split;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::plan::Profile;
use crate::{Error, Plan, Shard, Study};

/// Says whose work a journal holds.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) release: String,
    /// The shard's number, from 1, and the number of shards.
    pub(crate) shard: (usize, usize),
    /// The resolved study without its paths, so that the data may move.
    study: String,
    /// For each profile, the hashes of its data and of its splits.
    hashes: Vec<(String, Vec<u8>)>,
    /// For each profile, its notes, with `true` for a warning. Resolved settings no longer cause them all.
    notes: Vec<Vec<(bool, String)>>,
}

impl Header {
    pub(crate) fn new(plan: &Plan, shard: Shard) -> Result<Self, Error> {
        let mut study = plan.study.clone();
        study.map_paths(|_| PathBuf::from("."));
        let notes = |profile: &Profile| {
            profile.notes.iter().map(|note| (note.is_warning(), note.text().into())).collect()
        };
        Ok(Self {
            release: env!("CARGO_PKG_VERSION").into(),
            shard: (shard.number(), shard.count()),
            study: study.to_ron()?,
            hashes: plan
                .profiles
                .iter()
                .map(|profile| (profile.data_hash.clone(), splits_hash(&profile.splits)))
                .collect(),
            notes: plan.profiles.iter().map(notes).collect(),
        })
    }

    /// What the two differ in, if their results may not be mixed.
    pub(crate) fn differs_from(&self, other: &Self) -> Option<&'static str> {
        if Study::from_ron(&self.study) != Study::from_ron(&other.study) {
            Some("another study")
        } else {
            (self.hashes != other.hashes).then_some("other data or splits")
        }
    }

    /// Gives the profiles the notes of the run. A kind is not stored, so a note has one only if the
    /// profile makes it again.
    pub(crate) fn restore_notes(&self, profiles: &mut [Profile]) {
        for (profile, stored) in profiles.iter_mut().zip(&self.notes) {
            let fresh = std::mem::take(&mut profile.notes);
            for (is_warning, text) in stored {
                let note = if *is_warning { Note::warning(text) } else { Note::info(text) };
                profile.notes.push(fresh.iter().find(|own| **own == note).cloned().unwrap_or(note));
            }
        }
    }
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
