//! `blend` against its counts' own results, and its model against its evaluation.

use genebag_bagging::Rule;
use genebag_core::{Dataset, Labels, Matrix, Seed};
use genebag_cv::Split;
use genebag_pipeline::{Genes, Method, MethodOutcome, MethodSettings, Model, Pipeline, Training};

use crate::{cohort, ids};

fn settings(genes: &str, bags: usize) -> MethodSettings {
    let mut settings = MethodSettings::default();
    (settings.genes, settings.bags) = (Some(genes.into()), bags);
    settings
}

/// Trains on all samples, as a model does, and scores them.
fn evaluate(settings: &MethodSettings, values: &Matrix, labels: &Labels) -> MethodOutcome {
    let (method, _) = Method::new(settings, &ids(values.columns()), labels.class_count()).unwrap();
    let everyone = Split::new(0, (0..labels.len()).collect(), (0..labels.len()).collect());
    let pipeline = Pipeline::new("gene-z".parse().unwrap(), vec![method]);
    pipeline.evaluate(values, labels, &everyone, Seed::new(1), 0).unwrap().remove(0)
}

fn place(rule: Rule) -> usize {
    Rule::ALL.iter().position(|&own| own == rule).unwrap()
}

fn assert_close(found: &Matrix, expected: &Matrix) {
    assert_eq!(found.as_slice().len(), expected.as_slice().len());
    for (found, expected) in found.as_slice().iter().zip(expected.as_slice()) {
        assert!((found - expected).abs() < 1e-5, "{found} for {expected}");
    }
}

#[test]
fn it_is_the_mean_over_the_listed_counts_or_else_the_default_ones() {
    let (values, labels) = cohort(30, 40, 0.8, 1);
    for (blend, counts) in [("3,7,blend", "3,7"), ("blend", "2,4,8,16,32,all")] {
        let outcome = evaluate(&settings(blend, 300), &values, &labels);
        let blended = outcome.gene_sets.last().unwrap();
        let parts = evaluate(&settings(counts, 300), &values, &labels).gene_sets;
        assert_eq!(blended.gene_count, parts.last().unwrap().gene_count);
        assert_eq!(blended.inner_folds, None);
        for rule in [Rule::Single, Rule::Avg].map(place) {
            let mean = Matrix::from_fn(30, 1, |sample, _| {
                let scores = parts.iter().map(|part| part.rules[rule].score(sample));
                scores.sum::<f64>() / parts.len() as f64
            });
            assert_close(blended.rules[rule].scores(), &mean);
        }
    }
}

/// `win` depends on each member's own score, so the bags must be blended one by one.
/// No blend here has just two counts, whose scores of 1 and −1 would leave a vote to rounding.
#[test]
fn its_model_adds_up_weights_where_its_evaluation_adds_up_scores() {
    let (values, two) = cohort(30, 40, 0.8, 2);
    let three = Labels::new((0..30).map(|sample| sample / 10).collect(), 3).unwrap();
    let data = Dataset::new(ids(30), ids(40), values.clone()).unwrap();
    for (labels, genes, listed) in
        [(&two, "blend", 0), (&three, "2,5,9,blend", 0), (&two, "blend", 25)]
    {
        let mut training = Training::default();
        (training.prep, training.rule) = ("gene-z".into(), Some(Rule::Win));
        training.method = settings(genes, 300);
        training.method.gene_list = ids(listed);
        let classes = ids(labels.class_count());
        let (model, _) = Model::fit(data.clone(), labels, &classes, &training).unwrap();
        let model = Model::from_ron(&model.to_ron().unwrap()).unwrap();
        let (saved, _) = model.predict(&data).unwrap();

        let outcome = evaluate(&training.method, &values, labels);
        let blended = outcome.gene_sets.last().unwrap();
        assert_close(saved.scores(), blended.rules[place(Rule::Win)].scores());
        assert_eq!(model.selected_genes().len(), blended.gene_count);
        assert!(saved.probabilities().is_some());
    }
}

#[test]
fn only_the_linear_svm_on_genes_takes_it() {
    let new = |settings: &MethodSettings| Method::new(settings, &ids(40), 2);
    for name in Method::names() {
        let mut settings = MethodSettings::of(&name);
        settings.genes = Some("4,blend".into());
        match new(&settings) {
            Ok(_) => assert_eq!(name, "svm"),
            Err(error) => assert!(error.to_string().contains("`blend` averages"), "{error}"),
        }
    }
    let mut curved = settings("blend", 0);
    curved.kernel = "rbf".into();
    assert!(new(&curved).unwrap_err().to_string().contains("Gaussian kernel"));
}

#[test]
fn the_headline_is_the_first_of_tuned_blend_and_smallest() {
    let headline = |genes| Method::new(&settings(genes, 0), &ids(40), 2).unwrap().0.headline().0;
    assert_eq!(headline("smallest,blend,tuned,all"), Genes::Tuned);
    assert_eq!(headline("smallest,blend,all"), Genes::Blend);
    assert_eq!(headline("smallest,all"), Genes::Smallest);
    assert_eq!(headline("8,4"), Genes::Count(8));
}
