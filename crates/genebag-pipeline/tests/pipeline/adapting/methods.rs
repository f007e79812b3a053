//! Every learner and rule, and the threshold that they get.

use genebag_core::{Dataset, Matrix, Samples};
use genebag_metrics::Mean;
use genebag_pipeline::Adapting;

use super::{
    accuracy, adapt, assert_close, brighter, changed, fit, raw, scores, simulate, warnings,
};

const METHODS: [&str; 17] = [
    "method=svm",
    "kernel=rbf",
    "kernel=poly",
    "method=lda",
    "method=pca-svm",
    "method=ica-lda",
    "method=nmf-svm",
    "method=mica-svm",
    "method=enet",
    "method=pam",
    "genes=4,8,16,blend",
    "bags=0",
    "rule=single",
    "rule=vote",
    "rule=win",
    "rule=max",
    "threshold=tuned",
];

#[test]
fn every_method_calls_a_shifted_cohort_as_well_as_its_own_kind() {
    for sizes in [&[20, 20][..], &[15, 15, 15]] {
        let (training, (own_kind, classes)) = (simulate(sizes, 1), simulate(sizes, 2));
        let new = raw(&brighter(&own_kind));
        for options in METHODS {
            let model = fit(&training, options);
            let (adapted, _) = adapt(&model, &new);
            let [before, after] = [&model, &adapted].map(|it| accuracy(it, &new, &classes));
            let best = accuracy(&model, &own_kind, &classes);
            assert!(before < 0.7 && after >= best - 0.1, "{options}: {before}, {after}, {best}");
            assert_eq!(warnings(&adapted.predict(&new).unwrap().1), [""; 0], "{options}");
        }
    }
}

/// On the training set in other units, the standardised genes are those of training.
#[test]
fn the_scores_are_the_old_ones_less_the_midpoint_of_the_classes() {
    let training = simulate(&[28, 12], 1);
    let new = changed(&training.0, |gene, value| (value - 8.0) * (1.0 + gene as f64 / 32.0) - 1.0);
    let mut settings = Adapting::default();
    settings.prevalence = Some(0.3);
    for options in ["rule=avg", "rule=single", "kernel=rbf", "method=pca-lda"] {
        let model = fit(&training, options);
        let old = scores(&model, &training.0);
        let summary: Mean = old.iter().copied().collect();
        let midpoint = summary.mean().unwrap() + summary.sd().unwrap() * 0.4 / 1.84_f64.sqrt();
        let expected: Vec<f64> = old.iter().map(|score| score - midpoint).collect();
        assert_close(&scores(&model.adapt(&new, &settings).unwrap().0, &new), &expected);
    }
}

#[test]
fn the_sigmoid_keeps_its_slope_and_turns_at_the_new_threshold() {
    let (training, (new, _)) = (simulate(&[28, 12], 1), simulate(&[10, 20], 2));
    let log_odds = |probability: f64| (probability / (1.0 - probability)).ln();
    let model = fit(&training, "threshold=tuned");
    let (old, _) = model.predict(&new).unwrap();
    let odds: Vec<f64> = old.probabilities().unwrap().iter().copied().map(log_odds).collect();
    let slope = (odds[29] - odds[0]) / (old.score(29) - old.score(0));

    let (adapted, notes) = adapt(&model, &new);
    assert_eq!(warnings(&notes), ["lost-threshold"]);
    let (found, _) = adapted.predict(&new).unwrap();
    let odds: Vec<f64> = found.probabilities().unwrap().iter().copied().map(log_odds).collect();
    assert_close(&odds, &Vec::from_iter((0..30).map(|sample| slope * found.score(sample))));
}

#[test]
fn a_rare_class_is_found_without_being_told() {
    let model = fit(&simulate(&[20, 20], 1), "");
    for sizes in [[170, 30], [30, 170]] {
        let (new, classes) = simulate(&sizes, 2);
        let new = brighter(&new);
        assert!(accuracy(&adapt(&model, &new).0, &new, &classes) > 0.95);
    }
}

#[test]
fn neither_the_order_of_the_samples_nor_their_company_changes_a_score() {
    let (model, new) = (fit(&simulate(&[20, 20], 1), ""), raw(&simulate(&[10, 10], 2).0));
    let pick = |samples: &[usize]| {
        let ids: Vec<String> = samples.iter().map(|&it| new.sample_ids()[it].clone()).collect();
        let values: Matrix = new.values().pick_samples(samples).unwrap().to_matrix();
        Dataset::new(ids, new.gene_ids().to_vec(), values).unwrap()
    };
    let (adapted, _) = adapt(&model, &new);
    let (backwards, _) = adapt(&model, &pick(&Vec::from_iter((0..20).rev())));
    assert!(adapted.to_ron().unwrap() == backwards.to_ron().unwrap());
    assert_close(&scores(&adapted, &pick(&[7])), &scores(&adapted, &new)[7..8]);
}

#[test]
fn only_the_training_set_is_taken_for_the_training_set() {
    let (training, (new, _)) = (simulate(&[20, 20], 1), simulate(&[20, 20], 2));
    let (adapted, _) = adapt(&fit(&training, ""), &new);
    let everyone = Vec::from_iter(0..40);
    assert_eq!(adapted.has_statistics_of(&new, &everyone), Some(false));
    assert_eq!(adapted.has_statistics_of(&training.0, &everyone), Some(true));
}
