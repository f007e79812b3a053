//! Fits an elastic-net path to simulated samples, and prints how its models do on new ones.

use genebag_core::{Labels, Matrix, Seed};
use genebag_enet::ElasticNet;

/// 80 samples of 1,000 genes. The first 10 genes are higher in the odd samples.
fn simulate(seed: u64) -> Matrix {
    let mut draws = Seed::new(seed).draws();
    Matrix::from_fn(80, 1000, |sample, gene| {
        let shift = if gene < 10 && sample % 2 == 1 { 1.0 } else { 0.0 };
        shift + draws.normal()
    })
}

fn main() -> Result<(), genebag_enet::Error> {
    let positive: Vec<bool> = (0..80).map(|sample| sample % 2 == 1).collect();
    let path = ElasticNet::new(0.5)?.fit(&simulate(1), &Labels::from_positive(&positive))?;

    let new_samples = simulate(2);
    println!("lambda\tgenes\tright of 80");
    for step in path.steps().iter().step_by(11) {
        let log_odds = step.scores(&new_samples)?;
        let right = (0..80).filter(|&sample| (log_odds[(sample, 0)] > 0.0) == positive[sample]);
        println!("{:.4}\t{}\t{}", step.lambda(), step.genes().len(), right.count());
    }
    Ok(())
}
