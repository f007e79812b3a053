use genebag_pipeline::{Genes, Method};

use crate::words::{count, integer, list};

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
    if class_count > 2 {
        sentences
            .push("Each class was set against the rest, and the highest score was called.".into());
    }
    let topics: [fn(&Method) -> Option<String>; 6] =
        [selection, tuning, weights, threshold, bagging, reconstruction];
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

fn selection(method: &Method) -> Option<String> {
    let settings = method.settings();
    let pool = match settings.gene_list.len() {
        0 => "all genes".into(),
        listed => format!("a fixed list of {}", count(listed, "gene")),
    };
    if method.genes() == [Genes::All] {
        return Some(format!("the input was {pool}, without further selection"));
    }
    let filter = match settings.filter.as_deref().unwrap_or_default() {
        "golub" => "Golub's signal-to-noise ratio",
        "welch" => "Welch's t statistic",
        "bw" => "the ratio of their between-class to their within-class sum of squares",
        "rfe" => &format!("recursive elimination with a linear SVM (C = {})", settings.c),
        other => other,
    };
    let size = |genes: &Genes| match genes {
        Genes::Count(number) => Some(integer(*number)),
        Genes::All => Some("all".into()),
        _ => None,
    };
    let sizes: Vec<String> = method.genes().iter().filter_map(size).collect();
    let ranking = format!("{pool} were ranked in each training set by {filter}");
    Some(match sizes.len() {
        0 => ranking,
        _ => format!("{ranking}, and sets of {} genes were used", list(sizes)),
    })
}

fn tuning(method: &Method) -> Option<String> {
    let genes = match method.genes() {
        [Genes::Tuned] => Some("the number of genes (a power of two up to 1,024, or all)"),
        [.., Genes::Tuned] => Some("the tuned number of genes (one of these)"),
        _ => None,
    };
    let settings = method.settings();
    let cost =
        (settings.tune_c && settings.method.ends_with("svm")).then_some("C (a power of ten)");
    let verb = if genes.is_some() && cost.is_some() { "were" } else { "was" };
    let tuned = list(genes.into_iter().chain(cost).map(String::from));
    (!tuned.is_empty()).then(|| {
        format!(
            "{tuned} {verb} chosen in each training set for the lowest balanced error of the single \
             classifier in an inner stratified cross-validation of 5 folds, or of as many as the \
             smallest class allowed"
        )
    })
}

fn weights(method: &Method) -> Option<String> {
    method.settings().class_weights.then(|| "the classes were weighted equally in each fit".into())
}

fn threshold(method: &Method) -> Option<String> {
    let text = "the threshold was chosen for balanced accuracy on inner cross-validated scores";
    method.settings().tune_threshold.then(|| text.into())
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
