use faer::linalg::solvers::{Llt, Solve};
use faer::{ColMut, Side};
use genebag_core::Matrix;

use crate::view::view;

/// The factors of a symmetric, positive definite matrix. They solve its equations in a small part
/// of the time that its eigenvectors take.
#[derive(Debug)]
pub struct Cholesky(Llt<f64>);

impl Cholesky {
    /// Factors a finite, symmetric matrix, if all its eigenvalues lie above `floor`.
    pub fn with_eigenvalues_above(floor: f64, mut matrix: Matrix) -> Option<Self> {
        if matrix.rows() != matrix.columns() {
            return None;
        }
        let factors = view(&matrix).llt(Side::Lower).ok()?;
        // This lowers every eigenvalue by as much, and only a positive definite matrix has factors.
        for index in 0..matrix.rows() {
            matrix[(index, index)] -= floor;
        }
        view(&matrix).llt(Side::Lower).is_ok().then_some(Self(factors))
    }

    /// The x with A·x = `right_side`. Panics unless that has a value for each row.
    pub fn solve(&self, right_side: &[f64]) -> Vec<f64> {
        let mut solution = right_side.to_vec();
        self.0.solve_in_place(ColMut::from_slice_mut(&mut solution));
        solution
    }
}
