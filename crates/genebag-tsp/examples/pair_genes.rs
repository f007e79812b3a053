//! Finds pairs on one simulated platform, and calls samples of another that has its own scale.

use genebag_core::{Labels, Matrix, Seed, Stop};
use genebag_tsp::{Classifier, Error};

const GENES: usize = 2000;

/// Log intensities. In tumours, which are the odd samples, genes 0 to 4 rise and 5 to 9 fall.
fn cohort(samples: usize, seed: u64) -> Matrix {
    let mut draws = Seed::new(seed).draws();
    Matrix::from_fn(samples, GENES, |sample, gene| {
        let change = if (sample % 2 == 1) == (gene < 5) { 0.8 } else { -0.8 };
        8.0 + draws.normal() + if gene < 10 { change } else { 0.0 }
    })
}

fn main() -> Result<(), Error> {
    let is_tumour: Vec<bool> = (0..60).map(|sample| sample % 2 == 1).collect();
    let labels = Labels::from_positive(&is_tumour);
    let classifier = Classifier::fit(&cohort(60, 1), &labels, &Stop::new())?.best(5);
    for pair in &classifier.pairs()[0] {
        println!("tumour if gene {} is above gene {}", pair.up, pair.down);
    }

    // The other platform gives no logs, and each of its samples has another depth.
    let logs = cohort(200, 2);
    let depth = |sample: usize| (1 + sample % 7) as f64;
    let other = Matrix::from_fn(200, GENES, |at, gene| depth(at) * logs[(at, gene)].exp2());
    let scores = classifier.scores(&other)?;
    let is_right = |&sample: &usize| (scores[(sample, 0)] > 0.0) == (sample % 2 == 1);
    println!(
        "{} of 200 samples of the other platform are right",
        (0..200).filter(is_right).count()
    );
    Ok(())
}
