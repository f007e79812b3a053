//! The metrics of one result on one split, by the formulas in the table of metrics.

use genebag_core::{Labels, Measure, Undefined};
use genebag_cv::Split;
use genebag_metrics::{Confusion, Formula, Metric, Scored};
use genebag_pipeline::{Method, MethodOutcome, Predictions};

use crate::Key;

/// Every result of the methods, in the order of [`each_result`].
pub(crate) fn keys(methods: &[Method]) -> Vec<Key> {
    let mut keys = Vec::new();
    for method in methods {
        for &genes in method.genes() {
            keys.extend(method.rules().iter().map(|&rule| Key {
                method: method.name().into(),
                genes,
                rule,
            }));
        }
    }
    keys
}

pub(crate) fn each_result(outcomes: &[MethodOutcome]) -> impl Iterator<Item = &Predictions> {
    outcomes.iter().flat_map(|method| &method.gene_sets).flat_map(|set| &set.rules)
}

/// Calls `visit` with the scores and the truth of each two-class problem. `scores` has a row for each sample.
pub(crate) fn each_problem(
    scores: &[f64],
    truth: &[usize],
    mut visit: impl FnMut(&[f64], &[bool]),
) {
    let problems = scores.len() / truth.len().max(1);
    for problem in 0..problems {
        let positive: Vec<bool> =
            truth.iter().map(|&class| class == if problems == 1 { 1 } else { problem }).collect();
        match problems {
            1 => visit(scores, &positive),
            _ => visit(
                &scores[problem..].iter().step_by(problems).copied().collect::<Vec<_>>(),
                &positive,
            ),
        }
    }
}

pub(crate) fn truth(labels: &Labels, samples: &[usize]) -> Vec<usize> {
    samples.iter().map(|&sample| labels.classes()[sample]).collect()
}

/// A metric as a summary lists it. One that is computed for each class has a row for each.
#[derive(Clone, Copy)]
pub(crate) struct MetricRow {
    pub(crate) metric: &'static Metric,
    /// The class that it concerns, if any.
    pub(crate) class: Option<usize>,
}

impl MetricRow {
    /// In the order of summary.tsv.
    pub(crate) fn all(class_count: usize) -> Vec<Self> {
        let mut rows = Vec::new();
        for metric in Metric::ALL {
            match metric.formula {
                Formula::OneClass(class, _) if class_count == 2 => {
                    rows.push(Self { metric, class: Some(class) });
                }
                Formula::EachClass(_) if class_count == 2 => {}
                Formula::EachClass(_) => {
                    rows.extend((0..class_count).map(|class| Self { metric, class: Some(class) }));
                }
                _ => rows.push(Self { metric, class: None }),
            }
        }
        rows
    }

    pub(crate) fn name(&self, class_names: &[String]) -> String {
        match self.class.and_then(|class| class_names.get(class)) {
            Some(class) => self.metric.name_for(class),
            None => self.metric.name.into(),
        }
    }

    /// False for a metric of the positive or the negative class, where there are more than two.
    pub(crate) fn applies(&self) -> bool {
        self.class.is_some() || !self.metric.needs_two_classes()
    }

    /// Its value, if it is a function of the calls.
    pub(crate) fn of_calls(&self, confusion: &Confusion) -> Option<Measure> {
        match self.metric.formula {
            Formula::Calls(formula) => Some(formula(confusion)),
            Formula::OneClass(_, formula) | Formula::EachClass(formula) => Some(match self.class {
                Some(class) => formula(confusion, class),
                None => Err(Undefined::because("with more than two classes none is positive")),
            }),
            _ => None,
        }
    }
}

/// Every metric that is a function of the scores, averaged over the two-class problems.
pub(crate) struct ScoreMeasures(Vec<(&'static Metric, Measure)>);

impl ScoreMeasures {
    /// `scores` has a row for each sample.
    pub(crate) fn new(scores: &[f64], truth: &[usize]) -> Self {
        let of_scores = Metric::ALL.iter().filter(|it| matches!(it.formula, Formula::Scores(_)));
        let mut sums: Vec<(&Metric, Measure)> = of_scores.map(|metric| (metric, Ok(0.0))).collect();
        let mut problems = 0.0;
        each_problem(scores, truth, |scores, positive| {
            let scored = Scored::new(scores, positive);
            for (metric, sum) in &mut sums {
                if let Formula::Scores(formula) = metric.formula {
                    *sum = sum.and_then(|sum| Ok(sum + formula(&scored)?));
                }
            }
            problems += 1.0;
        });
        // An absent class leaves its problem with one side, though the samples may have several.
        let has_two_classes = truth.iter().any(|&class| class != truth[0]);
        let lacks_a_class =
            has_two_classes && (0..scores.len() / truth.len()).any(|class| !truth.contains(&class));
        for (_, sum) in &mut sums {
            *sum = match *sum {
                Err(_) if lacks_a_class => Err(Undefined::because("a class has no test sample")),
                sum => sum.map(|sum| sum / problems),
            };
        }
        Self(sums)
    }

    /// `None` for a metric of another kind.
    pub(crate) fn get(&self, metric: &Metric) -> Option<Measure> {
        self.0.iter().find(|(own, _)| *own == metric).map(|&(_, value)| value)
    }
}

/// One result's measures on one split.
pub(crate) struct SplitMeasures {
    pub(crate) confusion: Confusion,
    pub(crate) scores: ScoreMeasures,
}

impl SplitMeasures {
    /// One for each result.
    pub(crate) fn all(outcomes: &[MethodOutcome], labels: &Labels, split: &Split) -> Vec<Self> {
        let truth = truth(labels, split.test());
        let mut all = Vec::new();
        for result in each_result(outcomes) {
            let mut confusion = Confusion::new(labels.class_count());
            for (&truth, &call) in truth.iter().zip(result.calls()) {
                confusion.add(truth, call);
            }
            all.push(Self {
                confusion,
                scores: ScoreMeasures::new(result.scores().as_slice(), &truth),
            });
        }
        all
    }

    /// `None` if it is undefined here, or is no function of one split's calls or scores.
    pub(crate) fn get(&self, metric: &Metric) -> Option<f64> {
        match metric.formula {
            Formula::Calls(formula) => formula(&self.confusion).ok(),
            _ => self.scores.get(metric)?.ok(),
        }
    }
}
