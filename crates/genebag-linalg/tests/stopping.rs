//! Long products end on request, and are otherwise what they would be without a flag.

use genebag_core::{Matrix, Samples, Seed, Stop, Stopped};
use genebag_linalg::{Error, InnerProducts, Svd, product, product_until};

fn noise(rows: usize, columns: usize) -> Matrix {
    let mut draws = Seed::new(rows as u64).draws();
    Matrix::from_fn(rows, columns, |_, _| draws.normal())
}

fn requested() -> Stop {
    let stop = Stop::new();
    stop.request();
    stop
}

#[test]
fn adding_genes_ends_on_request_and_is_otherwise_unchanged() {
    // So many genes as the second are dealt out to threads in stretches.
    for genes in [600, 40_000] {
        let (train, test) = (noise(8, genes), noise(3, genes));
        let (mut plain, mut watched) = (InnerProducts::new(8, 3), InnerProducts::new(8, 3));
        plain.add_genes(&train, &test).unwrap();
        watched.add_genes_until(&train, &test, &Stop::new()).unwrap();
        assert_eq!(watched, plain);
        assert_eq!(
            watched.add_genes_until(&train, &test, &requested()),
            Err(Error::Stopped(Stopped))
        );
    }
}

/// Samples that request a stop when they are first read.
struct Interrupting(Stop);

impl Samples for Interrupting {
    fn sample_count(&self) -> usize {
        4
    }

    fn gene_count(&self) -> usize {
        20_000
    }

    fn read(&self, _: usize, first_gene: usize, out: &mut [f64]) {
        assert_eq!(first_gene, 0, "a further block was read after the request");
        self.0.request();
        out.fill(1.0);
    }
}

#[test]
fn a_request_on_the_way_is_noticed_before_the_next_block() {
    let samples = Interrupting(Stop::new());
    assert_eq!(Svd::of_until(&samples, 2, &samples.0), Err(Error::Stopped(Stopped)));
}

#[test]
fn a_product_in_slices_has_the_bits_of_the_whole_one() {
    for (rows, depth, columns) in [(1000, 1000, 6501), (700, 901, 7129), (3, 4, 5), (2, 0, 3)] {
        let (a, b) = (noise(rows, depth), noise(depth, columns));
        assert!(product_until(&a, &b, &Stop::new()).unwrap() == product(&a, &b).unwrap());
        assert_eq!(product_until(&a, &b, &requested()), Err(Error::Stopped(Stopped)));
    }
}
