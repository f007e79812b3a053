//! The method as it is defined, with no thought for speed.

use genebag_core::{Matrix, Samples, Seed};
use genebag_tsp::Pair;

use crate::{KINDS, cohort, fit, ranked};

fn plain_ranks(values: &Matrix) -> Matrix {
    Matrix::from_fn(values.rows(), values.columns(), |sample, gene| {
        let (row, value) = (values.row(sample), values[(sample, gene)]);
        let count = |is: &dyn Fn(f64) -> bool| row.iter().filter(|&&it| is(it)).count() as f64;
        let stretch = (row.len() as f64 - 1.0) / (count(&|it| !it.is_nan()) - 1.0).max(1.0);
        let rank = count(&|it| it < value) - count(&|it| it > value);
        if value.is_nan() { value } else { (rank * stretch).round() }
    })
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// What `measure` gives for the positive samples, and for the others.
fn by_class(positive: &[bool], measure: impl Fn(usize) -> f64) -> [Vec<f64>; 2] {
    let samples = |side| (0..positive.len()).filter(move |&sample| positive[sample] == side);
    [true, false].map(|side| samples(side).map(&measure).collect())
}

fn golub(ranks: &Matrix, positive: &[bool], gene: usize) -> f64 {
    let present: Vec<f64> =
        ranks.iter_rows().map(|it| it[gene]).filter(|it| !it.is_nan()).collect();
    let filled = |rank: f64| if rank.is_nan() { mean(&present) } else { rank };
    let [own, rest] = by_class(positive, |sample| filled(ranks[(sample, gene)]));
    let deviation = |ranks: &[f64]| {
        let squares: f64 = ranks.iter().map(|rank| (rank - mean(ranks)).powi(2)).sum();
        (squares / (ranks.len() - 1) as f64).sqrt()
    };
    (mean(&own) - mean(&rest)) / (deviation(&own) + deviation(&rest))
}

fn plain_candidates(ranks: &Matrix, positive: &[bool]) -> Vec<usize> {
    let scores: Vec<f64> = (0..ranks.columns()).map(|gene| golub(ranks, positive, gene)).collect();
    let is_extreme = |&gene: &usize| {
        scores.iter().filter(|&&score| score > scores[gene]).count() < 50
            || scores.iter().filter(|&&score| score < scores[gene]).count() < 50
    };
    (0..ranks.columns()).filter(is_extreme).collect()
}

/// The differences between the classes in P(up > down), where a draw counts half, and in the mean
/// gap of the ranks. They are rounded, so that equal fractions are equal.
fn merit(values: &Matrix, ranks: &Matrix, positive: &[bool], pair: Pair) -> [i64; 2] {
    let wins = by_class(positive, |sample| {
        let order = values[(sample, pair.up)].partial_cmp(&values[(sample, pair.down)]);
        order.map_or(0.5, |order| f64::from(order as i8 + 1) / 2.0)
    });
    let gaps = by_class(positive, |sample| {
        let gap = ranks[(sample, pair.up)] - ranks[(sample, pair.down)];
        if gap.is_nan() { 0.0 } else { gap }
    });
    [wins, gaps].map(|[own, rest]| ((mean(&own) - mean(&rest)) * 1e6).round() as i64)
}

fn plain_pairs(values: &Matrix, positive: &[bool], genes: &[usize]) -> Vec<Pair> {
    let ranks = plain_ranks(values);
    let mut open = Vec::new();
    for pair in genes.iter().flat_map(|&up| genes.iter().map(move |&down| Pair { up, down })) {
        let [score, gap] = merit(values, &ranks, positive, pair);
        if [score, gap] > [0, 0] {
            open.push(((-score, -gap.abs(), pair.up.min(pair.down), pair.up.max(pair.down)), pair));
        }
    }
    let mut pairs = Vec::new();
    while let Some(&(_, best)) = open.iter().min_by_key(|(order, _)| *order) {
        let is_free = |gene| gene != best.up && gene != best.down;
        open.retain(|(_, pair)| is_free(pair.up) && is_free(pair.down));
        pairs.push(best);
    }
    pairs
}

#[test]
fn ranks_are_those_of_counting() {
    let odd = [0.0, -0.0, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, 5e-324, -5e-324, f64::NAN];
    let mut draws = Seed::new(1).draws();
    for genes in [1, 2, 40, 1500] {
        let values = Matrix::from_fn(6, genes, |sample, gene| match sample {
            0 => draws.normal() * 10_f64.powi(gene as i32 % 9 - 4),
            1 => draws.below(6) as f64,
            // These differ only in their last digits.
            2 => -1e9 + draws.below(900) as f64 * 1e-6,
            3 => odd[draws.below(odd.len())],
            4 if gene == 0 => 1.0,
            _ => f64::NAN,
        });
        let pairs = ranked(&values).into_vec().into_iter().zip(plain_ranks(&values).into_vec());
        for (found, expected) in pairs {
            assert!(found == expected || (found.is_nan() && expected.is_nan()), "{genes} genes");
        }
    }
}

#[test]
fn the_pairs_are_those_of_a_search_through_all() {
    for kind in KINDS {
        for (samples, genes, classes) in [(9, 7, 2), (14, 60, 3), (75, 101, 2), (30, 1100, 4)] {
            let (values, labels) = cohort(samples, genes, classes, kind);
            let (found, ranks) = (fit(&values, &labels), plain_ranks(&values));
            assert_eq!(found.pairs().len(), if classes == 2 { 1 } else { classes });
            for (list, class) in found.pairs().iter().rev().zip((0..classes).rev()) {
                let positive = labels.is_class(class);
                let expected =
                    plain_pairs(&values, &positive, &plain_candidates(&ranks, &positive));
                assert_eq!(*list, expected, "{kind:?}, {genes} genes, class {class}");
                assert_eq!(list.len(), genes.min(100) / 2);
            }
        }
    }
}

#[test]
fn a_bag_pairs_the_genes_in_use_as_copies_of_its_samples_would() {
    for kind in KINDS {
        let (values, labels) = cohort(20, 130, 3, kind);
        let counts: Vec<u32> = (0..20).map(|sample| sample * 7 % 3).collect();
        let rows: Vec<usize> = (0..20).flat_map(|it| vec![it; counts[it] as usize]).collect();
        let copies = values.pick_samples(&rows).unwrap().to_matrix();

        let single = fit(&values, &labels).best(8);
        let member = single.refit(&ranked(&values), &labels, &counts).unwrap();
        assert_ne!(member, single);
        for (class, list) in single.pairs().iter().enumerate() {
            let genes: Vec<usize> = list.iter().flat_map(|pair| [pair.up, pair.down]).collect();
            let positive = labels.pick(&rows).unwrap().is_class(class);
            assert_eq!(member.pairs()[class], plain_pairs(&copies, &positive, &genes));
        }
        assert_eq!(single.refit(&ranked(&values), &labels, &[1; 20]), Ok(single));
    }
}
