//! The peers in R. They are slow, so their answers are kept under a hash of all that made them.

use std::collections::BTreeMap;
use std::fs;

use anyhow::Context;
use genebag_io::write_whole;
use sha2::{Digest, Sha256};

use super::answer::{Answer, Score};
use super::prepared::{Stage, prepare};
use super::profile::Profile;
use crate::bench::programs;
use crate::bench::r::{PACKAGES, R};

const SCRIPT: &str = "league.R";
const PEERS: [(&str, Stage); 3] =
    [("glmnet", Stage::Prepared), ("ranger", Stage::Prepared), ("pamr", Stage::BeforeGeneZ)];

/// The two files that the script reads. It describes them.
struct Task {
    splits: Vec<u8>,
    values: Vec<u8>,
}

#[derive(serde::Deserialize)]
struct Reply {
    seconds: f64,
    /// One fit can give several results, each with an answer for each split.
    results: BTreeMap<String, Vec<Answer>>,
}

pub(super) fn run(r: &R, profile: &Profile) -> anyhow::Result<Vec<Score>> {
    let script = fs::read(crate::root().join("xtask/peers").join(SCRIPT)).context(SCRIPT)?;
    let folder = programs::folder().join("league");
    fs::create_dir_all(&folder)?;
    let mut scores = Vec::new();
    for (peer, stage) in PEERS {
        let task = Task::new(profile, stage)?;
        let hash = hash(&[&task.splits, &task.values, &script, PACKAGES.join(" ").as_bytes()]);
        let kept = folder.join(format!("{}-{peer}-{hash}.json", profile.name));
        let is_kept = kept.exists();
        if !is_kept {
            write_whole(&kept, task.run(r, peer)?.as_bytes())?;
        }
        let Reply { seconds, results } = serde_json::from_slice(&fs::read(&kept)?)
            .with_context(|| kept.display().to_string())?;
        eprintln!("  {peer}: {seconds:.1} s{}", if is_kept { ", in an earlier run" } else { "" });
        for (name, answers) in &results {
            scores.push(Score::of(
                name,
                answers,
                seconds,
                &profile.cohort.labels,
                &profile.splits,
            )?);
        }
    }
    Ok(scores)
}

impl Task {
    fn new(profile: &Profile, stage: Stage) -> anyhow::Result<Self> {
        let (mut splits, mut values) = (Vec::new(), Vec::new());
        for split in &profile.splits {
            let [train, test] =
                prepare(profile.cohort.dataset.values(), &profile.prep, split, stage)?;
            for value in train.as_slice().iter().chain(test.as_slice()) {
                values.extend(value.to_le_bytes());
            }
            splits.push(serde_json::json!({
                "classes": profile.cohort.labels.pick(split.train())?.classes(),
                "genes": train.columns(),
                "tested": split.test().len(),
            }));
        }
        Ok(Self { splits: serde_json::to_vec(&splits)?, values })
    }

    fn run(&self, r: &R, peer: &str) -> anyhow::Result<String> {
        let folder = tempfile::tempdir_in(programs::folder())?;
        let files = ["task.json", "values"].map(|name| folder.path().join(name));
        fs::write(&files[0], &self.splits)?;
        fs::write(&files[1], &self.values)?;
        programs::output(r.script(SCRIPT).arg(peer).args(files))
    }
}

fn hash(parts: &[&[u8]]) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
