//! Blocks against the values that are read one row at a time.

use genebag_core::{BlockReader, Matrix, SampleSubset, Samples, Seed};

/// Hides that its values lie in memory.
struct RowByRow<'a>(&'a dyn Samples);

impl Samples for RowByRow<'_> {
    fn sample_count(&self) -> usize {
        self.0.sample_count()
    }

    fn gene_count(&self) -> usize {
        self.0.gene_count()
    }

    fn read(&self, sample: usize, first_gene: usize, out: &mut [f64]) {
        self.0.read(sample, first_gene, out);
    }
}

fn check(samples: &dyn Samples) {
    let (plain, reader) = (samples.to_matrix(), BlockReader::new(samples));
    let (count, genes) = (plain.rows(), 3..plain.columns());
    let stride = genes.len() + 2;
    let (mut block, mut rounded) = (vec![0.0; count * stride], vec![0.0; count * stride]);
    reader.read(1..count, genes.clone(), &mut block[stride..], stride);
    reader.read_rounded(genes.clone(), &mut rounded, stride);
    let order: Vec<usize> = (0..count).rev().collect();
    let deviations = reader.deviations(&order, genes.clone());

    for (place, gene) in genes.enumerate() {
        let origin = plain[(order[0], gene)];
        let (mut sum, mut squares) = (0.0, 0.0);
        for &sample in &order {
            let value = plain[(sample, gene)];
            assert_eq!(block[sample * stride + place], if sample == 0 { 0.0 } else { value });
            assert_eq!(rounded[sample * stride + place], value as f32);
            sum += value - origin;
            squares += (value - origin) * (value - origin);
        }
        assert_eq!(deviations.origins[place], origin);
        assert_eq!((deviations.sums[place], deviations.squares[place]), (sum, squares));
    }
}

fn check_linear(samples: &dyn Samples) {
    let (plain, reader) = (samples.to_matrix(), BlockReader::new(samples));
    let coefficients: Vec<f64> = (0..plain.rows()).map(|sample| 1.0 + sample as f64).collect();
    let is_close = |found: f64, expected: f64| (found / expected - 1.0).abs() < 1e-12;
    let weights = reader.weighted_sum(&coefficients);
    for (gene, &weight) in weights.iter().enumerate() {
        assert!(is_close(
            weight,
            plain.iter_rows().zip(&coefficients).map(|(x, c)| c * x[gene]).sum()
        ));
    }
    let (products, most_squares) = reader.products_with(&weights);
    assert_eq!((weights.len(), products.len()), (plain.columns(), plain.rows()));
    for (row, product) in plain.iter_rows().zip(products) {
        assert!(is_close(product, row.iter().zip(&weights).map(|(x, w)| x * w).sum()));
        assert!((1.0..9.0).contains(&(most_squares / row.iter().map(|x| x * x).sum::<f64>())));
    }
}

#[test]
fn every_view_gives_the_bits_of_plain_loops() {
    let mut draws = Seed::new(1).draws();
    for (count, genes) in [(1, 4), (8, 11), (9, 19), (27, 70)] {
        let matrix = Matrix::from_fn(count, genes, |_, _| 100.0 + draws.normal());
        let rows: Vec<usize> = (0..count + 2).map(|_| draws.below(count)).collect();
        let columns: Vec<usize> = (0..genes + 5).map(|_| draws.below(genes)).collect();
        let some_genes = matrix.pick_genes(&columns).unwrap();
        let some_of_both = SampleSubset::new(&some_genes, &rows).unwrap();
        for view in [&matrix as &dyn Samples, &some_genes, &some_of_both] {
            assert!(view.lazy_rows().is_some());
            check(view);
            check(&RowByRow(view));
            check_linear(view);
        }
    }
}
