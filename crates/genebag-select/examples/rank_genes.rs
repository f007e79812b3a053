//! Ranks 2,000 simulated genes by each filter, to see whether it finds the four planted markers.

use genebag_core::{Labels, Matrix, Seed};
use genebag_select::{Error, Filter};

const SAMPLES: usize = 40;
const GENES: usize = 2000;

/// How much higher a gene is in tumours, in standard deviations.
fn effect(gene: usize) -> f64 {
    match gene {
        100 | 200 => 2.0,
        300 | 400 => -2.0,
        _ => 0.0,
    }
}

fn main() -> Result<(), Error> {
    let is_tumour: Vec<bool> = (0..SAMPLES).map(|sample| sample % 2 == 0).collect();
    let mut draws = Seed::new(1).draws();
    let values = Matrix::from_fn(SAMPLES, GENES, |sample, gene| {
        draws.normal() + if is_tumour[sample] { effect(gene) } else { 0.0 }
    });
    let labels = Labels::from_positive(&is_tumour);

    for filter in Filter::ALL {
        // To judge a classifier on these genes, rank them on its training samples only.
        let ranking = filter.rank(&values, &labels, 6)?;
        println!("The best genes by {filter}:");
        for (&gene, score) in ranking.genes().iter().zip(ranking.scores()) {
            let truth = if effect(gene) == 0.0 { "noise" } else { "marker" };
            println!("  gene {gene:>4}  score {score:>6.2}  {truth}");
        }
    }
    Ok(())
}
