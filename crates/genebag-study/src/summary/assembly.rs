//! From a profile's totals to its results.

use genebag_core::{Seed, Stop};
use genebag_cv::Split;
use genebag_metrics::Metric;

use super::appraisal::HeadlineTests;
use super::gene_sets::GeneSetTotals;
use super::profile::Summary;
use super::rows::ResultTotals;
use super::sites::Jackknife;
use super::sizes::EffectiveSizes;
use super::test_sets::TestSet;
use super::{added_value, decisions, display, headline, reversal, small_classes};
use crate::plan::Profile;
use crate::{Error, LearningRow, ProfileResults, SummaryRow};

impl Summary<'_> {
    pub(super) fn finish(
        self,
        learning_curve: Vec<LearningRow>,
        seed: Seed,
        stop: &Stop,
    ) -> Result<(ProfileResults, Vec<GeneSetTotals>), Error> {
        let Self { profile, leading, .. } = self;
        let (key, leaves_one_out) = (&self.keys[leading], self.scorecard.leaves_one_out);
        let (gene_sets, mut findings) = self.gene_sets.totals();
        let sets_by_result: Vec<&GeneSetTotals> = gene_sets
            .iter()
            .flat_map(|set| profile.methods()[set.method].rules().iter().map(move |_| set))
            .collect();
        let confusion = &self.scorecard.totals[leading].confusion;
        let calibration = &self.extras[leading].probabilities.calibration;
        let totals = (confusion, calibration, &sets_by_result[leading].counts[..]);
        let headline = headline::headline(
            profile,
            key.clone(),
            &self.leading_predictions,
            leaves_one_out,
            totals,
        );
        findings.extend(small_classes::missed_warning(profile, confusion));
        if leaves_one_out {
            findings.extend(reversal::warning(profile, &headline, leading, seed, stop)?);
        }

        let sizes = self.effective_sizes();
        let mut summary = self.summary_rows(&sets_by_result, &sizes);
        let tested = (key, &self.leading_predictions[..]);
        let decisions = decisions::add(profile, tested, sizes.all(), &mut summary, &mut findings);
        let appraisal = self.headline_tests().appraise(profile, &sizes, &mut summary);
        findings.extend(appraisal.notes);

        let ((overview, top_genes), comparisons) = rayon::join(
            || display::views(profile, &gene_sets),
            || self.pairing.comparisons(&self.keys, seed, stop),
        );
        let comparisons = comparisons?;
        let results = ProfileResults {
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
            added_value: added_value::of(profile, &comparisons),
            comparisons,
            headline,
            learning_curve,
            top_genes,
            overview,
        };
        Ok((results, gene_sets))
    }

    fn effective_sizes(&self) -> EffectiveSizes {
        let Profile { labels, splits, .. } = self.profile;
        let sizes = EffectiveSizes::new(labels, splits, self.scorecard.leaves_one_out);
        if !self.scorecard.weighs_sites {
            return sizes;
        }
        sizes.pairing_within(labels, &Vec::from_iter(splits.iter().map(Split::test)))
    }

    fn summary_rows(
        &self,
        sets_by_result: &[&GeneSetTotals],
        sizes: &EffectiveSizes,
    ) -> Vec<SummaryRow> {
        let mut rows = Vec::new();
        for (index, key) in self.keys.iter().enumerate() {
            let result = ResultTotals {
                key,
                class_names: &self.profile.class_names,
                sizes,
                totals: &self.scorecard.totals[index],
                extras: &self.extras[index],
                gene_set: sets_by_result[index],
                pooled: self.scorecard.leaves_one_out,
                weighs_sites: self.scorecard.weighs_sites,
                jackknife: Jackknife::new(&self.extras[index].sites),
            };
            rows.extend(result.rows());
        }
        rows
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
}
