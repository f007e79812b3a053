//! The memory of summing a profile's results up, and of their tables and report.

use genebag_core::{Need, Purpose};
use genebag_pipeline::{Method, Sizes};

use crate::Plan;
use crate::plan::Profile;

/// The most samples that the report's principal components are fitted on.
const OVERVIEW_SAMPLES: usize = 150;

const ROWS: Purpose = Purpose {
    what: "the rows of predictions.tsv",
    remedy: "give --genes fewer counts, or use fewer methods",
};
const TOTALS: Purpose = Purpose {
    what: "the results of all splits and permutations",
    remedy: "use fewer repeats in --cv, fewer --permutations, or fewer counts in --genes",
};

/// The number of rows that a test sample has in predictions.tsv.
fn result_count(profile: &Profile) -> f64 {
    let results = |method: &Method| method.genes().len() * method.rules().len();
    profile.methods().iter().map(results).sum::<usize>() as f64
}

/// A score or, beyond two classes, one for each class, and perhaps as many probabilities.
fn score_count(profile: &Profile) -> f64 {
    match profile.class_names.len() {
        ..=2 => 1.0,
        classes if profile.keeps_class_probabilities => 2.0 * classes as f64,
        classes => classes as f64,
    }
}

/// Each result's confusion tables and means, and its scores where a repeat pools them.
pub(super) fn scorecard(profile: &Profile) -> Need {
    let (samples, classes) = (profile.labels.len() as f64, profile.class_names.len() as f64);
    let each = 2.0 * classes * classes + 150.0 * (classes + 20.0);
    Need::values(result_count(profile) * (each + 2.0 * samples * score_count(profile)))
}

/// What the summary keeps of a profile, in lists that grow by doubling.
pub(super) fn totals(profile: &Profile, permutations: usize) -> Need {
    let tested: usize = profile.splits.iter().map(|split| split.test().len()).sum();
    let (results, scores) = (result_count(profile), score_count(profile));
    let headline = tested as f64 * (4.0 * scores + 16.0);
    let by_split = profile.splits.len() as f64 * (40.0 * results + 60.0);
    // A comparison may keep six measures of each result on 2,000 resamples.
    let resamples = results * 2000.0 * 18.0;
    let by_permutation = permutations as f64 * (8.0 * results + 8.0);
    let by_sample = profile.labels.len() as f64 * (results * (2.0 * scores + 9.0) + 200.0);

    let genes = profile.input.gene_ids.len() as f64;
    let gene_sets: usize = profile.methods().iter().map(|method| method.genes().len()).sum();
    let tallies = Need::values(genes * (6.0 * gene_sets as f64 + 30.0));
    Need::values(headline + by_split + by_permutation + by_sample + resamples).of(&TOTALS)
        + tallies
        + scorecard(profile)
}

/// A journal in memory, which grows by doubling.
pub(crate) fn records(plan: &Plan) -> Need {
    let mut bytes = 0.0;
    for profile in plan.profiles.iter() {
        let tested: usize = profile.splits.iter().map(|split| split.test().len()).sum();
        let results = result_count(profile);
        let orders = 4.0 * (profile.methods().len() * profile.input.gene_ids.len()) as f64;
        bytes +=
            results * (tested + profile.labels.len()) as f64 * (8.0 * score_count(profile) + 4.0);
        bytes += profile.splits.len() as f64 * (orders + 16.0 * results + 64.0);
        if let Some(curve) = &profile.learning_curve {
            let rules = profile.methods()[0].rules().len();
            bytes +=
                (curve.steps.len() * rules * tested) as f64 * (8.0 * score_count(profile) + 4.0);
            bytes += (curve.steps.len() * profile.splits.len()) as f64 * 256.0;
        }
        bytes += plan.study.permutations as f64 * (36.0 * results + 64.0);
    }
    Need::bytes(2.0 * bytes).of(&TOTALS)
}

/// Four splits for each thread are read back and written at a time. The overview comes after them.
pub(super) fn summing_up(profile: &Profile, threads: usize) -> Need {
    let Profile { input, labels, splits, class_names, .. } = profile;
    let longest = |texts: &[String]| texts.iter().map(String::len).max().unwrap_or(0);
    let method = profile.methods().iter().map(|method| method.name().len()).max().unwrap_or(0);
    let names = profile.name().len() + longest(&input.sample_ids);
    let numbers = score_count(profile) + 1.0;
    // A text can have twice the room that it needs, and a number is also held twice as a value.
    let row = 2.0 * (names + method + 2 * longest(class_names) + 24) as f64 + 64.0 * numbers;
    let tested = splits.iter().map(|split| split.test().len()).max().unwrap_or(0) as f64;
    let confusion = 8.0 * (class_names.len() as f64).powi(2);
    let roles = 2.0 * (labels.len() * (names + 24)) as f64;
    let split = Need::bytes(result_count(profile) * (tested * row + confusion) + roles).of(&ROWS);

    let sizes = Sizes::new(labels.len(), 0, input.gene_ids.len(), class_names.len(), threads);
    split * splits.len().min(4 * threads) as f64
        + sizes.overview_memory(&input.prep, OVERVIEW_SAMPLES)
}
