//! Whether scores from rounded inner products are sure to give the calls of exact ones.

use genebag_core::Matrix;

use crate::learner::Members;
use crate::scores::MemberScores;

/// The share of the largest inner product that each is taken to be off by. It is far more than
/// rounding gives, since the fit can pass an error on enlarged.
const PRODUCT_ERROR: f64 = 16.0 * f32::EPSILON as f64;
/// Ten times the solver's tolerance, within which two fits of one problem may differ.
const SOLVER_ERROR: f64 = 1e-5;

/// `test_squares` is at least the largest sum of squares of a test sample.
pub(super) fn are_sure(
    scores: &MemberScores,
    members: &[Box<dyn Members>],
    gram: &Matrix,
    test_squares: f64,
) -> bool {
    let train_squares = (0..gram.rows()).map(|sample| gram[(sample, sample)]).fold(0.0, f64::max);
    let largest_product = (train_squares * train_squares.max(test_squares)).sqrt();
    let mut error = SOLVER_ERROR;
    for members in members {
        let Some((coefficients, _)) = members.linear_expansion() else { return false };
        // The products are rounded independently, so their errors add up as squares.
        let squares: f64 = coefficients.iter().map(|coefficient| coefficient.powi(2)).sum();
        error += PRODUCT_ERROR * largest_product * squares.sqrt();
    }
    let are_finite = scores.0.iter().flat_map(Matrix::as_slice).all(|score| score.abs() < 1e30);
    let converged = members.iter().all(|members| members.unconverged() == 0);
    are_finite && converged && narrowest_lead(scores) > error
}

/// How near any sample comes to another call.
pub(super) fn narrowest_lead(scores: &MemberScores) -> f64 {
    let mut narrowest = f64::INFINITY;
    for sample in 0..scores.0[0].rows() {
        // Of two classes, the negative one scores 0.
        let mut highest = if scores.0.len() == 1 { 0.0 } else { f64::MIN };
        let mut second = f64::MIN;
        for score in scores.0.iter().map(|problem| problem[(sample, 0)]) {
            (highest, second) = (highest.max(score), second.max(highest.min(score)));
        }
        narrowest = narrowest.min(highest - second);
    }
    narrowest
}
