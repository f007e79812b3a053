//! A method's answers on the splits of one profile, and the one way in which all are scored.

use anyhow::ensure;
use genebag_core::Labels;
use genebag_cv::Split;
use genebag_metrics::{Confusion, Mean, Separation};

/// The answer on the test samples of one split.
#[derive(Clone, Debug, Default, serde::Deserialize)]
pub(super) struct Answer {
    pub(super) calls: Vec<usize>,
    /// For each sample, each class's score.
    pub(super) scores: Vec<Vec<f64>>,
    /// How many genes the model reads.
    pub(super) genes: usize,
}

/// One method on one profile.
#[derive(Clone, Debug)]
pub(super) struct Score {
    pub(super) method: String,
    pub(super) balanced_accuracy: f64,
    pub(super) auc: f64,
    /// The median over the splits.
    pub(super) genes: f64,
    /// Processor time, for all splits.
    pub(super) seconds: f64,
}

impl Score {
    /// As in summary.tsv, calls pool the folds of a repeat, and scores are judged split by split.
    pub(super) fn of(
        method: &str,
        answers: &[Answer],
        seconds: f64,
        labels: &Labels,
        splits: &[Split],
    ) -> anyhow::Result<Self> {
        ensure!(answers.len() == splits.len(), "{method} did not answer on every split");
        let classes = labels.class_count();
        let repeats = splits.last().map_or(0, |split| split.repeat() + 1);
        let mut confusions = vec![Confusion::new(classes); repeats];
        let mut auc = Mean::default();
        for (answer, split) in answers.iter().zip(splits) {
            let truth: Vec<usize> = split.test().iter().map(|&at| labels.classes()[at]).collect();
            ensure!(answer.fits(truth.len(), classes), "{method} did not answer on every sample");
            for (&truth, &call) in truth.iter().zip(&answer.calls) {
                confusions[split.repeat()].add(truth, call);
            }
            auc.add(answer.auc(&truth, classes)?);
        }
        let mut balanced_accuracy = Mean::default();
        for confusion in &confusions {
            balanced_accuracy.add(confusion.balanced_accuracy()?);
        }
        Ok(Self {
            method: method.into(),
            balanced_accuracy: balanced_accuracy.mean()?,
            auc: auc.mean()?,
            genes: median(answers.iter().map(|answer| answer.genes as f64).collect()),
            seconds,
        })
    }
}

impl Answer {
    fn fits(&self, samples: usize, classes: usize) -> bool {
        self.calls.len() == samples
            && self.scores.len() == samples
            && self.calls.iter().all(|&call| call < classes)
            && self.scores.iter().all(|scores| scores.len() == classes)
    }

    /// The mean over the classes, each against the rest.
    fn auc(&self, truth: &[usize], classes: usize) -> anyhow::Result<f64> {
        let mut auc = Mean::default();
        for class in 0..classes {
            let scores: Vec<f64> = self.scores.iter().map(|scores| scores[class]).collect();
            let is_class: Vec<bool> = truth.iter().map(|&own| own == class).collect();
            auc.add(Separation::of(&scores, &is_class).auc?);
        }
        Ok(auc.mean()?)
    }
}

/// Of at least one value.
pub(super) fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_classes(calls: &[usize], scores: &[f64], genes: usize) -> Answer {
        let scores = scores.iter().map(|&score| vec![-score, score]).collect();
        Answer { calls: calls.into(), scores, genes }
    }

    #[test]
    fn calls_are_pooled_in_a_repeat_and_scores_are_not() {
        let labels = Labels::new(vec![0, 0, 0, 1, 1], 2).unwrap();
        let splits =
            [Split::new(0, vec![2, 4], vec![0, 1, 3]), Split::new(0, vec![0, 1, 3], vec![2, 4])];
        let answers =
            [two_classes(&[0, 1, 1], &[-1.0, 2.0, 1.0], 4), two_classes(&[0, 0], &[-3.0, -2.0], 9)];
        let score = Score::of("any", &answers, 0.0, &labels, &splits).unwrap();
        // The recalls are 2/3 and 1/2. The splits' own balanced accuracies would average 5/8.
        assert!((score.balanced_accuracy - 7.0 / 12.0).abs() < 1e-12);
        // The splits order 1 of 2 pairs and 1 of 1. Pooled scores would order 3 of 6.
        assert_eq!(score.auc, 0.75);
        assert_eq!(score.genes, 6.5);
    }

    #[test]
    fn each_of_three_classes_is_set_against_the_rest() {
        let scores = vec![vec![0.6, 0.3, 0.1], vec![0.2, 0.3, 0.5], vec![0.4, 0.2, 0.4]];
        let answer = Answer { calls: vec![0, 2, 0], scores, genes: 1 };
        // The second class has a tie, which counts half.
        assert_eq!(answer.auc(&[0, 1, 2], 3).unwrap(), (1.0 + 0.75 + 0.5) / 3.0);
    }

    #[test]
    fn an_incomplete_answer_is_an_error() {
        let labels = Labels::new(vec![0, 0, 1, 1], 2).unwrap();
        let splits = [Split::new(0, vec![0, 2], vec![1, 3])];
        let score = |answers: &[Answer]| Score::of("any", answers, 0.0, &labels, &splits);
        assert!(score(&[two_classes(&[0, 1], &[0.0, 1.0], 1)]).is_ok());
        assert!(score(&[]).is_err());
        assert!(score(&[two_classes(&[0], &[0.0], 1)]).is_err());
        assert!(score(&[two_classes(&[0, 2], &[0.0, 1.0], 1)]).is_err());
    }
}
