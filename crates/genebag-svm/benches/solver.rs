//! One case for each way through the solver: compiled and variable widths on few samples, then
//! pivoting on working sets, SMO on working sets, and SMO on all. The throughput counts fits.

use criterion::{Criterion, Throughput};
use genebag_core::{Matrix, Seed};
use genebag_svm::Solver;

/// Samples and genes.
const SHAPES: [(usize, usize); 8] =
    [(31, 4), (31, 2000), (50, 32), (160, 16), (160, 2000), (800, 16), (800, 256), (800, 20_000)];

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut draws = Seed::new(1).draws();
    for (samples, genes) in SHAPES {
        let positive: Vec<bool> = (0..samples).map(|i| i % 2 == 0).collect();
        let shift = |i: usize, gene: usize| if positive[i] && gene < 50 { 0.5 } else { 0.0 };
        let values = Matrix::from_fn(samples, genes, |i, gene| draws.normal() + shift(i, gene));
        let gram = genebag_linalg::gram(&values);
        let mut group = criterion.benchmark_group(format!("{samples} samples, {genes} genes"));
        for bags in [0, 100] {
            let mut bounds = Matrix::zeros(1 + bags, samples);
            bounds.row_mut(0).fill(1.0);
            for draw in 0..bags * samples {
                bounds[(1 + draw / samples, draws.below(samples))] += 1.0;
            }
            group.throughput(Throughput::Elements(1 + bags as u64));
            group.bench_function(format!("{bags} bags"), |bencher| {
                bencher.iter(|| Solver::new().solve_many(&gram, &positive, &bounds).unwrap());
            });
        }
        group.finish();
    }
    criterion.final_summary();
}
