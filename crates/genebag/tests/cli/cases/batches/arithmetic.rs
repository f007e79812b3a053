//! The adjustment against the same formulas, worked out here one value at a time.

use super::{ADJUSTED, in_sites, in_three_sites, is_tested, predictions, shifted, site, site_of};
use crate::cohort::{Cohort, DATA, Sample};
use crate::sandbox::assert_close;

/// The mean and the sum of squares of the values that are present, their number, and that of all.
fn moments(samples: &[&Sample], gene: usize) -> [f64; 4] {
    let values = samples.iter().map(|sample| sample.values[gene]);
    let present: Vec<f64> = values.filter(|value| !value.is_nan()).collect();
    let mean = present.iter().sum::<f64>() / present.len() as f64;
    let squares = present.iter().map(|value| (value - mean).powi(2)).sum();
    [mean, squares, present.len() as f64, samples.len() as f64]
}

fn standardised(cohort: &Cohort, sample: &Sample, gene: usize) -> f64 {
    let trained = |site: Option<&str>| -> Vec<&Sample> {
        let is_in = |own: &&Sample| site.is_none_or(|site| site == site_of(own));
        cohort.samples.iter().filter(|own| !is_tested(own)).filter(is_in).collect()
    };
    let (value, peers) = (sample.values[gene], trained(Some(site_of(sample))));
    if peers.is_empty() {
        let [mean, squares, _, size] = moments(&trained(None), gene);
        return (value - mean) / (squares / (size - 1.0)).sqrt();
    }
    let [mean, mut squares, k, size] = moments(&peers, gene);
    let mut freedom = size - 1.0;
    if k < 10.0 {
        let sites = ["large", "ten", "nine", "few"].map(|site| moments(&trained(Some(site)), gene));
        squares = sites.iter().map(|site| site[1]).sum();
        freedom = sites.iter().map(|site| site[3] - 1.0).sum();
    }
    let inflation = if is_tested(sample) { (1.0 + 1.0 / k).sqrt() } else { 1.0 };
    (value - mean) / (squares / freedom).sqrt() / inflation
}

fn adjusted_by_hand(cohort: &Cohort) -> Cohort {
    let mut adjusted = cohort.clone();
    for (sample, own) in cohort.samples.iter().zip(&mut adjusted.samples) {
        for (gene, value) in own.values.iter_mut().enumerate() {
            *value = standardised(cohort, sample, gene);
        }
    }
    adjusted.map_values(|value| if value.is_nan() { 0.0 } else { value })
}

#[test]
fn every_learner_gets_the_values_of_the_formulas() {
    for sizes in [&[36, 36][..], &[24, 24, 24]] {
        let mut cohort = shifted(in_sites(sizes, site));
        for (at, sample) in cohort.samples.iter_mut().enumerate() {
            sample.values[at % 40] = f64::NAN;
        }
        let options = "--cv column:split --method svm,dlda,pca-lda,enet,pam --genes 4,16 --bags 3";
        let expected =
            predictions(&adjusted_by_hand(&cohort), &format!("{DATA} --prep none {options}"));
        for prep in ["gene-z", "none"] {
            let found = predictions(&cohort, &format!("{ADJUSTED} --prep {prep} {options}"));
            assert_eq!(found.texts("sample"), expected.texts("sample"));
            assert_close(&found.numbers("score"), &expected.numbers("score"), 1e-3);
        }
    }
}

#[test]
fn it_stands_between_the_steps_before_and_after_gene_z() {
    let cohort = shifted(in_sites(&[36, 36], site));
    let options = "--cv column:split --genes 8 --bags 0";
    let raw = cohort.clone().map_values(f64::exp2);
    let found = predictions(&raw, &format!("{ADJUSTED} --prep log2,gene-z,sample-z {options}"));
    let expected =
        predictions(&adjusted_by_hand(&cohort), &format!("{DATA} --prep sample-z {options}"));
    assert_close(&found.numbers("score"), &expected.numbers("score"), 1e-4);
}

/// An inner fold that was not adjusted would tune and calibrate differently under the shift.
#[test]
fn a_shift_of_each_batch_changes_nothing_that_is_tuned_or_calibrated() {
    for cv in ["kfold:3x1", "by:site", "bootstrap:2"] {
        let options = format!(
            "{ADJUSTED} --prep gene-z --cv {cv} --genes 4,16,all,tuned,blend --bags 3 --threshold tuned"
        );
        let plain = predictions(&in_three_sites(), &options);
        let moved = predictions(&shifted(in_three_sites()), &options);
        assert_close(&moved.numbers("score"), &plain.numbers("score"), 1e-4);
        let [plain, moved] =
            [plain, moved].map(|all| all.only("genes=tuned").numbers("probability"));
        assert_close(&moved, &plain, 1e-4);
    }
}

#[test]
fn a_method_that_does_not_adjust_is_untouched_by_one_that_does() {
    let sandbox = shifted(in_three_sites()).save();
    let study = |methods: &str| {
        let profile = r#"(matrix: "matrix.tsv", samples: "sheet.tsv", batch: "site")"#;
        format!(r#"(profiles: [{profile}], methods: [{methods}], cv: "by:site")"#)
    };
    let plain = r#"(genes: "16", bags: 3)"#;
    let adjusted = r#"(name: "adjusted", genes: "16", bags: 3, adjust_batch: true)"#;
    sandbox.write("one.ron", study(plain));
    sandbox.write("both.ron", study(&format!("{adjusted}, {plain}")));
    sandbox.run("run one.ron --out one");
    sandbox.run("run both.ron --out both");
    let both = sandbox.table("both/predictions.tsv");
    assert_eq!(both.only("method=svm"), sandbox.table("one/predictions.tsv"));

    let summary = sandbox.table("both/summary.tsv").only("metric=balanced_accuracy rule=avg");
    let (adjusted, plain) = (summary.mean("method=adjusted"), summary.mean("method=svm"));
    assert!(adjusted > plain + 0.1, "{adjusted} against {plain}");
}
