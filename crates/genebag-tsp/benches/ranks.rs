//! Ranking a cohort by the radix sort and by comparisons, beside one fit on its ranks.

use criterion::{BatchSize, Criterion};
use genebag_core::{Labels, Matrix, Seed, Stop};
use genebag_tsp::{Classifier, rank_within_samples};

const SAMPLES: usize = 180;
const GENES: usize = 12_500;

/// It ignores ties and missing values, which only makes it faster.
fn by_comparisons(values: &mut Matrix) {
    for sample in values.as_mut_slice().chunks_mut(GENES) {
        let mut order: Vec<(f64, usize)> = sample.iter().copied().zip(0..).collect();
        order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for (rank, (_, gene)) in order.into_iter().enumerate() {
            sample[gene] = rank as f64;
        }
    }
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let (mut draws, stop) = (Seed::new(1).draws(), Stop::new());
    let mut values = Matrix::from_fn(SAMPLES, GENES, |_, _| 8.0 + 2.0 * draws.normal());
    let by_radix = |values: &mut Matrix| rank_within_samples(values, &stop).unwrap();

    let mut group = criterion.benchmark_group("pairs/180x12500");
    group.bench_function("radix sort", |bencher| {
        bencher.iter_batched_ref(|| values.clone(), by_radix, BatchSize::PerIteration);
    });
    group.bench_function("comparisons", |bencher| {
        bencher.iter_batched_ref(|| values.clone(), by_comparisons, BatchSize::PerIteration);
    });
    by_radix(&mut values);
    let labels = Labels::new((0..SAMPLES).map(|sample| sample % 2).collect(), 2).unwrap();
    group.bench_function("fit on ranks", |bencher| {
        bencher.iter(|| Classifier::fit_ranks(&values, &labels, &stop).unwrap());
    });
    group.finish();
    criterion.final_summary();
}
