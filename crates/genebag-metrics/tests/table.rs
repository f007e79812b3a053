//! The table of metrics is consistent, and its formulas give what their names say.

use genebag_core::Measure;
use genebag_metrics::{
    Calibration, ClassErrors, Confusion, EffectiveSize, Formula, Metric, Scored,
};

/// A metric of five samples. The calls miss one of the three positives, and no negative.
fn value(metric: Metric) -> Option<Measure> {
    let scores = [-2.0, -0.5, -1.0, 1.0, 2.0];
    let positive = [false, false, true, true, true];
    let (mut confusion, mut calibration) = (Confusion::new(2), Calibration::default());
    for (score, truth) in scores.into_iter().zip(positive) {
        confusion.add(usize::from(truth), usize::from(score > 0.0));
        calibration.add(if score > 0.0 { 1.0 } else { 0.5 }, truth);
    }
    Some(match metric.formula {
        Formula::Calls(of) => of(&confusion),
        Formula::OneClass(class, of) => of(&confusion, class),
        Formula::EachClass(of) => of(&confusion, 1),
        Formula::Scores(of) => of(&Scored::new(&scores, &positive)),
        Formula::Probabilities(of) => of(&calibration),
        Formula::ClassProbabilities(of) => {
            let mut errors = ClassErrors::default();
            errors.add(&[0.5, 0.25, 0.25], 0);
            errors.add(&[1.0, 0.0, 0.0], 2);
            of(&errors)
        }
        Formula::Supplied => return None,
    })
}

#[test]
fn the_formulas_give_the_values_of_a_worked_example() {
    let expected = [
        (Metric::SUCCESS, 0.8),
        (Metric::BALANCED_ACCURACY, 5.0 / 6.0),
        (Metric::SENSITIVITY, 2.0 / 3.0),
        (Metric::SPECIFICITY, 1.0),
        (Metric::CLASS_SENSITIVITY, 2.0 / 3.0),
        (Metric::MCC, 2.0 / 3.0),
        (Metric::MAJORITY_SUCCESS, 0.6),
        (Metric::AUC, 5.0 / 6.0),
        (Metric::EXTREMAL_MARGIN, -0.125),
        (Metric::MEDIAN_MARGIN, 0.5625),
        (Metric::BRIER, 0.15),
        (Metric::CALIBRATION_ERROR, 0.1),
        (Metric::MULTICLASS_BRIER, (0.375 + 2.0) / 2.0),
    ];
    for (metric, expected) in expected {
        let found = value(metric).unwrap().unwrap();
        assert!((found - expected).abs() < 1e-12, "{} is {found}", metric.name);
    }
}

#[test]
fn every_row_is_consistent() {
    for (index, metric) in Metric::ALL.iter().enumerate() {
        let name = metric.name;
        assert!(!Metric::ALL[..index].contains(metric), "{name} has two rows");
        assert_eq!(Metric::named(&metric.name_for("ALL")), Some(*metric));
        assert_eq!(name.ends_with(":CLASS"), matches!(metric.formula, Formula::EachClass(_)));
        if let Some(Ok(value)) = value(*metric) {
            assert!(metric.range.0 <= value && value <= metric.range.1, "{name} is {value}");
        }
        if metric.interval.is_some() {
            assert_eq!(metric.range, (0.0, 1.0), "Wilson's interval does not suit {name}");
        }
        match metric.formula {
            Formula::OneClass(..) | Formula::EachClass(_) => {}
            Formula::Supplied if metric.in_predict => panic!("predict cannot compute {name}"),
            _ => assert_ne!(metric.interval, Some(EffectiveSize::OwnClass), "{name} has no class"),
        }
    }
}

#[test]
fn a_class_may_have_any_name_but_a_metric_may_not() {
    for class in ["AML", "a:b", "CLASS", ""] {
        let name = Metric::CLASS_SENSITIVITY.name_for(class);
        assert_eq!(Metric::named(&name).unwrap().class_in(&name), Some(class));
    }
    for name in ["", "accuracy", "Success", "auc:AML"] {
        assert_eq!(Metric::named(name), None);
    }
}
