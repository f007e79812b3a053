//! Errors, and input with nothing in it.

use genebag_core::Matrix;
use genebag_svm::{Cost, Error, Kernel, Solver, Svm};

fn identity() -> Matrix {
    Matrix::from_fn(2, 2, |i, j| f64::from(i == j))
}

fn refused<T: std::fmt::Debug>(result: Result<T, Error>) -> &'static str {
    match result.unwrap_err() {
        Error::Parameter { name, .. } => name,
        Error::Shape(_) => "shape",
        Error::NotFinite => "not finite",
        other => panic!("{other}"),
    }
}

#[test]
fn settings_out_of_range_are_named() {
    let matrix = |kernel: Kernel| kernel.matrix(&identity(), &identity());
    let polynomial = |gamma, coef0, degree| matrix(Kernel::Polynomial { gamma, coef0, degree });
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(refused(Cost::new(bad)), "C");
        assert_eq!(refused(matrix(Kernel::Gaussian { gamma: bad })), "gamma");
        assert_eq!(refused(polynomial(bad, 0.0, 2)), "gamma");
        let solver = Solver::new().with_tolerance(bad);
        assert_eq!(refused(solver.solve(&identity(), &[true, false], &[1.0; 2])), "the tolerance");
    }
    assert_eq!(refused(polynomial(1.0, f64::NAN, 2)), "coef0");
    assert_eq!(refused(polynomial(1.0, 0.0, 0)), "degree");
    assert_eq!(refused(polynomial(1e10, 0.0, 40)), "not finite");
}

#[test]
fn the_solver_checks_shapes_and_values() {
    let solve = |gram: &Matrix, bounds: &[f64]| Solver::new().solve(gram, &[true, false], bounds);
    assert_eq!(refused(solve(&Matrix::zeros(2, 3), &[1.0; 2])), "shape");
    assert_eq!(refused(solve(&Matrix::zeros(3, 2), &[1.0; 2])), "shape");
    assert_eq!(refused(solve(&identity(), &[1.0])), "shape");
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert_eq!(refused(solve(&Matrix::from_fn(2, 2, |_, _| bad), &[1.0; 2])), "not finite");
        assert_eq!(refused(solve(&identity(), &[1.0, bad])), "a bound");
    }
    assert_eq!(refused(solve(&identity(), &[1.0, -1.0])), "a bound");
    assert_eq!(refused(solve(&identity(), &[1.0; 2]).unwrap().decision(&[1.0])), "shape");
    assert!(solve(&identity(), &[1.0, -0.0]).unwrap().converged());
}

#[test]
fn the_svm_checks_labels_genes_and_missing_values() {
    let svm = Svm::new(Kernel::Gaussian { gamma: 1.0 }, Cost::default());
    assert_eq!(svm.fit(&identity(), &[true, true]), Err(Error::OneClass));
    assert_eq!(refused(svm.fit(&identity(), &[true])), "shape");
    let model = svm.fit(&identity(), &[true, false]).unwrap();
    assert_eq!(refused(model.scores(&Matrix::zeros(1, 3))), "shape");
    assert_eq!(refused(model.scores(&Matrix::from_fn(1, 2, |_, _| f64::NAN))), "not finite");
    assert_eq!(refused(Kernel::Linear.from_products(&identity(), &[1.0], &[1.0; 2])), "shape");
}

#[test]
fn no_members_and_no_samples_are_no_error() {
    let none = Solver::new().solve_many(&identity(), &[true, false], &Matrix::zeros(0, 2));
    assert!(none.unwrap().biases().is_empty());
    assert_eq!(Solver::new().solve(&Matrix::zeros(0, 0), &[], &[]).unwrap().decision(&[]), Ok(0.0));
}
