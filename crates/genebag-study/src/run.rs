//! Doing a plan's work: every split and permutation once, into a journal.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use genebag_core::{Labels, Seed};
use genebag_cv::Split;
use genebag_pipeline::{MethodOutcome, Pipeline};

use crate::plan::Profile;
use crate::shard::SHARD_FILE;
use crate::store::{Header, Journal, PermutationRecord, SplitRecord};
use crate::summary::{Scorecard, SplitMeasures};
use crate::tables::STUDY;
use crate::{Error, Output, Plan, Results, Shard, permutation};

/// Is told how many splits are done and how many there are, from any thread. The first call counts
/// the splits that an interrupted run had finished.
pub type Progress<'a> = dyn Fn(usize, usize) + Sync + 'a;

/// What one thread does at a time, and what a journal stores.
#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Split(usize),
    /// Training and testing on all samples, for the .632+ estimate.
    Resubstitution,
    Permutation(usize),
}

impl Plan {
    /// Runs the study, or what an interrupted run of it in the same folder left, and stages its tables.
    ///
    /// # Errors
    /// If a method fails on a split, or the output cannot be written.
    pub fn run(&self, output: &mut Output, progress: &Progress<'_>) -> Result<Results, Error> {
        self.check_names(output)?;
        let journal = self.work(Shard::WHOLE, output, progress)?;
        self.summarise(&[journal], output)
    }

    /// Runs one share of the study, and stages it for [`Shards`](crate::Shards) to merge.
    ///
    /// # Errors
    /// As [`Self::run`].
    pub fn run_shard(
        &self,
        shard: Shard,
        output: &mut Output,
        progress: &Progress<'_>,
    ) -> Result<(), Error> {
        output.check(SHARD_FILE)?;
        output.add(STUDY, self.study.to_ron()?.as_bytes())?;
        self.work(shard, output, progress)?.copy_in_order(output.stream(SHARD_FILE)?)
    }

    /// A profile's units. Their numbers run on from one profile to the next.
    pub(crate) fn units(&self, profile: &Profile) -> impl Iterator<Item = Unit> + use<> {
        let resubstitution = profile.validation.is_bootstrap().then_some(Unit::Resubstitution);
        (0..profile.splits.len())
            .map(Unit::Split)
            .chain(resubstitution)
            .chain((0..self.study.permutations).map(Unit::Permutation))
    }

    fn work(
        &self,
        shard: Shard,
        output: &mut Output,
        progress: &Progress<'_>,
    ) -> Result<Journal, Error> {
        let journal = Journal::resume(&output.journal_path(), &Header::new(self, shard)?)?;
        output.keep_journal(true);
        let (mut waiting, mut done, mut total) = (Vec::new(), 0, 0);
        let calibrating: Vec<Pipeline> = self
            .profiles
            .iter()
            .map(|profile| profile.pipeline.clone().with_probabilities())
            .collect();
        let units = self
            .profiles
            .iter()
            .enumerate()
            .flat_map(|(index, profile)| self.units(profile).map(move |unit| (index, unit)));
        for (number, (profile, unit)) in
            units.enumerate().filter(|(number, _)| shard.holds(*number))
        {
            let splits = if matches!(unit, Unit::Permutation(_)) {
                self.profiles[profile].splits.len()
            } else {
                1
            };
            total += splits;
            if journal.has(number) {
                done += splits;
            } else {
                waiting.push((number, profile, unit));
            }
        }
        progress(done, total);
        let done = AtomicUsize::new(done);
        let tick = || progress(done.fetch_add(1, Relaxed) + 1, total);
        let seed = Seed::new(self.study.seed);
        let outcome = for_each_in_turn(&waiting, |&(number, index, unit)| {
            let profile = &self.profiles[index];
            let evaluate = |pipeline, split: &Split, at| {
                let outcomes = profile.evaluate(pipeline, &profile.labels, split, seed, at)?;
                journal.append(number, &SplitRecord::new(outcomes)).inspect(|()| tick())
            };
            match unit {
                Unit::Split(at) => evaluate(&calibrating[index], &profile.splits[at], at),
                Unit::Resubstitution => {
                    evaluate(&profile.pipeline, &profile.everyone(), profile.splits.len())
                }
                Unit::Permutation(at) => journal
                    .append(number, &profile.permutation(seed.child("permutation", at), &tick)?),
            }
        });
        output.keep_journal(matches!(outcome, Ok(()) | Err(Error::File { .. })));
        outcome.map(|()| journal)
    }
}

/// Gives each thread one item at a time, and returns the error of the earliest item that fails.
///
/// A parallel iterator would let a thread that waits inside one split start another, and memory
/// would grow past one split per thread. Here a thread that has run out helps inside the others' splits.
fn for_each_in_turn<T: Sync>(
    items: &[T],
    work: impl Fn(&T) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let next = AtomicUsize::new(0);
    let failures = rayon::broadcast(|_| {
        loop {
            let index = next.fetch_add(1, Relaxed);
            if let Err(error) = work(items.get(index)?) {
                next.store(items.len(), Relaxed);
                return Some((index, error));
            }
        }
    });
    failures
        .into_iter()
        .flatten()
        .min_by_key(|(index, _)| *index)
        .map_or(Ok(()), |(_, error)| Err(error))
}

impl Profile {
    pub(crate) fn everyone(&self) -> Split {
        Split::new(0, (0..self.labels.len()).collect(), (0..self.labels.len()).collect())
    }

    fn evaluate(
        &self,
        pipeline: &Pipeline,
        labels: &Labels,
        split: &Split,
        seed: Seed,
        number: usize,
    ) -> Result<Vec<MethodOutcome>, Error> {
        pipeline.evaluate(&self.values, labels, split, seed, number).map_err(|cause| {
            Error::Pipeline {
                place: format!("{}, split {}", self.name(), number + 1),
                cause: cause.with_ids(&self.sample_ids, &self.gene_ids),
            }
        })
    }

    /// The whole validation, splits included, with permuted labels.
    fn permutation(&self, seed: Seed, tick: &dyn Fn()) -> Result<PermutationRecord, Error> {
        let drawn = permutation::draw(&self.validation, &self.labels, &self.splits, seed);
        let (labels, splits) = drawn.ok_or_else(|| {
            Error::Setting(format!("{}: permuted labels leave a class out of the training samples; choose another scheme", self.name()))
        })?;
        let mut scorecard = Scorecard::new(self.methods(), &labels, &splits);
        for (number, split) in splits.iter().enumerate() {
            let outcomes = self.evaluate(&self.pipeline, &labels, split, seed, number)?;
            scorecard.add(&outcomes, &SplitMeasures::all(&outcomes, &labels, split));
            tick();
        }
        Ok(scorecard.tested_means())
    }
}
