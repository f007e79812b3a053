//! The objective and its KKT conditions, in plain double precision.

use genebag_enet::{ElasticNet, Step};

use crate::simulated::Data;

/// The default tolerance, and room for single precision.
pub(crate) const TOLERANCE: f64 = 1.2e-3;

/// A gene's weight in a score, in use or not.
pub(crate) fn weight(step: &Step, score: usize, gene: usize) -> f64 {
    step.genes().binary_search(&gene).map_or(0.0, |place| step.weights()[(score, place)])
}

fn probabilities(data: &Data, step: &Step, sample: usize) -> Vec<f64> {
    let mut scores = step.intercepts().to_vec();
    for (score, weights) in scores.iter_mut().zip(step.weights().iter_rows()) {
        for (&gene, weight) in step.genes().iter().zip(weights) {
            *score += weight * data.values[(sample, gene)];
        }
    }
    if scores.len() == 1 {
        scores.insert(0, 0.0);
    }
    let share = |own: &f64| 1.0 / scores.iter().map(|other| (other - own).exp()).sum::<f64>();
    scores.iter().map(share).collect()
}

pub(crate) fn objective(data: &Data, step: &Step, alpha: f64) -> f64 {
    let total: f64 = data.weights.iter().sum();
    let mut objective = 0.0;
    for (sample, &class) in data.labels.classes().iter().enumerate() {
        objective -= data.weights[sample] / total * probabilities(data, step, sample)[class].ln();
    }
    for weight in step.weights().as_slice() {
        objective += step.lambda() * (alpha * weight.abs() + (1.0 - alpha) / 2.0 * weight * weight);
    }
    objective
}

/// The largest violation among `genes`, as a share of λα. It also checks the intercepts.
pub(crate) fn violation(data: &Data, step: &Step, alpha: f64, genes: &[usize]) -> f64 {
    let total: f64 = data.weights.iter().sum();
    let samples = 0..data.labels.len();
    let fitted: Vec<_> = samples.clone().map(|sample| probabilities(data, step, sample)).collect();
    let first_class = data.labels.class_count() - step.intercepts().len();
    let mut worst = 0.0_f64;
    for (score, class) in (first_class..data.labels.class_count()).enumerate() {
        let miss = |sample: usize| {
            f64::from(data.labels.classes()[sample] == class) - fitted[sample][class]
        };
        let residuals: Vec<f64> =
            samples.clone().map(|sample| data.weights[sample] / total * miss(sample)).collect();
        let intercept_gradient: f64 = residuals.iter().sum();
        assert!(intercept_gradient.abs() < 2e-5, "an intercept is off by {intercept_gradient}");
        for &gene in genes {
            let mut gradient = 0.0;
            for (sample, residual) in residuals.iter().enumerate() {
                let centred = residual - intercept_gradient * data.weights[sample] / total;
                gradient += (data.values[(sample, gene)] - data.values[(0, gene)]) * centred;
            }
            let weight = weight(step, score, gene);
            let smooth = gradient / step.lambda() - (1.0 - alpha) * weight;
            let off = if weight == 0.0 {
                smooth.abs() - alpha
            } else {
                (smooth - alpha * weight.signum()).abs()
            };
            assert!(off.is_finite());
            worst = worst.max(off / alpha.max(0.001));
        }
    }
    worst
}

/// Fits a whole path, and checks every gene at every step.
#[track_caller]
pub(crate) fn assert_optimal_path(data: &Data, alpha: f64) {
    let path = data.fit(alpha);
    let genes: Vec<usize> = (0..data.values.columns()).collect();
    assert_eq!(path.steps().len(), ElasticNet::STEPS);
    for (index, step) in path.steps().iter().enumerate() {
        let violation = violation(data, step, alpha, &genes);
        // Under a pure ridge the first step is not optimal: as in glmnet, it has no genes.
        let is_exempt = index == 0 && alpha < 0.001;
        assert!(violation < TOLERANCE || is_exempt, "α {alpha}, step {index}: {violation}");
        assert!(step.converged(), "α {alpha}, step {index}");
        assert!(step.genes().is_sorted_by(|a, b| a < b));
    }
}
