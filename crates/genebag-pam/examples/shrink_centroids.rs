//! Follows three simulated tumour types along the path of thresholds: genes in use, and test errors.

use genebag_core::{Labels, Matrix, Seed, Stop};
use genebag_pam::{Error, Path, Priors};

const CLASSES: usize = 3;
const GENES: usize = 2000;
const MARKERS: usize = 15;

/// Each of the first genes is higher in one class. The others are noise.
fn cohort(samples: usize, seed: u64) -> Result<(Matrix, Labels), Error> {
    let mut draws = Seed::new(seed).draws();
    let values = Matrix::from_fn(samples, GENES, |sample, gene| {
        let is_marker = gene < MARKERS && gene % CLASSES == sample % CLASSES;
        draws.normal() + if is_marker { 1.5 } else { 0.0 }
    });
    Ok((values, Labels::new((0..samples).map(|sample| sample % CLASSES).collect(), CLASSES)?))
}

fn main() -> Result<(), Error> {
    let (training, labels) = cohort(45, 1)?;
    let (test, truth) = cohort(300, 2)?;
    let path = Path::fit(&training, &labels, Priors::Shares, &Stop::new())?;

    // To report an error rate, choose the threshold without the test samples.
    println!("threshold  genes  errors in {}", truth.len());
    for &threshold in path.thresholds() {
        let classifier = path.classifier(threshold)?;
        let mut errors = 0;
        for (scores, &class) in classifier.scores(&test)?.iter_rows().zip(truth.classes()) {
            let call = (0..CLASSES).max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
            errors += usize::from(call != Some(class));
        }
        println!("{threshold:>9.2}  {:>5}  {errors:>6}", classifier.genes().len());
    }
    Ok(())
}
