//! Decision values against those that fixtures/peers/svm.py took from LIBSVM.

use genebag_core::Matrix;
use genebag_svm::Solver;

use crate::optimality::{decisions, largest_difference};
use crate::simulation::{gram, kernels};

fn table(name: &str) -> Vec<Vec<String>> {
    let path = format!("{}/../../fixtures/peers/{name}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

fn numbers(cells: &[String]) -> Vec<f64> {
    cells.iter().map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn decision_values_agree_to_a_ten_thousandth_of_their_range() {
    let data: Vec<Vec<f64>> = table("svm-samples.tsv").iter().map(|row| numbers(row)).collect();
    let cases = table("svm-scores.tsv");
    assert_eq!(cases.len(), 90);
    for case in cases {
        let (count, genes): (usize, usize) = (case[0].parse().unwrap(), case[1].parse().unwrap());
        let kernel = ["linear", "poly", "rbf"].iter().position(|name| *name == case[2]).unwrap();
        let (kernel, cost) = (kernels(genes)[kernel], case[3].parse::<f64>().unwrap());
        let expected = numbers(&case[5..]);
        let first_test = data.len() - expected.len();
        let train = Matrix::from_fn(count, genes, |i, gene| data[i][2 + gene]);
        let test = Matrix::from_fn(expected.len(), genes, |i, gene| data[first_test + i][2 + gene]);
        let positive: Vec<bool> = data[..count].iter().map(|row| row[0] == 1.0).collect();
        let bounds = Matrix::from_fn(2, count, |member, i| cost * [1.0, data[i][1]][member]);

        let range = expected.iter().copied().fold(f64::MIN, f64::max)
            - expected.iter().copied().fold(f64::MAX, f64::min);
        let (member, against_train) =
            (case[4].parse().unwrap(), kernel.matrix(&test, &train).unwrap());
        let disagreement = |gram: &Matrix| {
            let all = Solver::new().solve_many(gram, &positive, &bounds).unwrap();
            assert_eq!(all.unconverged(), 0);
            largest_difference(&decisions(&against_train, &all, member), &expected) / range
        };

        // LIBSVM keeps the Gram matrix in single precision. That alone moves one case by more
        // than the limit, as the much closer agreement on a matrix rounded in its way shows.
        let exact = gram(kernel, &train);
        let rounded = Matrix::from_fn(count, count, |i, j| f64::from(exact[(i, j)] as f32));
        let limit = if case[..5] == ["200", "4", "poly", "100", "0"] { 2e-4 } else { 1e-4 };
        let (exact, rounded) = (disagreement(&exact), disagreement(&rounded));
        assert!(exact < limit && rounded < 1e-5, "{exact:e} and {rounded:e} in {:?}", &case[..5]);
    }
}
