//! The methods paragraph: every setting of one profile's analysis, in sentences.

mod clinical;
mod design;
mod genes;
mod method;
mod platforms;
mod prep;
mod sites;

use std::collections::BTreeSet;

use genebag_metrics::Metric;
use genebag_pipeline::Method;
use genebag_study::{ProfileResults, Results};

use super::lookup::{leading, leading_estimate};
use crate::page::Page;
use crate::words::{class_sizes, conditions, count, list};
use crate::{decisions, intervals, subgroups};

const VALENTINI: &str = "Valentini G, Muselli M, Ruffino F (2004). Cancer recognition with bagged \
    ensembles of support vector machines. Neurocomputing 56:461–466.";
pub(super) const HAN_AND_LI: &str = "Han H, Li X-L (2011). Multi-resolution independent component \
    analysis for high-performance tumor classification and biomarker discovery. BMC Bioinformatics \
    12(Suppl 1):S7.";
/// The methods whose descriptions cite a paper.
const CITED: [(&str, &str); 3] = [
    (
        "enet",
        "Zou H, Hastie T (2005). Regularization and variable selection via the elastic net. \
         Journal of the Royal Statistical Society B 67:301–320.",
    ),
    (
        "pam",
        "Tibshirani R, Hastie T, Narasimhan B, Chu G (2002). Diagnosis of multiple cancer types \
         by shrunken centroids of gene expression. PNAS 99:6567–6572.",
    ),
    (
        "tsp",
        "Tan AC, Naiman DQ, Xu L, Winslow RL, Geman D (2005). Simple decision rules for \
         classifying human cancers from gene expression profiles. Bioinformatics 21:3896–3904.",
    ),
];
pub(super) const STABILITY: &str = "Stability across the profiles was measured as by Han and Li \
    (2011): δa is the mean over the profiles of 1 − s/μ, and δr that of (μ* − μ)/s, where μ and s \
    are the mean and the standard deviation of a method's success over the repeats, and μ* is the \
    reference method's mean.";

pub(super) fn add(page: &mut Page, profile: &ProfileResults, results: &Results) {
    let mut fitting = vec![data(profile)];
    fitting.extend(design::in_words(profile));
    fitting.extend(platforms::in_words(profile));
    if profile.methods.iter().any(Method::reads_prep) {
        fitting.push(prep::in_words(&profile.prep_steps));
    }
    if profile.methods.iter().any(|method| method.reads_prep() && !method.adjusts_batch()) {
        fitting.push("Any missing value took the gene's mean in the training samples.".into());
    }
    fitting.extend(method::in_words(&profile.methods, profile.class_names.len()));
    fitting.extend(clinical::covariates(profile));
    let mut testing = validation(profile, results.permutations);
    testing.extend(clinical::learning_curve(profile));
    let version = env!("CARGO_PKG_VERSION");
    testing.push(format!("The analysis used genebag {version} with seed {}.", results.seed));
    let mut paragraphs = vec![fitting.join(" "), testing.join(" "), VALENTINI.into()];
    paragraphs.extend(profile.methods.iter().any(method::is_mica).then(|| HAN_AND_LI.into()));
    paragraphs.extend(profile.added_value.as_ref().map(|_| clinical::PRE_VALIDATION.into()));
    for (name, paper) in CITED {
        let is_used = profile.methods.iter().any(|method| method.settings().method == name);
        paragraphs.extend(is_used.then(|| paper.into()));
    }
    page.heading("Methods, for a manuscript");
    page.quotation(paragraphs);
    page.paragraph("To repeat this analysis, give the study.ron beside this page to genebag run.");
}

fn data(profile: &ProfileResults) -> String {
    let positive = match &profile.class_names[..] {
        [_, positive] => format!(", with {positive} as the positive class"),
        _ => String::new(),
    };
    let sentence = |start: &str, rest: String| {
        if rest.is_empty() { rest } else { format!(" {start} {rest}.") }
    };
    format!(
        "We classified {} ({}) by the expression of {}{positive}.{}{}",
        count(profile.labels.len(), "sample"),
        class_sizes(&profile.labels.class_sizes(), &profile.class_names),
        count(profile.gene_count, "gene"),
        sentence("The samples were chosen by", conditions(&profile.filters)),
        sentence("We left out the genes that match", list(profile.exclude.iter().cloned()))
    )
}

fn validation(profile: &ProfileResults, permutations: usize) -> Vec<String> {
    let adapts = profile.notes.iter().any(|note| note.kind() == "adapted-batches");
    let exception = if adapts { ", except the adaptation to a batch that had none" } else { "" };
    let mut sentences = vec![format!(
        "Performance was estimated by {}, with every step that learns from the data fitted on \
         the training samples alone{exception}.",
        profile.validation
    )];
    if let Some(column) = &profile.group {
        sentences.push(format!(
            "Samples with the same {column} ({}) were kept together in every split and bootstrap.",
            count(profile.labels.group_count(), "group")
        ));
    }
    if let Some(batch) = &profile.batch
        && profile.methods.iter().any(Method::adjusts_batch)
    {
        let names: BTreeSet<_> = batch.values.iter().collect();
        sentences.push(format!(
            "The batches were given by {} ({}).",
            batch.column,
            count(names.len(), "value")
        ));
    }
    if !profile.headline.calibration.is_empty() {
        let leads = match profile.class_names.len() {
            2 => "",
            _ => " of each class's lead over the best other class",
        };
        sentences.push(format!(
            "Probabilities came from Platt's sigmoid{leads}, fitted on inner cross-validated scores."
        ));
    }
    if leading(profile, Metric::MULTICLASS_BRIER).is_some() {
        sentences.push("To give each class a probability, these were divided by their sum.".into());
    }
    sentences.push("Margins are those of Valentini et al. (2004).".into());
    sentences.push(intervals::methods(profile.split_count == 1, profile.group.is_some()));
    sentences.extend(sites::in_words(profile));
    sentences.extend(subgroups::methods(&profile.subgroups));
    sentences.extend(decisions::methods(&profile.decisions, &|it| leading_estimate(profile, it)));
    let tests = [
        ("corrected-t", "Nadeau and Bengio's corrected t-test"),
        ("mcnemar", "McNemar's exact test"),
        ("bootstrap", "a paired bootstrap of the test samples"),
    ];
    let used = tests.iter().filter(|test| profile.comparisons.iter().any(|row| row.test == test.0));
    let used = list(used.map(|test| test.1.into()));
    if !used.is_empty() {
        sentences.push(format!("Results on the same splits were compared by {used}."));
    }
    if permutations > 0 {
        sentences.push(format!(
            "The p-values against chance came from repeating the whole analysis on {} of the labels.",
            count(permutations, "permutation")
        ));
    }
    sentences
}
