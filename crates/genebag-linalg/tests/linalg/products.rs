use genebag_core::{Matrix, Samples, Stop};
use genebag_linalg::{
    Centred, InnerProducts, add_scaled, all_finite, dot, gene_means, gram, inner_products, product,
    product_into, row_products, weighted_sums,
};

use crate::{assert_close, noise, plain_products};

/// Empty, tiny, and on both sides of a block of genes and of a band of samples.
const SHAPES: [(usize, usize); 8] =
    [(0, 3), (3, 0), (1, 1), (7, 512), (33, 1030), (192, 5), (193, 513), (400, 20)];

#[test]
fn products_match_plain_loops() {
    for (samples, genes) in SHAPES {
        let (x, w) = (noise(samples, genes, 1), noise(5, genes, 2));
        let expected = plain_products(&x, &w);
        assert_close(&gram(&x), &plain_products(&x, &x));
        assert_close(&inner_products(&x, &w).unwrap(), &expected);
        assert_close(&row_products(&x, &w).unwrap(), &expected);
        assert_close(&product(&x, &w.transposed()).unwrap(), &expected);

        let mut used = noise(samples, 5, 3);
        product_into(&x, &w.transposed(), &mut used).unwrap();
        assert_close(&used, &expected);

        let coefficients = noise(4, samples, 4);
        let sums = weighted_sums(&coefficients, &x).unwrap();
        assert_close(&sums, &plain_products(&coefficients, &x.transposed()));
    }
}

#[test]
fn genes_added_in_parts_give_the_products_of_the_whole() {
    let (train, test) = (noise(200, 700, 1), noise(195, 700, 2));
    let genes: Vec<usize> = (0..700).rev().collect();
    let mut products = InnerProducts::new(200, 195);
    for part in [&genes[..2], &genes[2..600], &genes[600..]] {
        products
            .add_genes(&train.pick_genes(part).unwrap(), &test.pick_genes(part).unwrap())
            .unwrap();
    }
    assert_close(products.train(), &plain_products(&train, &train));
    assert_close(products.test(), &plain_products(&test, &train));
    assert_eq!(products.train(), &products.train().transposed());
    assert_eq!(products.test_norms().len(), 195);
    for (norm, row) in products.test_norms().iter().zip(test.iter_rows()) {
        assert!((norm - row.iter().map(|value| value * value).sum::<f64>()).abs() < 1e-9);
    }
}

#[test]
fn few_samples_of_very_many_genes_match_plain_loops() {
    let (train, test) = (noise(5, 40_000, 1), noise(3, 40_000, 2));
    let mut products = InnerProducts::new(5, 3);
    products.add_genes(&train, &test).unwrap();
    let scaled = |matrix: &Matrix| {
        Matrix::from_fn(matrix.rows(), 5, |row, column| matrix[(row, column)] / 1e3)
    };
    assert_close(&scaled(products.train()), &scaled(&plain_products(&train, &train)));
    assert_close(&scaled(products.test()), &scaled(&plain_products(&test, &train)));
    assert!((products.test_norms()[2] / plain_products(&test, &test)[(2, 2)] - 1.0).abs() < 1e-12);
}

#[test]
fn the_gram_matrix_is_identical_on_any_thread_count() {
    for x in [noise(450, 600, 1), noise(6, 70_000, 1)] {
        let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool(1).install(|| gram(&x)), pool(3).install(|| gram(&x)));
    }
}

#[test]
fn operands_that_do_not_fit_are_errors() {
    let (a, b) = (noise(2, 3, 1), noise(4, 5, 2));
    assert!(product(&a, &b).is_err());
    assert!(product_into(&a, &a.transposed(), &mut Matrix::zeros(2, 3)).is_err());
    assert!(product_into(&a, &a.transposed(), &mut Matrix::zeros(3, 2)).is_err());
    assert!(row_products(&a, &b).is_err());
    assert!(inner_products(&a, &b).is_err());
    assert!(weighted_sums(&a, &b).is_err());
    assert!(InnerProducts::new(2, 4).add_genes(&a, &b).is_err());
    assert!(InnerProducts::new(3, 2).add_genes(&a, &a).is_err());
    assert!(Centred::new(&a, &[0.0]).is_err());
}

#[test]
fn vector_loops_match_plain_ones_at_every_length() {
    let x = noise(2, 50, 1);
    for length in 0..50 {
        let (a, b) = (&x.row(0)[..length], x.row(1));
        assert!((dot(a, b) - a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>()).abs() < 1e-12);

        let mut sum = a.to_vec();
        add_scaled(&mut sum, 0.3, b);
        assert_eq!(sum, a.iter().zip(b).map(|(a, b)| a + 0.3 * b).collect::<Vec<_>>());

        assert!(all_finite(a));
        for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
            let mut values = b.to_vec();
            values[length] = bad;
            assert!(!all_finite(&values));
        }
    }
}

#[test]
fn centring_leaves_a_constant_gene_exactly_zero() {
    let x = Matrix::from_rows(&[[0.1, 1.0], [0.1, 2.0], [0.1, 6.0]]).unwrap();
    let means = gene_means(&x);
    assert_eq!(means, [0.1, 3.0]);
    let centred = Centred::new(&x, &means).unwrap();
    assert_eq!(centred.to_matrix().as_slice(), [0.0, -2.0, 0.0, -1.0, 0.0, 3.0]);
    let mut last = [0.0];
    centred.read(2, 1, &mut last);
    assert_eq!(last, [3.0]);
}

#[test]
fn rounded_products_are_within_a_few_roundings_of_plain_ones() {
    for (trained, tested, genes) in [(1, 0, 1), (5, 3, 17), (30, 7, 2500), (203, 1, 1030)] {
        let (train, test) = (noise(trained, genes, 1), noise(tested, genes, 2));
        let mut products = InnerProducts::new(trained, tested);
        for _ in 0..2 {
            products.add_genes_rounded(&train, &test, &Stop::new()).unwrap();
        }
        let length = |row: &[f64]| dot(row, row).sqrt();
        let is_near = |found: f64, a: &[f64], b: &[f64]| {
            (found / 2.0 - dot(a, b)).abs() <= 4.0 * f64::from(f32::EPSILON) * length(a) * length(b)
        };
        for (found, rows) in [(products.train(), &train), (products.test(), &test)] {
            for (found, a) in found.iter_rows().zip(rows.iter_rows()) {
                assert!(found.iter().zip(train.iter_rows()).all(|(&it, b)| is_near(it, a, b)));
            }
        }
        assert!(
            products.test_norms().iter().zip(test.iter_rows()).all(|(&it, a)| is_near(it, a, a))
        );
    }
}
