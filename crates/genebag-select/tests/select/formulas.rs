//! The filters beside plain versions that take two passes and sort everything.

use genebag_core::{Labels, Matrix, Seed};
use genebag_select::Filter;

/// Genes on different scales, some shifted one way only and some repeated, so that scores tie.
pub(crate) fn random(case: u64, class_count: usize) -> (Matrix, Labels) {
    let mut draws = Seed::new(case).draws();
    let mut classes: Vec<usize> =
        (0..=class_count + draws.below(25)).map(|s| s % class_count).collect();
    draws.shuffle(&mut classes);
    let count = if case.is_multiple_of(10) { 1100 } else { 1 + draws.below(60) };
    let lean = draws.normal();
    let mut genes: Vec<Vec<f64>> = Vec::new();
    for gene in 0..count {
        let scale = (3.0 * draws.normal()).exp();
        genes.push(match gene % 7 {
            6 => genes[draws.below(gene)].clone(),
            _ => classes.iter().map(|&c| scale * (draws.normal() + lean * c as f64)).collect(),
        });
    }
    (Matrix::from_rows(&genes).unwrap().transposed(), Labels::new(classes, class_count).unwrap())
}

/// The count, the mean and the sum of squared deviations.
fn summary(gene: &[f64], labels: &Labels, within: impl Fn(usize) -> bool) -> (f64, f64, f64) {
    let values = || gene.iter().zip(labels.classes()).filter(|(_, c)| within(**c)).map(|(x, _)| x);
    let count = values().count() as f64;
    let mean = values().sum::<f64>() / count;
    (count, mean, values().map(|value| (value - mean).powi(2)).sum())
}

fn plain_score(filter: Filter, gene: &[f64], labels: &Labels, class: usize) -> f64 {
    let (n1, mean1, squares1) = summary(gene, labels, |other| other == class);
    let (n0, mean0, squares0) = summary(gene, labels, |other| other != class);
    let (var1, var0) = (squares1 / (n1 - 1.0).max(1.0), squares0 / (n0 - 1.0).max(1.0));
    match &*filter.to_string() {
        "golub" => (mean1 - mean0) / (var1.sqrt() + var0.sqrt()),
        "welch" => (mean1 - mean0) / (var1 / n1 + var0 / n0).sqrt(),
        _ => {
            let overall = summary(gene, labels, |_| true).1;
            let classes = || (0..labels.class_count()).map(|c| summary(gene, labels, |o| o == c));
            classes().map(|(count, mean, _)| count * (mean - overall).powi(2)).sum::<f64>()
                / classes().map(|(_, _, squares)| squares).sum::<f64>()
        }
    }
}

fn plain_ranking(filter: Filter, x: &Matrix, labels: &Labels, class: usize) -> Vec<(usize, f64)> {
    let genes = x.transposed();
    let scores = genes.iter_rows().map(|gene| plain_score(filter, gene, labels, class));
    let mut ranked: Vec<(usize, f64)> = scores.enumerate().collect();
    ranked.sort_by(|a, b| (b.1.abs() as f32).total_cmp(&(a.1.abs() as f32)));
    if filter == Filter::GOLUB {
        let mut seen = [0, 0];
        let mut place_within_sign = vec![0; ranked.len()];
        for &(gene, score) in &ranked {
            seen[usize::from(score > 0.0)] += 1;
            place_within_sign[gene] = seen[usize::from(score > 0.0)];
        }
        ranked.sort_by_key(|&(gene, _)| place_within_sign[gene]);
    }
    ranked
}

fn assert_ranks_as(filter: Filter, x: &Matrix, labels: &Labels, expected: &[(usize, f64)]) {
    let ranking = filter.rank(x, labels, usize::MAX).unwrap();
    assert_eq!(ranking.genes(), expected.iter().map(|pair| pair.0).collect::<Vec<_>>(), "{filter}");
    for (found, (_, plain)) in ranking.scores().iter().zip(expected) {
        assert!((found - plain).abs() < 1e-10 * (1.0 + plain.abs()), "{filter}: {found}, {plain}");
    }
}

#[test]
fn two_classes_match_the_plain_formulas() {
    for (x, labels) in (0..100).map(|case| random(case, 2)) {
        for filter in [Filter::GOLUB, Filter::WELCH, Filter::BETWEEN_WITHIN] {
            assert_ranks_as(filter, &x, &labels, &plain_ranking(filter, &x, &labels, 1));
        }
    }
}

#[test]
fn several_classes_take_turns_against_the_rest() {
    for (x, labels) in (0..40).map(|case| random(case, 4)) {
        let bw = Filter::BETWEEN_WITHIN;
        assert_ranks_as(bw, &x, &labels, &plain_ranking(bw, &x, &labels, 0));

        let mut turns = [0, 1, 2, 3];
        turns.sort_by_key(|class| labels.classes().iter().position(|other| other == class));
        for filter in [Filter::GOLUB, Filter::WELCH] {
            let mut lists = turns.map(|class| plain_ranking(filter, &x, &labels, class));
            let expected: Vec<_> = (0..x.columns())
                .map(|turn| {
                    let pick = lists[turn % 4][0];
                    lists.iter_mut().for_each(|list| list.retain(|other| other.0 != pick.0));
                    pick
                })
                .collect();
            assert_ranks_as(filter, &x, &labels, &expected);
        }
    }
}

#[test]
fn golub_pairs_the_signs_until_one_runs_out() {
    // Both classes have a standard deviation of 1, so a gene scores half of its shift.
    let shifts = [2.0, -1.0, 8.0, 6.0, -10.0, 4.0];
    let x = Matrix::from_fn(6, 6, |sample, gene| {
        (sample % 3) as f64 + (sample / 3) as f64 * shifts[gene]
    });
    let labels = Labels::new(vec![0, 0, 0, 1, 1, 1], 2).unwrap();
    let expected = [(4, -5.0), (2, 4.0), (3, 3.0), (1, -0.5), (5, 2.0), (0, 1.0)];
    assert_ranks_as(Filter::GOLUB, &x, &labels, &expected);
}
