use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use genebag_core::list_some;

use crate::store::{Header, Journal};
use crate::tables::STUDY;
use crate::{Error, Output, Plan, Results, Study};

pub(crate) const SHARD_FILE: &str = "shard.bin";

/// One of several equal shares of a study's splits and permutations, written `I/N` with I from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, count: 1 };

    pub(crate) fn number(self) -> usize {
        self.number
    }

    pub(crate) fn count(self) -> usize {
        self.count
    }

    pub(crate) fn holds(self, unit: usize) -> bool {
        unit % self.count == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers = text
            .split_once('/')
            .and_then(|(number, count)| number.trim().parse().ok().zip(count.trim().parse().ok()));
        match numbers {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err(Error::Setting(format!(
                "`{text}` is not a shard; write I/N with I from 1 to N, as in 3/8"
            ))),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// All shards of one study, checked and ready to merge.
#[derive(Debug)]
pub struct Shards {
    plan: Plan,
    dirs: Vec<PathBuf>,
    /// In the order of the shards' numbers.
    journals: Vec<Journal>,
}

impl Shards {
    /// Opens the shards' folders, in any order, and the data that the first one's study.ron names.
    ///
    /// # Errors
    /// If a shard is missing, doubled, unfinished or damaged, or is from another study or other data.
    pub fn open(dirs: &[PathBuf]) -> Result<Self, Error> {
        let mut shards = dirs.iter().map(|dir| open_one(dir)).collect::<Result<Vec<_>, _>>()?;
        shards.sort_by_key(|(_, header, _)| header.shard.0);
        let Some((first_dir, first, _)) = shards.first() else {
            return Err(Error::Setting("there are no shards to merge".into()));
        };
        let count = first.shard.1;
        for (dir, header, _) in &shards {
            let other_count =
                (header.shard.1 != count).then_some("a run with another number of shards");
            if let Some(other) = header.differs_from(first).or(other_count) {
                return Err(Error::file(
                    dir,
                    format!("this shard is from {other} than {}", first_dir.display()),
                ));
            }
        }
        if let Some([(one, header, _), (other, ..)]) =
            shards.windows(2).find(|pair| pair[0].1.shard == pair[1].1.shard)
        {
            return Err(Error::file(
                other,
                format!(
                    "shard {}/{count} is given twice, here and as {}",
                    header.shard.0,
                    one.display()
                ),
            ));
        }
        let missing = (1..=count).filter(|number| {
            shards.binary_search_by_key(number, |(_, header, _)| header.shard.0).is_err()
        });
        if shards.len() != count {
            let missing =
                list_some(missing.take(100_000).map(|number| format!("{number}/{count}")));
            return Err(Error::Setting(format!(
                "shards are missing: {missing}; run them, and give every shard's folder"
            )));
        }

        let study_path = dirs[0].join(STUDY);
        let mut plan = Plan::new(&Study::read(&study_path)?)?;
        if let Some(other) = Header::new(&plan, Shard::WHOLE)?.differs_from(first) {
            return Err(Error::file(
                &study_path,
                format!("the shards were run on {other} than this file now names"),
            ));
        }
        plan.profiles
            .iter_mut()
            .zip(first.notes())
            .for_each(|(profile, notes)| profile.notes = notes);
        let journals = shards.into_iter().map(|(_, _, journal)| journal).collect();
        Ok(Self { plan, dirs: dirs.to_vec(), journals })
    }

    /// The study that the shards belong to.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Stages the same tables as a single run would.
    ///
    /// # Errors
    /// If a shard lacks some of its work, or the output cannot be written or is a shard's own folder.
    pub fn merge(&self, output: &mut Output) -> Result<Results, Error> {
        if self.dirs.iter().any(|dir| dir.canonicalize().ok() == output.dir().canonicalize().ok()) {
            return Err(Error::file(output.dir(), "this folder holds a shard; merge into another"));
        }
        self.plan.check_names(output)?;
        self.plan.summarise(&self.journals, output)
    }
}

fn open_one(dir: &Path) -> Result<(&Path, Header, Journal), Error> {
    let path = dir.join(SHARD_FILE);
    if !path.is_file() {
        return Err(Error::file(
            dir,
            "there is no finished shard here; write one with `genebag run STUDY --shard I/N --out DIR`",
        ));
    }
    let journal = Journal::open_whole(&path)?;
    Ok((dir, journal.header()?, journal))
}
