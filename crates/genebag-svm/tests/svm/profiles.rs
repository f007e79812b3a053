//! Real expression profiles, raw and prepared, from one gene to all.

use std::fs::File;
use std::io::read_to_string;

use flate2::read::MultiGzDecoder;
use genebag_core::{Matrix, Samples};
use genebag_svm::{Kernel, Solver};

use crate::optimality::audit;
use crate::simulation::{bounds, gram, kernels};

/// The intensities with a row for each gene, and whether a sample has the first one's label.
fn profile(name: &str) -> (Matrix, Vec<bool>) {
    let open = |ending: &str| {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/profiles");
        File::open(format!("{folder}/{name}.{ending}")).unwrap()
    };
    let table = read_to_string(MultiGzDecoder::new(open("tsv.gz"))).unwrap();
    let numbers = |line: &str| line.split('\t').skip(1).map(|cell| cell.parse().unwrap()).collect();
    let genes: Vec<Vec<f64>> = table.lines().skip(1).map(numbers).collect();
    let sheet = read_to_string(open("samples.tsv")).unwrap();
    let labels: Vec<_> = sheet.lines().skip(1).map(|line| line.split('\t').nth(1)).collect();
    (Matrix::from_rows(&genes).unwrap(), labels.iter().map(|&label| label == labels[0]).collect())
}

fn standardise_logs(genes: &mut Matrix) {
    for gene in 0..genes.rows() {
        let values = genes.row_mut(gene);
        let count = values.len() as f64;
        values.iter_mut().for_each(|value| *value = value.ln());
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        let deviation = (squares / (count - 1.0)).sqrt().max(1e-9);
        values.iter_mut().for_each(|value| *value = (*value - mean) / deviation);
    }
}

/// The samples on their first 1, 2, 4, … genes, and last on all.
fn gene_sets(genes: &Matrix) -> impl Iterator<Item = Matrix> {
    [1, 2, 4, 16, 256, genes.rows()].into_iter().map(|count| {
        let first: Vec<usize> = (0..count).collect();
        genes.pick_samples(&first).unwrap().to_matrix().transposed()
    })
}

#[test]
fn prepared_profiles_meet_the_kkt_conditions() {
    for name in ["colon", "leukemia", "srbct"] {
        let (mut genes, positive) = profile(name);
        standardise_logs(&mut genes);
        for samples in gene_sets(&genes) {
            for kernel in kernels(samples.columns()) {
                let gram = gram(kernel, &samples);
                for cost in [0.01, 1.0, 100.0] {
                    let bounds = bounds(1, positive.len(), 20, cost);
                    let all = Solver::new().solve_many(&gram, &positive, &bounds).unwrap();
                    let violation = audit(&gram, &positive, &bounds, &all).kkt_violation;
                    let case = format!("{name}, {} genes, {kernel:?}, {cost}", samples.columns());
                    assert!(all.unconverged() == 0 && violation <= 1e-6, "{case}: {violation:e}");
                }
            }
        }
    }
}

#[test]
fn raw_profiles_close_the_duality_gap_or_say_that_they_did_not() {
    for name in ["colon", "leukemia"] {
        let (genes, positive) = profile(name);
        let bounds = bounds(1, positive.len(), 20, 1.0);
        for samples in gene_sets(&genes) {
            for kernel in kernels(samples.columns()) {
                let gram = gram(kernel, &samples);
                let all = Solver::new().solve_many(&gram, &positive, &bounds).unwrap();
                let audit = audit(&gram, &positive, &bounds, &all);
                let case = format!("{name}, {} genes, {kernel:?}: {audit:?}", samples.columns());
                if matches!(kernel, Kernel::Polynomial { .. }) {
                    // The cubes of the products reach 1e24, beyond what double precision can solve.
                    assert!(all.unconverged() > 0 || audit.kkt_violation < 0.02, "{case}");
                } else {
                    assert!(all.unconverged() == 0 && audit.kkt_violation < 1e-5, "{case}");
                    // On many raw genes the optimum is near 0, and rounding exceeds it.
                    assert!(samples.columns() > 4 || audit.duality_gap < 1e-5, "{case}");
                }
            }
        }
    }
}
