use genebag_pipeline::Method;

use super::genes;
use crate::words::{count, list};

/// What there is to say of a method on one subject.
type Topic = fn(&Method) -> Option<String>;

/// The sentences for the methods of a study. One that holds for several methods is said once.
pub(super) fn in_words(methods: &[Method], class_count: usize) -> Vec<String> {
    let mut sentences = vec![match methods {
        [only] => format!("The classifier was {}.", only.description()),
        _ => {
            let named = |method: &Method| format!("{}, {}", method.name(), method.description());
            let all: Vec<String> = methods.iter().map(named).collect();
            format!("The classifiers were: {}.", all.join("; "))
        }
    }];
    let classes: Topic = if class_count > 2 { several_classes } else { |_| None };
    let topics: [Topic; 11] = [
        unprepared,
        batches,
        classes,
        genes::selection,
        genes::tuning,
        genes::blend,
        genes::smallest,
        weights,
        threshold,
        bagging,
        reconstruction,
    ];
    for topic in topics {
        let clauses: Vec<Option<String>> = methods.iter().map(topic).collect();
        for (index, clause) in clauses.iter().enumerate() {
            let Some(text) = clause.as_ref().filter(|_| !clauses[..index].contains(clause)) else {
                continue;
            };
            let sharing = methods.iter().zip(&clauses).filter(|(_, own)| *own == clause);
            let names: Vec<String> = sharing.map(|(method, _)| method.name().into()).collect();
            sentences.push(if names.len() == methods.len() {
                format!("{}{}.", text[..1].to_uppercase(), &text[1..])
            } else {
                format!("For {}, {text}.", list(names))
            });
        }
    }
    sentences
}

fn unprepared(method: &Method) -> Option<String> {
    let text = "the values were read without preprocessing, and a pair with a missing value abstained; \
        a number of genes gave half as many pairs, at most 50, to each classifier";
    (!method.reads_prep()).then(|| text.into())
}

fn batches(method: &Method) -> Option<String> {
    let text = "each gene was standardised within each batch, which also gave a missing value its \
        batch's mean, by the mean and the standard deviation of the batch's k training samples \
        (below k = 10, the pooled within-batch deviation), and test values were divided by \
        √(1 + 1/k). A batch with no training sample was standardised by its own values, and for two \
        classes its threshold was set from its own scores, without its labels; below 10 samples it \
        took the statistics of all training samples";
    method.adjusts_batch().then(|| text.into())
}

fn several_classes(method: &Method) -> Option<String> {
    let fit = match method.is_multiclass() {
        true => "one model was fitted for all classes",
        false => "each class was set against the rest",
    };
    Some(format!("{fit}, and the highest score was called"))
}

fn weights(method: &Method) -> Option<String> {
    method.settings().class_weights.then(|| "the classes were weighted equally in each fit".into())
}

fn threshold(method: &Method) -> Option<String> {
    let aim = match method.settings().operating_point() {
        Some(point) => point.to_string(),
        None => method.settings().tune_threshold.then_some("balanced accuracy")?.into(),
    };
    Some(format!("the threshold was chosen for {aim} on inner cross-validated scores"))
}

fn bagging(method: &Method) -> Option<String> {
    let settings = method.settings();
    let kind = if settings.balanced_bootstrap { "class-balanced " } else { "" };
    (settings.bags > 0).then(|| {
        format!(
            "an ensemble was fitted on {} of each training set, and its members' scores were \
             averaged (Valentini et al. 2004)",
            count(settings.bags, &format!("{kind}bootstrap sample"))
        )
    })
}

fn reconstruction(method: &Method) -> Option<String> {
    let text = "the multi-resolution analysis was genebag's reconstruction of the method of Han \
                and Li (2011), and may differ from theirs";
    is_mica(method).then(|| text.into())
}

pub(super) fn is_mica(method: &Method) -> bool {
    method.settings().method.starts_with("mica-")
}
