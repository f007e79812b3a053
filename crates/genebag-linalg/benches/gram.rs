//! The Gram product, on one thread, beside a loop of inner products.

use criterion::{Criterion, Throughput};
use genebag_core::{Matrix, Seed};
use genebag_linalg::{dot, gram};

fn pairwise(x: &Matrix) -> Matrix {
    let mut result = Matrix::zeros(x.rows(), x.rows());
    for row in 0..x.rows() {
        for column in 0..=row {
            result[(row, column)] = dot(x.row(row), x.row(column));
            result[(column, row)] = result[(row, column)];
        }
    }
    result
}

fn main() -> Result<(), rayon::ThreadPoolBuildError> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for (samples, genes) in [(31, 2_000), (51, 12_625), (800, 20_000)] {
        let mut draws = Seed::new(1).draws();
        let x = Matrix::from_fn(samples, genes, |_, _| draws.uniform());
        let mut group = criterion.benchmark_group(format!("gram/{samples}x{genes}"));
        // Floating-point operations in one triangle.
        group.throughput(Throughput::Elements((samples * (samples + 1) * genes) as u64));
        group.bench_function("blocked", |bencher| bencher.iter(|| gram(&x)));
        group.bench_function("pairwise", |bencher| bencher.iter(|| pairwise(&x)));
        group.finish();
    }
    criterion.final_summary();
    Ok(())
}
