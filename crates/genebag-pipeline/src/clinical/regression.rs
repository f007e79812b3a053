//! The regression on the covariates, with or without an expression score.

use genebag_core::{Labels, Matrix, quoted};
use genebag_linalg::dot;
use genebag_metrics::{Mean, Sigmoid, balanced_threshold};

use super::covariates::Covariates;
use super::logistic;
use super::terms::{CovariateTerms, design_matrix};
use crate::ties::ROUNDING;
use crate::{Error, Method, Predictions};

/// The log odds of the positive class are the intercept and the weighted terms.
#[derive(Clone, Debug)]
pub(crate) struct Regression {
    pub(crate) intercept: f64,
    pub(crate) covariates: Vec<CovariateTerms>,
    pub(crate) score: ScoreTerm,
    /// The log odds above which the positive class is called, if they are not 0.
    pub(crate) threshold: Option<f64>,
}

/// The expression score adds slope × (score − mean).
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ScoreTerm {
    /// At least 0.
    pub(crate) slope: f64,
    pub(crate) mean: f64,
    /// Halfway between the classes' mean scores. Adapting to a new batch puts that point at 0.
    pub(crate) midpoint: f64,
}

/// What the regressions of one training set share.
pub(crate) struct ClinicalTraining<'a> {
    covariates: Vec<CovariateTerms>,
    design: Matrix,
    positive: Vec<bool>,
    /// Each sample's inner fold; empty if there are none.
    folds: &'a [usize],
}

impl<'a> ClinicalTraining<'a> {
    pub(crate) fn new(
        covariates: &Covariates,
        cells: &[Vec<Option<&str>>],
        labels: &Labels,
        folds: &'a [usize],
    ) -> Self {
        let learn = |(covariate, cells): (_, &Vec<_>)| CovariateTerms::learn(covariate, cells);
        let covariates: Vec<CovariateTerms> = covariates.0.iter().zip(cells).map(learn).collect();
        let design = design_matrix(&covariates, cells);
        Self { covariates, design, positive: labels.is_class(1), folds }
    }

    /// Other samples by the terms.
    pub(super) fn design_of(&self, cells: &[Vec<Option<&str>>]) -> Matrix {
        design_matrix(&self.covariates, cells)
    }

    /// `scores` has each sample's score from inner cross-validation, or none. The threshold is
    /// moved as `method` moves its own.
    pub(crate) fn fit(&self, scores: &[f64], method: &Method) -> Regression {
        let everyone: Vec<usize> = (0..self.positive.len()).collect();
        let mut regression = self.fit_on(&everyone, scores);
        if method.tunes_threshold && !self.folds.is_empty() {
            let log_odds = self.held_out_log_odds(scores);
            regression.threshold = balanced_threshold(&log_odds, &self.positive).ok();
        } else if let Some(point) = method.operating_point.filter(|_| !self.folds.is_empty()) {
            let samples = self.held_out_log_odds(scores).into_iter().zip(&self.positive);
            let of_class = samples.filter(|&(_, &is)| usize::from(is) == point.class);
            let boundary = point.boundary(of_class.map(|(log_odds, _)| log_odds).collect());
            regression.threshold = boundary.map(|it| point.threshold_at(it));
        } else if method.class_weights {
            // Weights in the likelihood would do the same to the calls, and spoil the probabilities.
            let positives = self.positive.iter().filter(|&&is| is).count() as f64;
            regression.threshold = Some((positives / (everyone.len() as f64 - positives)).ln());
        }
        regression
    }

    fn held_out_log_odds(&self, scores: &[f64]) -> Vec<f64> {
        let mut log_odds = vec![0.0; self.folds.len()];
        for fold in 0..=self.folds.iter().copied().max().unwrap_or(0) {
            let (own, others): (Vec<usize>, Vec<usize>) =
                (0..self.folds.len()).partition(|&sample| self.folds[sample] == fold);
            let regression = self.fit_on(&others, scores);
            let weights = regression.weights();
            for sample in own {
                let terms = dot(&weights, self.design.row(sample));
                log_odds[sample] = regression.log_odds(terms, scores.get(sample));
            }
        }
        log_odds
    }

    fn fit_on(&self, samples: &[usize], scores: &[f64]) -> Regression {
        let positive: Vec<bool> = samples.iter().map(|&sample| self.positive[sample]).collect();
        let scores: Vec<f64> = samples.iter().filter_map(|&at| scores.get(at).copied()).collect();
        let width = self.design.columns();
        if let Some((mean, sd, midpoint)) = moments(&scores, &positive) {
            let value = |row: usize, column: usize| match column < width {
                true => self.design[(samples[row], column)],
                false => (scores[row] - mean) / sd,
            };
            let fitted =
                logistic::fit(&Matrix::from_fn(samples.len(), width + 1, value), &positive);
            // The loss is convex, so if its minimum has a negative slope, the best allowed one is 0.
            let slope = fitted[width + 1] / sd;
            if slope > 0.0 {
                return self.regression(&fitted, ScoreTerm { slope, mean, midpoint });
            }
        }
        let value = |row: usize, column: usize| self.design[(samples[row], column)];
        let fitted = logistic::fit(&Matrix::from_fn(samples.len(), width, value), &positive);
        self.regression(&fitted, ScoreTerm::default())
    }

    fn regression(&self, coefficients: &[f64], score: ScoreTerm) -> Regression {
        let mut covariates = self.covariates.clone();
        let terms = covariates.iter_mut().flat_map(|covariate| &mut covariate.terms);
        terms.zip(&coefficients[1..]).for_each(|(term, &weight)| term.weight = weight);
        Regression { intercept: coefficients[0], covariates, score, threshold: None }
    }
}

/// The scores' mean, deviation and midpoint between the classes, if they vary by more than rounding.
fn moments(scores: &[f64], positive: &[bool]) -> Option<(f64, f64, f64)> {
    let all: Mean = scores.iter().copied().collect();
    let mut classes = [Mean::default(), Mean::default()];
    scores.iter().zip(positive).for_each(|(&score, &is)| classes[usize::from(is)].add(score));
    let midpoint = (classes[0].mean().ok()? + classes[1].mean().ok()?) / 2.0;
    Some((all.mean().ok()?, all.sd().ok().filter(|&sd| sd > ROUNDING)?, midpoint))
}

impl Regression {
    /// Calls new samples by their cells, a list for each covariate, and their expression scores.
    pub(crate) fn predict(
        &self,
        cells: &[Vec<Option<&str>>],
        scores: &[f64],
    ) -> Result<Predictions, Error> {
        self.predict_design(&design_matrix(&self.covariates, cells), scores)
    }

    pub(super) fn predict_design(
        &self,
        design: &Matrix,
        scores: &[f64],
    ) -> Result<Predictions, Error> {
        let (weights, samples) = (self.weights(), design.rows());
        let of_sample = |at: usize, _| self.log_odds(dot(&weights, design.row(at)), scores.get(at));
        let log_odds = Matrix::from_fn(samples, 1, of_sample);
        if !log_odds.as_slice().iter().all(|value| value.is_finite()) {
            return Err(Error::Fit("a covariate is too large to compute with".into()));
        }
        let threshold = self.threshold.unwrap_or(0.0);
        let moved = Matrix::from_fn(samples, 1, |at, _| log_odds[(at, 0)] - threshold);
        let calls = moved.as_slice().iter().map(|&score| usize::from(score > ROUNDING)).collect();
        let mut predictions =
            Predictions::from_calls(calls, moved, self.threshold.map(|_| log_odds));
        predictions.calibrate(Sigmoid::new(1.0, 0.0)?);
        Ok(predictions)
    }

    /// For a message.
    pub(crate) fn columns_in_words(&self) -> String {
        self.covariates.iter().map(|it| quoted(&it.column)).collect::<Vec<_>>().join(", ")
    }

    fn weights(&self) -> Vec<f64> {
        self.covariates.iter().flat_map(|it| &it.terms).map(|term| term.weight).collect()
    }

    /// `terms` is the sum of the covariates' weighted terms.
    fn log_odds(&self, terms: f64, score: Option<&f64>) -> f64 {
        let ScoreTerm { slope, mean, .. } = self.score;
        self.intercept + terms + score.map_or(0.0, |score| slope * (score - mean))
    }
}

#[cfg(test)]
mod tests {
    use super::super::terms::Term;
    use super::*;

    /// Of the first three of twelve samples, with one covariate and scores in this unit.
    fn assert_log_odds(unit: f64, expected: [f64; 3]) {
        let term = Term { category: None, mean: 0.0, sd: 1.0, weight: 0.0 };
        let training = ClinicalTraining {
            covariates: vec![CovariateTerms { column: "x".into(), terms: vec![term] }],
            design: Matrix::from_fn(12, 1, |row, _| (row * 5 % 7) as f64 - 3.0),
            positive: (0..12).map(|row| row % 3 == 0).collect(),
            folds: &[],
        };
        let score =
            |row: u8| unit * f64::from(10 * (row % 5) + 25 * u8::from(row.is_multiple_of(3)));
        let scores: Vec<f64> = (0..12).map(score).collect();
        let regression = training.fit_on(&Vec::from_iter(0..12), &scores);
        let found = regression.predict_design(&training.design, &scores).unwrap();
        for (sample, expected) in expected.into_iter().enumerate() {
            assert!((found.score(sample) - expected).abs() < 1e-7, "{unit}: {found:?}");
        }
    }

    // Both by scikit-learn's LogisticRegression(C=1), with and without the standardised score.
    #[test]
    fn the_score_is_penalised_alike_in_any_unit() {
        for unit in [1e-5, 1.0, 1e6] {
            assert_log_odds(unit, [0.55202849, -3.29853606, -1.51288073]);
        }
    }

    #[test]
    fn a_reversed_or_constant_score_leaves_the_clinical_model() {
        for unit in [-1.0, 0.0] {
            assert_log_odds(unit, [0.70648337, -1.97111926, -0.90007821]);
        }
    }
}
