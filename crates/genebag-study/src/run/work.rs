//! Dealing the units out to the threads, and doing one.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use genebag_core::{FreeMemory, Labels, Need, Seed};
use genebag_cv::Split;
use genebag_pipeline::{MethodOutcome, Pipeline};

use super::{Control, memory, permutation};
use crate::plan::{Profile, Step, Unit, Work};
use crate::store::{Journal, PermutationRecord, SplitRecord};
use crate::summary::{Scorecard, SplitMeasures};
use crate::{Error, Plan, Shard};

/// Does the shard's units that the journal does not hold yet.
pub(crate) fn fill_journal(
    plan: &Plan,
    shard: Shard,
    journal: &Journal,
    control: &Control<'_>,
) -> Result<(), Error> {
    let (mut waiting, mut done, mut total) = (Vec::new(), 0, 0);
    for unit in plan.units().into_iter().filter(|unit| shard.holds(unit.number)) {
        total += plan.split_count(unit);
        if journal.has(unit.number) {
            done += plan.split_count(unit);
        } else {
            waiting.push(unit);
        }
    }
    let free = FreeMemory::now();
    let records = if journal.is_in_memory() { memory::records(plan) } else { Need::default() };
    let (at_a_time, note) = memory::units_at_a_time(plan, &waiting, records, &free)?;
    if shard == Shard::WHOLE {
        memory::check_summary(plan, records, &free)?;
    }
    control.tell(note);
    control.report(done, total);
    let calibrating =
        plan.profiles.iter().map(|it| it.pipeline.clone().with_probabilities()).collect();
    let run = Run { plan, calibrating, journal, control, done: AtomicUsize::new(done), total };
    for_each_in_turn(&waiting, at_a_time, |&unit| run.unit(unit))
}

/// What the threads share.
struct Run<'a> {
    plan: &'a Plan,
    /// Each profile's pipeline with probabilities, which only the real splits need.
    calibrating: Vec<Pipeline>,
    journal: &'a Journal,
    control: &'a Control<'a>,
    done: AtomicUsize,
    total: usize,
}

impl Run<'_> {
    fn unit(&self, unit: Unit) -> Result<(), Error> {
        let profile = &self.plan.profiles[unit.profile];
        let seed = Seed::new(self.plan.study.seed);
        let (pipeline, split) = match unit.work {
            Work::Split(at) => (&self.calibrating[unit.profile], (at, &profile.splits[at])),
            Work::Resubstitution => {
                (&profile.pipeline, (profile.splits.len(), &profile.everyone()))
            }
            Work::Permutation(at) => {
                let means = self.permutation(profile, seed.child("permutation", at))?;
                return self.journal.append(unit.number, &means);
            }
            Work::Learning(step, at) => return self.learning(unit, (step, at), seed),
        };
        let outcomes = self.split(profile, pipeline, &profile.labels, split, seed)?;
        self.journal.append(unit.number, &SplitRecord::new(outcomes, profile))?;
        self.count_split();
        Ok(())
    }

    /// The headline result from a part of a split's training set.
    fn learning(&self, unit: Unit, (step, at): (Step, usize), seed: Seed) -> Result<(), Error> {
        let profile = &self.plan.profiles[unit.profile];
        let Some(curve) = &profile.learning_curve else { return Ok(()) };
        let split = curve.shrink(step, &profile.labels, (at, &profile.splits[at]));
        let mut outcomes =
            match self.split(profile, &curve.pipeline, &profile.labels, (at, &split), seed) {
                Err(Error::Pipeline { place, cause }) => {
                    let size = split.train().len();
                    let place =
                        format!("{place}, with the {size} training samples of --learning-curve");
                    return Err(Error::Pipeline { place, cause });
                }
                result => result?,
            };
        // No table lists these genes.
        outcomes.iter_mut().for_each(|outcome| outcome.order.clear());
        self.journal.append(unit.number, &SplitRecord::new(outcomes, profile))?;
        self.count_split();
        Ok(())
    }

    /// The whole validation, splits included, with permuted labels.
    fn permutation(&self, profile: &Profile, seed: Seed) -> Result<PermutationRecord, Error> {
        let drawn = permutation::draw(&profile.validation, &profile.labels, &profile.splits, seed);
        let (labels, splits) = drawn.ok_or_else(|| {
            Error::Setting(format!(
                "{}: permuted labels leave a class out of the training samples; choose another scheme",
                profile.name()
            ))
        })?;
        let mut scorecard =
            Scorecard::new(profile.methods(), &profile.validation, &labels, &splits);
        for (number, split) in splits.iter().enumerate() {
            let outcomes =
                self.split(profile, &profile.pipeline, &labels, (number, split), seed)?;
            scorecard.add(&outcomes, &SplitMeasures::all(&outcomes, &labels, split));
            self.count_split();
        }
        Ok(scorecard.tested_means())
    }

    fn split(
        &self,
        profile: &Profile,
        pipeline: &Pipeline,
        labels: &Labels,
        (number, split): (usize, &Split),
        seed: Seed,
    ) -> Result<Vec<MethodOutcome>, Error> {
        let stop = &self.control.stop;
        match pipeline.evaluate_split(&profile.input, labels, (number, split), seed, stop) {
            Ok(outcomes) => Ok(outcomes),
            Err(genebag_pipeline::Error::Stopped(stopped)) => Err(stopped.into()),
            Err(cause) => {
                let place = format!("{}, split {}", profile.name(), number + 1);
                Err(Error::Pipeline { place, cause })
            }
        }
    }

    fn count_split(&self) {
        self.control.report(self.done.fetch_add(1, Relaxed) + 1, self.total);
    }
}

/// Gives so many `threads` one item at a time, and returns the error of the earliest item that fails.
///
/// A parallel iterator would let a thread that waits inside one split start another, and memory
/// would grow past one split per thread. Here a thread that has run out helps inside the others' splits.
fn for_each_in_turn<T: Sync>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let next = AtomicUsize::new(0);
    let failures = rayon::broadcast(|thread| {
        if thread.index() >= threads {
            return None;
        }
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
