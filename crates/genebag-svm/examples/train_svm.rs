//! Trains a linear and a Gaussian SVM on simulated tumours, and tests them on new ones.

use genebag_core::{Matrix, Seed};
use genebag_svm::{Cost, Error, Kernel, Svm};

const GENES: usize = 50;
/// The first genes are raised in tumours, and the others are noise.
const MARKERS: usize = 5;

/// Samples in rows, and whether each is a tumour.
fn simulate(samples: usize, seed: Seed) -> (Matrix, Vec<bool>) {
    let is_tumour: Vec<bool> = (0..samples).map(|sample| sample % 2 == 0).collect();
    let mut draws = seed.draws();
    let values = Matrix::from_fn(samples, GENES, |sample, gene| {
        let effect = if is_tumour[sample] && gene < MARKERS { 1.5 } else { 0.0 };
        effect + draws.normal()
    });
    (values, is_tumour)
}

fn main() -> Result<(), Error> {
    let (train, train_is_tumour) = simulate(60, Seed::new(1));
    let (test, test_is_tumour) = simulate(200, Seed::new(2));

    let gaussian = Kernel::Gaussian { gamma: 1.0 / GENES as f64 };
    for (name, kernel) in [("linear", Kernel::Linear), ("Gaussian", gaussian)] {
        let model = Svm::new(kernel, Cost::new(1.0)?).fit(&train, &train_is_tumour)?;
        let mut right = 0;
        for (score, &is_tumour) in model.scores(&test)?.into_iter().zip(&test_is_tumour) {
            // A score above 0 calls the positive class.
            if (score > 0.0) == is_tumour {
                right += 1;
            }
        }
        println!("The {name} kernel calls {right} of {} new samples right.", test.rows());
    }
    Ok(())
}
