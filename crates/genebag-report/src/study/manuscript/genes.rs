//! How a method came by its genes, as clauses of the methods paragraph.

use genebag_pipeline::{Genes, Method};

use crate::words::{count, integer, list};

pub(super) fn selection(method: &Method) -> Option<String> {
    let settings = method.settings();
    let pool = match settings.gene_list.len() {
        0 => "all genes".into(),
        listed => format!("a fixed list of {}", count(listed, "gene")),
    };
    let is_ridge = method.chooses_genes() && !method.selects(Genes::Tuned);
    if is_ridge || method.genes() == [Genes::All] && !method.selects(Genes::All) {
        return Some(format!("the input was {pool}, without further selection"));
    }
    let sizes = sizes(method.genes());
    if method.chooses_genes() {
        let choice = format!("the classifier chose from {pool} itself in each training set");
        return Some(match method.genes()[0] {
            Genes::Count(_) => format!("{choice}, with the number of genes limited to {sizes}"),
            _ => choice,
        });
    }
    let filter = match settings.filter.as_deref().unwrap_or_default() {
        "golub" => "Golub's signal-to-noise ratio",
        "welch" => "Welch's t statistic",
        "bw" => "the ratio of their between-class to their within-class sum of squares",
        "rfe" => &format!("recursive elimination with a linear SVM (C = {})", settings.c),
        other => other,
    };
    let ranking = format!("{pool} were ranked in each training set by {filter}");
    Some(match sizes.is_empty() {
        true => ranking,
        false => format!("{ranking}, and sets of {sizes} genes were used"),
    })
}

pub(super) fn tuning(method: &Method) -> Option<String> {
    let count = match lists_counts(method) {
        true => "the tuned number of genes (one of these)".into(),
        false => format!("the number of genes ({})", usual_counts(method)),
    };
    let (penalty, loss) = method.tuned_penalty().unwrap_or((&count, "balanced error"));
    let genes = method.genes().contains(&Genes::Tuned).then_some(penalty);
    let cost = method.settings().tune_c.then_some("C (a power of ten)");
    let verb = if genes.is_some() && cost.is_some() { "were" } else { "was" };
    let tuned = list(genes.into_iter().chain(cost).map(String::from));
    (!tuned.is_empty()).then(|| {
        format!(
            "{tuned} {verb} chosen in each training set for the lowest {loss} of the single \
             classifier in an inner stratified cross-validation of 5 folds, or of as many as the \
             smallest class allowed"
        )
    })
}

pub(super) fn blend(method: &Method) -> Option<String> {
    method.genes().contains(&Genes::Blend).then(|| {
        let sizes = sizes(method.gene_curve());
        format!("the blend was the mean of the linear classifiers on {sizes} genes")
    })
}

pub(super) fn smallest(method: &Method) -> Option<String> {
    let counts = if lists_counts(method) { "one of these".into() } else { usual_counts(method) };
    method.genes().contains(&Genes::Smallest).then(|| {
        format!(
            "the smallest set had the fewest genes ({counts}) whose balanced accuracy in an inner \
             stratified cross-validation was within one standard error of the best"
        )
    })
}

fn lists_counts(method: &Method) -> bool {
    method.genes().iter().any(|genes| genes.is_fixed())
}

fn usual_counts(method: &Method) -> String {
    match method.gene_curve() {
        [.., Genes::Count(most), _] => format!("a power of two up to {}, or all", integer(*most)),
        _ => "all".into(),
    }
}

/// As in "4, 16 and all".
fn sizes(sets: &[Genes]) -> String {
    let size = |genes: &Genes| match genes {
        Genes::Count(number) => Some(integer(*number)),
        Genes::All => Some("all".into()),
        _ => None,
    };
    list(sets.iter().filter_map(size))
}
