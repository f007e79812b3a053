//! Nested cross-validation of a cohort in memory, and then a model for new samples.
//!
//! `cargo run --release --example validate`

use std::error::Error;

use genebag_cohort::Cohort;
use genebag_core::{Dataset, Matrix, Seed, Stop};
use genebag_metrics::Metric;
use genebag_pipeline::{Genes, Model, Training};
use genebag_study::{Control, Plan, Study};

const GENES: usize = 500;
/// The first so many genes are higher in tumours.
const MARKERS: usize = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let (data, labels) = simulate(60, Seed::new(1))?;
    let cohort = Cohort::from_labels(data, &labels)?;

    // Scaling, gene selection and the choice of the gene count are redone in every training set.
    let mut study = Study::default();
    study.cv = Some("kfold:5x3".into());
    let evaluation = Plan::from_cohorts(&study, [cohort.clone()])?.evaluate(&Control::default())?;

    let profile = &evaluation.results().profiles[0];
    println!("{}, by {}", profile.headline.key, profile.validation);
    for metric in [Metric::SUCCESS, Metric::BALANCED_ACCURACY, Metric::AUC] {
        let row = profile.row(&profile.headline.key, metric.name).ok_or("a metric is missing")?;
        let interval = row.interval.ok_or("an interval is missing")?;
        println!(
            "  {:<18} {:.2} ({:.2} to {:.2})",
            metric.title, row.mean?, interval.low, interval.high
        );
    }
    println!("The genes that were most often among the best 8");
    for row in evaluation.genes().filter(|row| row.genes == Genes::Count(8)).take(5) {
        println!("  {:<8} in {:.0}% of the splits", row.gene, 100.0 * row.frequency);
    }

    let (model, _notes) = Model::train(cohort, &Training::default(), &Stop::new())?;
    let (new_samples, truth) = simulate(4, Seed::new(2))?;
    let (predictions, _warnings) = model.predict(&new_samples)?;
    println!("New samples");
    for (sample, &call) in predictions.calls().iter().enumerate() {
        println!("  a {} sample is called {}", truth[sample], model.class_names()[call]);
    }
    Ok(())
}

/// Log-scale values for as many normal samples as tumours.
fn simulate(samples: usize, seed: Seed) -> Result<(Dataset, Vec<&'static str>), Box<dyn Error>> {
    let labels = ["normal", "tumour"].repeat(samples / 2);
    let mut draws = seed.draws();
    let values = Matrix::from_fn(samples, GENES, |sample, gene| {
        let is_raised = labels[sample] == "tumour" && gene < MARKERS;
        8.0 + draws.normal() + if is_raised { 1.2 } else { 0.0 }
    });
    let sample_ids = (1..=samples).map(|number| format!("patient{number}")).collect();
    let gene_ids = (1..=GENES).map(|number| format!("gene{number}")).collect();
    Ok((Dataset::new(sample_ids, gene_ids, values)?, labels))
}
