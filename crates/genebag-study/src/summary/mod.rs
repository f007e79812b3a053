//! From a complete journal to tables and results, streaming the splits in their order.

mod cohort;
mod comparisons;
mod display;
mod gene_sets;
mod headline;
mod rows;
mod scorecard;
mod stability;

use genebag_core::Seed;
use genebag_cv::Split;
use genebag_io::Table;
use genebag_metrics::{Calibration, Confusion, Mean};
use genebag_pipeline::{MethodOutcome, Predictions};
use rayon::prelude::*;

pub use cohort::{CohortMeasure, Truth, cohort_measures};
pub(crate) use gene_sets::GeneSetTotals;
pub(crate) use scorecard::{Scorecard, SplitMeasures, each_result, keys};

use crate::plan::Profile;
use crate::run::Unit;
use crate::store::{Journal, PermutationRecord, SplitRecord};
use crate::tables::{self, Streams};
use crate::{Error, Key, Output, Plan, ProfileResults, Results};
use comparisons::Pairing;
use gene_sets::GeneSets;
use rows::{EffectiveSizes, Evidence};

impl Plan {
    /// `journals` are the shards in order, or the one journal of a whole run.
    pub(crate) fn summarise(
        &self,
        journals: &[Journal],
        output: &mut Output,
    ) -> Result<Results, Error> {
        let mut streams = Streams::open(self, output)?;
        let mut profiles = Vec::new();
        let mut numbers = 0..;
        for profile in &self.profiles {
            let mut summary = Summary::new(profile);
            let units: Vec<(Unit, usize)> = self.units(profile).zip(&mut numbers).collect();
            let stored = |number: usize| (&journals[number % journals.len()], number);
            let (splits, others) = units.split_at(profile.splits.len());
            let splits: Vec<_> = splits.iter().map(|&(_, number)| stored(number)).collect();
            summary.add_splits(&splits, &mut streams)?;
            for &(unit, number) in others {
                match unit {
                    Unit::Permutation(_) => summary.add_permutation(stored(number))?,
                    _ => summary.add_resubstitution(stored(number))?,
                }
            }
            profiles.push(summary.finish(Seed::new(self.study.seed), &mut streams)?);
        }
        let stability = stability::rows(&profiles, self.reference);
        let results = Results {
            profiles,
            stability,
            seed: self.study.seed,
            permutations: self.study.permutations,
        };
        tables::write_results(self, &results, output)?;
        Ok(results)
    }
}

/// A journal and the number of a unit in it.
type Stored<'a> = (&'a Journal, usize);

/// One split, read back and formatted.
struct Digest<'a> {
    journal: &'a Journal,
    split: &'a Split,
    outcomes: Vec<MethodOutcome>,
    measures: Vec<SplitMeasures>,
}

/// All that is kept of one profile while its splits stream past.
struct Summary<'a> {
    profile: &'a Profile,
    keys: Vec<Key>,
    scorecard: Scorecard<'a>,
    pairing: Pairing<'a>,
    gene_sets: GeneSets<'a>,
    calibrations: Vec<Calibration>,
    leading: usize,
    leading_predictions: Vec<Predictions>,
    resubstitution: Vec<Confusion>,
    /// With bootstrap splits, each result's success on each sample.
    left_out: Vec<Vec<Mean>>,
    permuted: Vec<[Vec<f64>; 4]>,
}

impl<'a> Summary<'a> {
    fn new(profile: &'a Profile) -> Self {
        let keys = keys(profile.methods());
        let scorecard = Scorecard::new(profile.methods(), &profile.labels, &profile.splits);
        let leading = Key::leading(&profile.methods()[0]);
        Self {
            profile,
            pairing: Pairing::new(profile, keys.len(), scorecard.leaves_one_out),
            scorecard,
            gene_sets: GeneSets::new(profile),
            calibrations: vec![Calibration::default(); keys.len()],
            leading: keys.iter().position(|key| *key == leading).unwrap_or(0),
            leading_predictions: Vec::new(),
            resubstitution: Vec::new(),
            left_out: match profile.validation.is_bootstrap() {
                true => vec![vec![Mean::default(); profile.labels.len()]; keys.len()],
                false => Vec::new(),
            },
            permuted: Vec::new(),
            keys,
        }
    }

    /// Reads and formats a few splits at a time in parallel, then writes them while adding them up.
    fn add_splits(&mut self, stored: &[Stored<'a>], streams: &mut Streams) -> Result<(), Error> {
        let profile = self.profile;
        let format = streams.format(profile);
        let mut texts = vec![[Table::new(), Table::new()]; 4 * rayon::current_num_threads()];
        let batch_size = texts.len();
        for (batch, stored) in stored.chunks(batch_size).enumerate() {
            let digests =
                stored.par_iter().zip(&mut texts).enumerate().map(|(offset, (&stored, texts))| {
                    let number = batch * batch_size + offset;
                    let digest = digest(profile, stored, &profile.splits[number])?;
                    format.split(number, &digest.outcomes, texts);
                    Ok(digest)
                });
            let digests: Vec<Digest<'_>> = digests.collect::<Result<_, Error>>()?;
            let (written, added) = rayon::join(
                || texts[..digests.len()].iter().try_for_each(|texts| streams.write_split(texts)),
                || digests.iter().try_for_each(|digest| self.add(digest)),
            );
            written.and(added)?;
        }
        Ok(())
    }

    fn add(
        &mut self,
        Digest { journal, split, outcomes, measures }: &Digest<'_>,
    ) -> Result<(), Error> {
        self.scorecard.add(outcomes, measures);
        self.pairing.add(outcomes, measures);
        self.gene_sets.add(outcomes).ok_or_else(|| journal.damaged())?;
        self.leading_predictions.extend(each_result(outcomes).nth(self.leading).cloned());
        let labels = &self.profile.labels;
        for (successes, result) in self.left_out.iter_mut().zip(each_result(outcomes)) {
            for (&sample, &call) in split.test().iter().zip(result.calls()) {
                successes[sample].add(f64::from(call == labels.classes()[sample]));
            }
        }
        for (calibration, result) in self.calibrations.iter_mut().zip(each_result(outcomes)) {
            for ((&probability, &call), &sample) in
                result.probabilities().into_iter().flatten().zip(result.calls()).zip(split.test())
            {
                calibration.add(
                    probability,
                    labels.classes()[sample] == if labels.class_count() == 2 { 1 } else { call },
                );
            }
        }
        Ok(())
    }

    fn add_resubstitution(&mut self, stored: Stored<'_>) -> Result<(), Error> {
        let measures = digest(self.profile, stored, &self.profile.everyone())?.measures;
        self.resubstitution = measures.into_iter().map(|measures| measures.confusion).collect();
        Ok(())
    }

    fn add_permutation(&mut self, (journal, number): Stored<'_>) -> Result<(), Error> {
        let record: PermutationRecord = journal.read(number)?;
        if record.len() != self.keys.len() {
            return Err(journal.damaged());
        }
        self.permuted.resize(record.len(), Default::default());
        for (values, mean) in self.permuted.iter_mut().flatten().zip(record.into_iter().flatten()) {
            // An undefined MCC means that one class was always called, which is no correlation.
            values.push(mean.unwrap_or(0.0));
        }
        Ok(())
    }

    fn finish(self, seed: Seed, streams: &mut Streams) -> Result<ProfileResults, Error> {
        let Self { profile, keys, scorecard, leading, .. } = self;
        let (gene_sets, mut findings) = self.gene_sets.finish();
        let sets_by_result: Vec<&GeneSetTotals> = gene_sets
            .iter()
            .flat_map(|set| profile.methods()[set.method].rules().iter().map(move |_| set))
            .collect();
        let pooled = scorecard.leaves_one_out;
        let sizes = EffectiveSizes::new(&profile.labels, &profile.splits, pooled);
        let rows = |result: usize| {
            Evidence {
                key: &keys[result],
                class_names: &profile.class_names,
                sizes: &sizes,
                totals: &scorecard.totals[result],
                pooled,
                gene_set: sets_by_result[result],
                calibration: &self.calibrations[result],
                bootstrap: self.resubstitution.get(result).zip(self.left_out.get(result)),
                permuted: self.permuted.get(result),
            }
            .rows()
        };
        let confusion = &scorecard.totals[leading].confusion;
        findings.extend(headline::rare_class_warning(profile, confusion));
        let totals = (confusion, &self.calibrations[leading], &sets_by_result[leading].counts[..]);
        let ((overview, top_genes), (comparisons, written)) = rayon::join(
            || display::views(profile, &gene_sets),
            || (self.pairing.finish(&keys, seed), streams.write_genes(profile, &gene_sets)),
        );
        written?;
        Ok(ProfileResults {
            name: profile.name().into(),
            sample_ids: profile.sample_ids.clone(),
            class_names: profile.class_names.clone(),
            labels: profile.labels.clone(),
            group: profile.settings.group.clone(),
            filters: profile.settings.filters.clone(),
            exclude: profile.settings.exclude.clone(),
            batch: profile.batch.clone(),
            gene_count: profile.gene_ids.len(),
            prep: profile.settings.prep.clone(),
            validation: profile.validation.description(&profile.splits),
            split_count: profile.splits.len(),
            methods: profile.methods().to_vec(),
            notes: profile.notes.clone(),
            findings,
            summary: (0..keys.len()).flat_map(rows).collect(),
            comparisons,
            headline: headline::headline(
                profile,
                keys[leading].clone(),
                &self.leading_predictions,
                pooled,
                totals,
            ),
            top_genes,
            overview,
        })
    }
}

fn digest<'a>(
    profile: &Profile,
    (journal, number): Stored<'a>,
    split: &'a Split,
) -> Result<Digest<'a>, Error> {
    let outcomes = journal
        .read::<SplitRecord>(number)?
        .load(profile, split.test().len())
        .ok_or_else(|| journal.damaged())?;
    Ok(Digest {
        journal,
        split,
        measures: SplitMeasures::all(&outcomes, &profile.labels, split),
        outcomes,
    })
}
