//! Reading each profile's units back, and adding them up.

use genebag_core::{Labels, Seed, Stop};
use genebag_cv::Split;
use genebag_metrics::{Mean, Metric};
use genebag_pipeline::Predictions;
use rayon::prelude::*;

use super::appraisal::HeadlineTests;
use super::comparisons::Pairing;
use super::gene_sets::{GeneSetTotals, GeneSets};
use super::measures::{SplitMeasures, each_result, keys};
use super::rows::{Extras, ResultTotals};
use super::scorecard::Scorecard;
use super::sites::Jackknife;
use super::sizes::{EffectiveSizes, delong_interval};
use super::test_sets::TestSet;
use super::{added_value, decisions, display, headline, learning_curve, reversal, small_classes, stability};
use crate::plan::{Profile, Unit, Work};
use crate::store::{FinishedSplit, Journals};
use crate::{Error, Key, Plan, ProfileResults, Results, SummaryRow};

/// The results, and for each profile how often its gene sets held each gene.
///
/// `show` sees the splits as they pass, which spares a caller reading them again.
pub(crate) fn summarise(
    plan: &Plan,
    journals: &Journals,
    stop: &Stop,
    mut show: impl FnMut(&[FinishedSplit]) -> Result<(), Error> + Send,
) -> Result<(Results, Vec<Vec<GeneSetTotals>>), Error> {
    let (seed, permutations) = (plan.study.seed, plan.study.permutations);
    let (mut profiles, mut gene_sets) = (Vec::new(), Vec::new());
    for units in plan.units().chunk_by(|one, next| one.profile == next.profile) {
        let profile = &plan.profiles[units[0].profile];
        let (splits, others) = units.split_at(profile.splits.len());
        let mut summary = Summary::new(profile, journals);
        journals.each_few_splits(&plan.profiles, splits, stop, |splits| {
            let (shown, added) = rayon::join(|| show(splits), || summary.add_splits(splits));
            shown.and(added)
        })?;
        for &unit in others {
            stop.check()?;
            match unit.work {
                Work::Permutation(_) => summary.add_permutation(unit)?,
                Work::Learning(..) => {}
                _ => summary.add_resubstitution(unit)?,
            }
        }
        let whole = &summary.scorecard.totals[summary.leading];
        let curve = learning_curve::rows(profile, (journals, others), whole, stop)?;
        let (mut results, sets) = summary.finish(Seed::new(seed), stop)?;
        results.learning_curve = curve;
        results.added_value = added_value::of(profile, &results.comparisons);
        profiles.push(results);
        gene_sets.push(sets);
    }
    let stability = stability::rows(&profiles, plan.reference);
    Ok((Results { profiles, stability, seed, permutations }, gene_sets))
}

/// All that is kept of one profile while its splits stream past.
struct Summary<'a> {
    profile: &'a Profile,
    journals: &'a Journals,
    keys: Vec<Key>,
    scorecard: Scorecard<'a>,
    /// For each result.
    extras: Vec<Extras>,
    pairing: Pairing<'a>,
    gene_sets: GeneSets<'a>,
    /// The headline result, and its predictions in each split.
    leading: usize,
    leading_predictions: Vec<Predictions>,
}

impl<'a> Summary<'a> {
    fn new(profile: &'a Profile, journals: &'a Journals) -> Self {
        let keys = keys(profile.methods());
        let scorecard = Scorecard::new(profile, &profile.labels, &profile.splits);
        let leading = Key::leading(&profile.methods()[0]);
        let mut extras = Extras::default();
        if profile.validation.is_bootstrap() {
            extras.left_out = vec![Mean::default(); profile.labels.len()];
        }
        Self {
            profile,
            journals,
            pairing: Pairing::new(profile, keys.len(), scorecard.leaves_one_out),
            scorecard,
            extras: vec![extras; keys.len()],
            gene_sets: GeneSets::new(profile),
            leading: keys.iter().position(|key| *key == leading).unwrap_or(0),
            leading_predictions: Vec::new(),
            keys,
        }
    }

    /// Measures the splits in parallel, and adds them up in order.
    fn add_splits(&mut self, splits: &[FinishedSplit]) -> Result<(), Error> {
        let profile = self.profile;
        let measure = |it: &FinishedSplit| {
            SplitMeasures::all(&it.outcomes, &profile.labels, &profile.splits[it.number])
        };
        let measures: Vec<Vec<SplitMeasures>> = splits.par_iter().map(measure).collect();
        for (split, measures) in splits.iter().zip(&measures) {
            self.add_split(split, measures)?;
        }
        Ok(())
    }

    fn add_split(
        &mut self,
        finished: &FinishedSplit,
        measures: &[SplitMeasures],
    ) -> Result<(), Error> {
        let FinishedSplit { unit, number, outcomes } = finished;
        let split = &self.profile.splits[*number];
        self.scorecard.add(outcomes, measures);
        self.pairing.add(outcomes, measures);
        self.gene_sets.add(outcomes).ok_or_else(|| self.journals.damaged(*unit))?;
        self.leading_predictions.extend(each_result(outcomes).nth(self.leading).cloned());
        for (index, result) in each_result(outcomes).enumerate() {
            let extras = &mut self.extras[index];
            if self.profile.validation.sites().is_some() {
                extras.sites.push(measures[index].confusion.clone());
            } else if self.profile.splits.len() == 1 {
                let scores = result.scores().as_slice();
                extras.delong = delong_interval(&self.profile.labels, split.test(), scores);
            }
            add_samples(extras, result, split, &self.profile.labels);
        }
        Ok(())
    }

    fn add_resubstitution(&mut self, unit: Unit) -> Result<(), Error> {
        let everyone = self.profile.everyone();
        let outcomes = self.journals.outcomes(unit, self.profile, &everyone)?;
        let measures = SplitMeasures::all(&outcomes, &self.profile.labels, &everyone);
        for (extras, measures) in self.extras.iter_mut().zip(measures) {
            extras.resubstitution = Some(measures.confusion);
        }
        Ok(())
    }

    fn add_permutation(&mut self, unit: Unit) -> Result<(), Error> {
        let record = self.journals.permutation(unit)?;
        if record.len() != self.keys.len() {
            return Err(self.journals.damaged(unit));
        }
        for (extras, means) in self.extras.iter_mut().zip(record) {
            for (values, mean) in extras.permuted.iter_mut().zip(means) {
                // An undefined MCC means that one class was always called, which is no correlation.
                values.push(mean.unwrap_or(0.0));
            }
        }
        Ok(())
    }

    fn finish(
        self,
        seed: Seed,
        stop: &Stop,
    ) -> Result<(ProfileResults, Vec<GeneSetTotals>), Error> {
        let Self { profile, leading, .. } = self;
        let (gene_sets, mut findings) = self.gene_sets.totals();
        let sets_by_result: Vec<&GeneSetTotals> = gene_sets
            .iter()
            .flat_map(|set| profile.methods()[set.method].rules().iter().map(move |_| set))
            .collect();
        let confusion = &self.scorecard.totals[leading].confusion;
        let calibration = &self.extras[leading].probabilities.calibration;
        findings.extend(small_classes::missed_warning(profile, confusion));
        let mut summary = self.summary_rows(&sets_by_result);
        let appraisal = self.headline_tests().appraise(profile, &mut summary);
        findings.extend(appraisal.notes);
        let ((overview, top_genes), comparisons) = rayon::join(
            || display::views(profile, &gene_sets),
            || self.pairing.comparisons(&self.keys, seed, stop),
        );
        let sizes =
            EffectiveSizes::new(&profile.labels, &profile.splits, self.scorecard.leaves_one_out);
        let mut summary = self.summary_rows(&sets_by_result, &sizes);
        let tested = (&self.keys[leading], &self.leading_predictions[..]);
        let decisions = decisions::add(profile, tested, sizes.all(), &mut summary, &mut findings);
        let mut results = ProfileResults {
            name: profile.name().into(),
            sample_ids: profile.input.sample_ids.clone(),
            class_names: profile.class_names.clone(),
            labels: profile.labels.clone(),
            group: profile.group.clone(),
            filters: profile.settings.filters.clone(),
            exclude: profile.settings.exclude.clone(),
            provenance: profile.provenance.clone(),
            participants: profile.participants.clone(),
            batch: profile.batch.clone(),
            gene_count: profile.input.gene_ids.len(),
            prep: profile.settings.prep.clone(),
            prep_steps: profile.prep.clone(),
            validation: profile.validation.description(&profile.splits),
            sites: profile.validation.sites().map(String::from),
            split_count: profile.splits.len(),
            methods: profile.pipeline.methods().to_vec(),
            notes: profile.notes.clone(),
            audit: profile.findings.clone(),
            findings,
            summary,
            decisions,
            verdict: appraisal.verdict,
            subgroups: appraisal.subgroups,
            comparisons: comparisons?,
            headline: headline::headline(
                profile,
                self.keys[leading].clone(),
                &self.leading_predictions,
                self.scorecard.leaves_one_out,
                (confusion, calibration, &sets_by_result[leading].counts),
            ),
            added_value: None,
            learning_curve: Vec::new(),
            top_genes,
            overview,
        };
        if self.scorecard.leaves_one_out {
            let warning = reversal::warning(profile, &results.headline, leading, seed, stop)?;
            results.findings.extend(warning);
        }
        Ok((results, gene_sets))
    }

    fn headline_tests(&self) -> HeadlineTests<'_> {
        let leaves_one_out = self.scorecard.leaves_one_out;
        HeadlineTests {
            key: &self.keys[self.leading],
            sets: TestSet::all(&self.profile.splits, &self.leading_predictions, leaves_one_out),
            leaves_one_out,
            permuted: self.extras[self.leading].permuted(&Metric::BALANCED_ACCURACY),
        }
    }

    fn summary_rows(&self, sets_by_result: &[&GeneSetTotals]) -> Vec<SummaryRow> {
        let pooled = self.scorecard.leaves_one_out;
        let Profile { labels, splits, .. } = self.profile;
        let mut sizes = EffectiveSizes::new(labels, splits, pooled);
        if self.scorecard.weighs_sites {
            sizes = sizes.pairing_within(labels, &Vec::from_iter(splits.iter().map(Split::test)));
        }
        let mut rows = Vec::new();
        for (index, key) in self.keys.iter().enumerate() {
            let result = ResultTotals {
                key,
                class_names: &self.profile.class_names,
                sizes,
                totals: &self.scorecard.totals[index],
                extras: &self.extras[index],
                gene_set: sets_by_result[index],
                pooled,
                weighs_sites: self.scorecard.weighs_sites,
                jackknife: Jackknife::new(&self.extras[index].sites),
            };
            rows.extend(result.rows());
        }
        rows
    }
}

/// Adds what is gathered sample by sample.
fn add_samples(extras: &mut Extras, result: &Predictions, split: &Split, labels: &Labels) {
    for (at, &sample) in split.test().iter().enumerate() {
        let (truth, call) = (labels.classes()[sample], result.calls()[at]);
        if let Some(successes) = extras.left_out.get_mut(sample) {
            successes.add(f64::from(call == truth));
        }
        extras.probabilities.add(result, at, truth);
    }
}
