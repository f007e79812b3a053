//! Ensembles of several batches, in a model and in tuning.

use genebag_bagging::Rule;
use genebag_core::{Dataset, Seed};
use genebag_cv::Split;
use genebag_pipeline::{Method, MethodSettings, Model, Pipeline, Training};

use crate::{cohort, ids};

fn settings(kernel: &str, genes: &str, bags: usize) -> MethodSettings {
    let mut settings = MethodSettings::default();
    (settings.genes, settings.bags) = (Some(genes.into()), bags);
    settings.set([("kernel", kernel), ("threshold", "tuned")]).unwrap();
    settings
}

#[test]
fn a_model_of_three_batches_scores_as_the_evaluation_does() {
    let (values, labels) = cohort(24, 20, 0.8, 2);
    let everyone = Split::new(0, (0..24).collect(), (0..24).collect());
    let data = Dataset::new(ids(24), ids(20), values.clone()).unwrap();
    for kernel in ["linear", "rbf"] {
        let mut training = Training::default();
        (training.prep, training.method) = ("gene-z".into(), settings(kernel, "8", 600));
        training.rule = Some(Rule::Win);
        let (model, _) = Model::fit(data.clone(), &labels, &ids(2), &training).unwrap();
        let (saved, _) = model.predict(&data).unwrap();

        let (method, _) = Method::new(&training.method, &ids(20), 2).unwrap();
        let win = method.rules().iter().position(|&rule| rule == Rule::Win).unwrap();
        let pipeline = Pipeline::new("gene-z".parse().unwrap(), vec![method]);
        let outcomes = pipeline.evaluate(&values, &labels, &everyone, Seed::new(1), 0).unwrap();
        for sample in 0..24 {
            let expected = outcomes[0].gene_sets[0].rules[win].score(sample);
            assert!((saved.score(sample) - expected).abs() < 1e-9, "{kernel}, sample {sample}");
        }
    }
}

/// Beside a method with very many bags, the inner scores of all methods are fitted again, and not kept.
#[test]
fn inner_scores_that_are_fitted_again_equal_those_that_are_kept() {
    let (values, labels) = cohort(30, 20, 0.8, 3);
    let split = Split::new(0, (3..27).collect(), vec![0, 1, 2, 27, 28, 29]);
    let first_outcome = |other_bags: usize| {
        let method = |bags| Method::new(&settings("linear", "tuned", bags), &ids(20), 2).unwrap().0;
        let pipeline =
            Pipeline::new("gene-z".parse().unwrap(), vec![method(300), method(other_bags)]);
        pipeline
            .with_probabilities()
            .evaluate(&values, &labels, &split, Seed::new(1), 0)
            .unwrap()
            .remove(0)
    };
    let kept = first_outcome(10);
    assert!(kept.gene_sets[0].rules.iter().all(|rule| rule.probabilities().is_some()));
    assert_eq!(first_outcome(1100), kept);
}
