//! Problems that can be solved by hand.

use genebag_core::Matrix;
use genebag_svm::{Cost, Kernel, Solver, Svm};

use crate::optimality::largest_difference;
use crate::simulation::gram;

fn line(points: &[f64]) -> Matrix {
    Matrix::new(points.len(), 1, points).unwrap()
}

#[test]
fn kernels_follow_their_formulas() {
    let (u, v) =
        (Matrix::from_rows(&[[1.0, 2.0]]).unwrap(), Matrix::from_rows(&[[3.0, -0.5]]).unwrap());
    for (kernel, expected) in [
        (Kernel::Linear, 2.0),
        (Kernel::Polynomial { gamma: 0.5, coef0: -3.0, degree: 3 }, -8.0),
        (Kernel::Gaussian { gamma: 0.1 }, (-1.025_f64).exp()),
    ] {
        let from_products = kernel.from_products(&line(&[2.0]), &[5.0], &[9.25]).unwrap();
        assert!((from_products[(0, 0)] - expected).abs() < 1e-15);
        assert_eq!(kernel.matrix(&u, &v).unwrap(), from_products);
    }
}

#[test]
fn the_margin_passes_through_the_nearest_samples() {
    let svm = Svm::new(Kernel::Linear, Cost::default());
    let model = svm.fit(&line(&[-4.0, 1.0, 5.0, 9.0]), &[false, false, true, true]).unwrap();
    assert!(model.converged());
    let scores = model.scores(&line(&[1.0, 3.0, 7.0])).unwrap();
    assert!(largest_difference(&scores, &[-1.0, 0.0, 2.0]) < 1e-12);
}

#[test]
fn without_a_free_vector_the_bias_is_the_middle_of_its_interval() {
    // 0.1 + 0.2 is not 0.3, so one coefficient ends within rounding of its bound. With w = 0.08
    // the samples allow a bias from −1 to 1 − 0.08 · 0.4.
    let gram = gram(Kernel::Linear, &line(&[0.0, 0.4, 0.2]));
    let solution = Solver::new().solve(&gram, &[false, true, true], &[0.3, 0.1, 0.2]).unwrap();
    assert!(largest_difference(solution.coefficients(), &[-0.3, 0.1, 0.2]) < 1e-15);
    assert!((solution.bias() + 0.016).abs() < 1e-12);
}

#[test]
fn one_class_gives_its_label_everywhere_and_no_sample_gives_zero() {
    for count in [2, 300] {
        let positive: Vec<bool> = (0..count).map(|i| i % 2 == 0).collect();
        let gram = Matrix::from_fn(count, count, |i, j| f64::from(i == j));
        let bounds = Matrix::from_fn(4, count, |member, i| match member {
            0 => 0.0,
            1 => f64::from(positive[i]),
            2 => f64::from(!positive[i]),
            _ => 5.0,
        });
        let all = Solver::new().solve_many(&gram, &positive, &bounds).unwrap();
        assert_eq!(all.unconverged(), 0);
        assert!(largest_difference(all.biases(), &[0.0, 1.0, -1.0, 0.0]) < 1e-6);
        assert!(all.coefficients().as_slice()[..3 * count].iter().all(|&beta| beta == 0.0));
        assert!(all.coefficients().row(3).iter().all(|beta| (beta.abs() - 1.0).abs() < 1e-6));
    }
}
