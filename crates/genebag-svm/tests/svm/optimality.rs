//! What makes a solution right, computed without the solver's code.

use genebag_core::Matrix;
use genebag_svm::Solutions;

/// The decision values of one member on the training samples.
pub(crate) fn decisions(gram: &Matrix, all: &Solutions, member: usize) -> Vec<f64> {
    let beta = all.coefficients().row(member);
    let sum = |row: &[f64]| row.iter().zip(beta).map(|(k, beta)| k * beta).sum::<f64>();
    gram.iter_rows().map(|row| sum(row) + all.biases()[member]).collect()
}

pub(crate) fn largest_difference(a: &[f64], b: &[f64]) -> f64 {
    assert_eq!(a.len(), b.len());
    assert!(a.iter().chain(b).all(|value| value.is_finite()));
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
}

/// The worst figures of any member.
#[derive(Debug, Default)]
pub(crate) struct Audit {
    pub(crate) kkt_violation: f64,
    /// Primal less dual objective, over the primal.
    pub(crate) duality_gap: f64,
}

/// Also asserts that every member is feasible.
pub(crate) fn audit(gram: &Matrix, positive: &[bool], bounds: &Matrix, all: &Solutions) -> Audit {
    let mut worst = Audit::default();
    for (member, bounds) in bounds.iter_rows().enumerate() {
        let beta = all.coefficients().row(member);
        let mass: f64 = beta.iter().map(|beta| beta.abs()).sum();
        assert!(beta.iter().sum::<f64>().abs() <= 1e-10 * mass, "member {member} is unbalanced");
        let (mut squared_norm, mut loss) = (0.0, 0.0);
        for (i, decision) in decisions(gram, all, member).into_iter().enumerate() {
            let y = if positive[i] { 1.0 } else { -1.0 };
            let (alpha, shortfall) = (y * beta[i], 1.0 - y * decision);
            assert!(decision.is_finite() && (0.0..=bounds[i]).contains(&alpha));
            if alpha > 1e-11 * mass {
                worst.kkt_violation = worst.kkt_violation.max(-shortfall);
            }
            if alpha < bounds[i] - 1e-11 * mass {
                worst.kkt_violation = worst.kkt_violation.max(shortfall);
            }
            squared_norm += beta[i] * (decision - all.biases()[member]);
            loss += bounds[i] * shortfall.max(0.0);
        }
        let (primal, dual) = (0.5 * squared_norm + loss, mass - 0.5 * squared_norm);
        worst.duality_gap = worst.duality_gap.max((primal - dual) / primal);
    }
    worst
}
