//! What the checks are there to find, each put into noise.

use genebag_core::Draws;

use super::draft::{Draft, Place};
use super::leaks::{corrected, half_depth, imputed, named, noise, oversampled, replicated};

pub(super) struct Artefact {
    /// The finding that is due.
    pub(super) kind: &'static str,
    pub(super) name: &'static str,
    pub(super) make: fn(&mut Draws) -> Draft,
    /// Its rate of detection is reported, and has no bound.
    pub(super) is_faint: bool,
}

const fn artefact(
    kind: &'static str,
    name: &'static str,
    make: fn(&mut Draws) -> Draft,
) -> Artefact {
    Artefact { kind, name, make, is_faint: false }
}

const fn faint(artefact: Artefact) -> Artefact {
    Artefact { is_faint: true, ..artefact }
}

pub(super) const ARTEFACTS: &[Artefact] = &[
    artefact("depth-follows-class", "half depth, with --prep gene-z", |draws| {
        let mut draft = half_depth(draws);
        draft.analysis.prep = "gene-z".parse().ok();
        draft
    }),
    artefact("depth-follows-class", "half depth, logged", |draws| {
        half_depth(draws).map(|count, _| (count + 1.0).log2())
    }),
    artefact("depth-follows-class", "half depth, as logged counts per million", |draws| {
        half_depth(draws).per_million().map(|count, _| (count + 1.0).log2())
    }),
    faint(artefact("depth-follows-class", "half depth, as voom's logs", |draws| {
        half_depth(draws).map(|count, _| count + 0.5).per_million().map(|value, _| value.log2())
    })),
    artefact("replicates", "5 replicates, as 3_1", |draws| {
        named(replicated(5, 0.6, draws), |at| format!("{}_{}", at / 5, at % 5))
    }),
    artefact("replicates", "2 vials of a TCGA patient", |draws| {
        let barcode = |at: usize| format!("TCGA-A6-{:04}-01{}-11R", at / 2, ["A", "B"][at % 2]);
        named(replicated(2, 0.6, draws), barcode)
    }),
    artefact("ungrouped-samples", "a column of patients", |draws| {
        let mut draft = noise(draws);
        draft.columns.push(("patient", (0..40).map(|at| format!("P{}", at / 2)).collect()));
        draft
    }),
    artefact("duplicate-samples", "every sample twice", |draws| replicated(2, 0.0, draws)),
    artefact("near-copies", "every sample twice, with noise", |draws| replicated(2, 0.1, draws)),
    artefact("oversampled", "blends of logs", |draws| oversampled(noise(draws), draws)),
    artefact("oversampled", "blends of intensities", |draws| {
        oversampled(noise(draws).map(|value, _| value.exp2()), draws)
    }),
    artefact("imputed-by-class", "30% of gaps filled by class", |draws| imputed(0.3, draws)),
    artefact("imputed-by-class", "10% of gaps filled by class", |draws| imputed(0.1, draws)),
    artefact("batch-corrected-with-labels", "a batch removed beside the class", |draws| {
        corrected(1.0, draws)
    }),
    artefact("batch-corrected-with-labels", "70% of it removed, as ComBat may", |draws| {
        corrected(0.7, draws)
    }),
    artefact("adjusted-batch-follows-class", "adjusting 2 batches, 20 and 80% positive", |draws| {
        let batches = Vec::from_iter((0..40).map(|at| usize::from((at >= 20) != (at % 5 == 0))));
        let mut draft = noise(draws).in_batches(&batches, draws);
        draft.analysis.adjusts_batch = true;
        draft
    }),
    artefact("confounded-batch", "a batch for each class", |draws| {
        noise(draws).in_batches(&Vec::from_iter((0..40).map(|at| at / 20)), draws)
    }),
    artefact("mixed-scales", "half of the samples raw", |draws| {
        noise(draws).map(|value, at| if at.class == 1 { value.exp2() } else { value })
    }),
    artefact("mixed-scales", "5 samples in log10", |draws| {
        noise(draws).map(|value, at| if at.sample < 5 { value / 10_f64.log2() } else { value })
    }),
    artefact("mixed-scales-of-genes", "30 raw proteins below logged genes", |draws| {
        noise(draws).map(|value, at| if at.gene >= 270 { value.exp2() } else { value })
    }),
    artefact("clinical-data-as-genes", "a column of ages", |draws| {
        with_first_gene("age_at_diagnosis", draws, |value, _| 9.0 * value)
    }),
    artefact("labels-as-genes", "the labels as 0 and 1", |draws| {
        with_first_gene("y", draws, |_, at| at.class as f64)
    }),
    artefact("row-numbers-as-genes", "row numbers with gaps", |draws| {
        with_first_gene("n", draws, |_, at| (3 * at.sample / 2) as f64)
    }),
    artefact("control-probes", "a spike-in doubled in one class", |draws| {
        with_first_gene("ERCC-00002", draws, |value, at| value + at.class as f64)
    }),
    artefact("missing-follows-class", "a marker absent in one class", |draws| {
        with_first_gene("marker", draws, |value, at| if at.class == 0 { f64::NAN } else { value })
    }),
    artefact("zeros-for-missing", "intensities with 0 for 10%", |draws| {
        noise(draws).map(|value, _| if draws.uniform() < 0.1 { 0.0 } else { (value + 12.0).exp2() })
    }),
    artefact("zeros-for-missing", "their logs with 0 for 10%", |draws| {
        noise(draws).map(|value, _| if draws.uniform() < 0.1 { 0.0 } else { value + 12.0 })
    }),
    artefact("empty-samples", "a sample of zeros", |draws| {
        noise(draws).map(|value, at| if at.sample == 0 { 0.0 } else { value })
    }),
    artefact("low-counts-lead", "nine genes in ten with half a read", |draws| {
        noise(draws).map(|value, at| if at.gene < 30 { value + 2.0 } else { -1.0 }).sequenced(draws)
    }),
    artefact("cycles", "qPCR cycles, at most 35", |draws| {
        noise(draws).map(|value, _| (40.0 - 2.0 * value).min(35.0))
    }),
    artefact("placeholder-class", "a class `not reported`", |draws| Draft {
        class_names: vec!["normal", "not reported", "tumor"],
        ..Draft::noise(&[18, 4, 18], 300, draws)
    }),
    artefact("control-is-positive", "classes Cancer and Control", |draws| Draft {
        class_names: vec!["Cancer", "Control"],
        ..noise(draws)
    }),
    artefact("fixed-gene-list", "a gene list", |draws| {
        let mut draft = noise(draws);
        draft.analysis.gene_list = true;
        draft
    }),
];

fn with_first_gene(id: &str, draws: &mut Draws, change: fn(f64, Place) -> f64) -> Draft {
    let mut draft = noise(draws);
    draft.genes[0] = id.into();
    draft.map(|value, at| if at.gene == 0 { change(value, at) } else { value })
}
