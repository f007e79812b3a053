//! Each prep step, between each kind of values.

use genebag_pipeline::Adapting;

use super::{
    accuracy, adapt, assert_close, brighter, changed, fit, raw, scores, simulate, warnings,
};

#[test]
fn every_prep_serves_logarithms_ratios_intensities_and_counts() {
    let (logged, classes) = simulate(&[20, 20], 1);
    let (new, new_classes) = simulate(&[20, 20], 2);
    let counts = |data| changed(data, |gene, it| if gene < 30 { it.exp2().round() } else { 0.0 });
    let shifted = brighter(&new);
    let cohorts = [changed(&new, |_, it| it - 8.0), raw(&shifted), counts(&shifted)];
    let trainings = [
        (
            logged.clone(),
            "auto none clip=5:12,gene-z sample-z rank,gene-z quantile gene-z,clip=-2:2",
        ),
        (
            raw(&logged),
            "auto clip=20:9000,vary=2:10,log10 log2,sample-z,gene-z quantile,log2 gene-z",
        ),
        (counts(&logged), "auto log-cpm"),
    ];
    for (data, preps) in trainings {
        for prep in preps.split(' ') {
            let model = fit(&(data.clone(), classes.clone()), &format!("prep={prep}"));
            for (kind, new) in cohorts.iter().enumerate() {
                let found = accuracy(&adapt(&model, new).0, new, &new_classes);
                assert!(found >= 0.85, "{prep} on cohort {kind}: {found}");
            }
        }
    }
}

#[test]
fn raw_values_score_as_their_logarithms_do() {
    let ((logged, classes), (new, _)) = (simulate(&[20, 20], 1), simulate(&[10, 10], 2));
    for training in [logged.clone(), raw(&logged)] {
        let model = fit(&(training, classes.clone()), "");
        let [of_logs, of_raw] =
            [new.clone(), raw(&new)].map(|it| scores(&adapt(&model, &it).0, &it));
        assert_close(&of_raw, &of_logs);
    }
}

#[test]
fn genes_that_are_not_standardised_return_to_their_training_means() {
    let training = simulate(&[15, 15, 15], 1);
    let new = brighter(&training.0);
    for options in ["method=pam", "prep=none kernel=rbf"] {
        let model = fit(&training, options);
        assert_close(&scores(&adapt(&model, &new).0, &new), &scores(&model, &training.0));
    }
}

#[test]
fn a_log_that_auto_would_not_take_stays() {
    let training = simulate(&[15, 15, 15], 1);
    let model = fit(&training, "prep=log10");
    assert_close(&scores(&adapt(&model, &training.0).0, &training.0), &scores(&model, &training.0));
}

#[test]
fn a_model_of_plain_raw_values_refuses_logarithms() {
    let (logged, classes) = simulate(&[20, 20], 1);
    let model = fit(&(raw(&logged), classes), "prep=none");
    let error = model.adapt(&logged, &Adapting::default()).unwrap_err().to_string();
    assert!(error.contains("cannot be adapted") && error.contains("--prep auto"), "{error}");
}

#[test]
fn a_model_of_cycles_reads_cycles_and_raw_abundances_and_warns_of_logged_ones() {
    let levels = |data| changed(data, |gene, value| value + 8.0 * (gene % 2) as f64);
    let cycles = |data| changed(data, |_, value| 40.0 - value);
    let ((old, classes), (new, new_classes)) = (simulate(&[20, 20], 1), simulate(&[10, 10], 2));
    let (old, new) = (levels(&old), levels(&new));
    let model = fit(&(cycles(&old), classes), "prep=negate,gene-z");
    for readable in [cycles(&new), raw(&new)] {
        let (adapted, notes) = adapt(&model, &readable);
        assert!(accuracy(&adapted, &readable, &new_classes) > 0.9 && warnings(&notes).is_empty());
    }
    assert_eq!(warnings(&adapt(&model, &new).1), ["reversed-values"]);
}
