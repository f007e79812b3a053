//! Bags a learner of one's own: a cutoff on the one gene whose class means differ most.
//!
//! Such a learner is unsteady, since other samples would make it pick another gene. That is the
//! kind that bagging helps.

use genebag_bagging::{Bootstrap, Error, Rule};
use genebag_core::{Labels, Matrix, Seed};

const GENES: usize = 30;
/// The first genes are raised in tumours, and the others are noise.
const MARKERS: usize = 10;

/// Samples in rows, and whether each is a tumour.
fn simulate(samples: usize, seed: Seed) -> (Matrix, Vec<bool>) {
    let is_tumour: Vec<bool> = (0..samples).map(|sample| sample % 2 == 0).collect();
    let mut draws = seed.draws();
    let values = Matrix::from_fn(samples, GENES, |sample, gene| {
        let effect = if is_tumour[sample] && gene < MARKERS { 1.0 } else { 0.0 };
        effect + draws.normal()
    });
    (values, is_tumour)
}

struct Cutoff {
    gene: usize,
    midpoint: f64,
    /// The tumours' mean minus that of the other samples.
    difference: f64,
}

impl Cutoff {
    /// `counts` says how often the bag holds each sample.
    fn fit(values: &Matrix, is_tumour: &[bool], counts: &[u32]) -> Self {
        let mut best = Self { gene: 0, midpoint: 0.0, difference: 0.0 };
        for gene in 0..values.columns() {
            let (mut sums, mut sizes) = ([0.0; 2], [0.0; 2]);
            for (sample, &count) in counts.iter().enumerate() {
                let class = usize::from(is_tumour[sample]);
                sums[class] += f64::from(count) * values[(sample, gene)];
                sizes[class] += f64::from(count);
            }
            let (normal, tumour) = (sums[0] / sizes[0], sums[1] / sizes[1]);
            if (tumour - normal).abs() > best.difference.abs() {
                best =
                    Self { gene, midpoint: (normal + tumour) / 2.0, difference: tumour - normal };
            }
        }
        best
    }

    /// Above 0 calls a tumour.
    fn score(&self, sample: &[f64]) -> f64 {
        (sample[self.gene] - self.midpoint) * self.difference
    }
}

fn main() -> Result<(), Error> {
    let (train, is_tumour) = simulate(40, Seed::new(1));
    let single = Cutoff::fit(&train, &is_tumour, &vec![1; train.rows()]);
    let bags = Bootstrap::new(100).draw(&Labels::from_positive(&is_tumour), Seed::new(2))?;
    let ensemble = bags.fit(|counts| Ok::<_, Error>(Cutoff::fit(&train, &is_tumour, counts)))?;

    let (test, truth) = simulate(500, Seed::new(3));
    for &rule in Rule::ALL {
        let mut right = 0;
        for (sample, &is_tumour) in test.iter_rows().zip(&truth) {
            let decision = ensemble.decide(|member| member.score(sample)).expect("there are bags");
            // The rule `single` has no score in an ensemble: it stands for the fit to all samples.
            let score = decision.score(rule).unwrap_or_else(|| single.score(sample));
            if (score > 0.0) == is_tumour {
                right += 1;
            }
        }
        println!("{:>6}: {right} of {} new samples are called right", rule.name(), test.rows());
    }
    Ok(())
}
