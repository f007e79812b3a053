//! Models on the cohort of another laboratory.

mod genes;
mod methods;
mod steps;

use genebag_core::{Dataset, Labels, Matrix, Note, Samples, Seed};
use genebag_pipeline::{Adapting, Model, Rule, Training};

use crate::ids;

const GENES: usize = 32;

/// Logarithms around 8, with classes of these sizes. Each class is higher in five genes of its own.
fn simulate(sizes: &[usize], seed: u64) -> (Dataset, Vec<usize>) {
    let classes: Vec<usize> = (0..sizes.len()).flat_map(|it| vec![it; sizes[it]]).collect();
    let mut draws = Seed::new(seed).draws();
    let values = Matrix::from_fn(classes.len(), GENES, |sample, gene| {
        8.0 + draws.normal() + if gene / 5 == classes[sample] { 2.0 } else { 0.0 }
    });
    (Dataset::new(ids(classes.len()), ids(GENES), values).unwrap(), classes)
}

/// `change` gets a gene and a value of it.
fn changed(data: &Dataset, change: impl Fn(usize, f64) -> f64) -> Dataset {
    let (samples, genes, old) = data.clone().into_parts();
    let values =
        Matrix::from_fn(old.rows(), old.columns(), |at, gene| change(gene, old[(at, gene)]));
    Dataset::new(samples, genes, values).unwrap()
}

/// As a platform measures them on which the first class's genes are much brighter.
fn brighter(data: &Dataset) -> Dataset {
    changed(data, |gene, value| value + if gene < 5 { 6.0 } else { (gene % 3) as f64 })
}

fn raw(data: &Dataset) -> Dataset {
    changed(data, |_, value| value.exp2())
}

fn with_genes(data: &Dataset, genes: impl IntoIterator<Item = usize>) -> Dataset {
    let genes: Vec<usize> = genes.into_iter().collect();
    let names: Vec<String> = genes.iter().map(|&gene| data.gene_ids()[gene].clone()).collect();
    let values = data.values().pick_genes(&genes).unwrap().to_matrix();
    Dataset::new(data.sample_ids().to_vec(), names, values).unwrap()
}

/// `options` are such as `method=lda rule=win prep=rank`.
fn fit((data, classes): &(Dataset, Vec<usize>), options: &str) -> Model {
    let mut training = Training::default();
    (training.method.genes, training.method.bags) = (Some("all".into()), 5);
    for (name, value) in options.split_whitespace().map(|it| it.split_once('=').unwrap()) {
        match name {
            "prep" => training.prep = value.into(),
            "rule" => training.rule = Some(value.parse::<Rule>().unwrap()),
            "genes" => training.method.genes = Some(value.into()),
            "method" => training.method.method = value.into(),
            _ => drop(training.method.set([(name, value)]).unwrap()),
        }
    }
    let names = ids(classes[classes.len() - 1] + 1);
    let labels = Labels::new(classes.clone(), names.len()).unwrap();
    Model::fit(data.clone(), &labels, &names, &training).unwrap().0
}

/// The model comes back through its file.
fn adapt(model: &Model, data: &Dataset) -> (Model, Vec<Note>) {
    let (adapted, notes) = model.adapt(data, &Adapting::default()).unwrap();
    (Model::from_ron(&adapted.to_ron().unwrap()).unwrap(), notes)
}

fn scores(model: &Model, data: &Dataset) -> Vec<f64> {
    model.predict(data).unwrap().0.scores().as_slice().to_vec()
}

fn accuracy(model: &Model, data: &Dataset, classes: &[usize]) -> f64 {
    let (predictions, _) = model.predict(data).unwrap();
    let right = predictions.calls().iter().zip(classes).filter(|(call, class)| call == class);
    right.count() as f64 / classes.len() as f64
}

fn warnings(notes: &[Note]) -> Vec<&str> {
    notes.iter().filter(|note| note.is_warning()).map(Note::kind).collect()
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        assert!((found - expected).abs() < 1e-9, "found {found}, expected {expected}");
    }
}
