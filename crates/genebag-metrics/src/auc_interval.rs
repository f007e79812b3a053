//! Two 95% intervals of an AUC, or of the mean of several classes' AUCs against the rest.

use genebag_core::Undefined;

use crate::Interval;
use crate::interval::Z;
use crate::scores::class_sizes;

/// DeLong's interval on the logit scale, for one fixed set of independent test samples.
///
/// Each problem has the same samples' scores, and whether they are positive.
///
/// # Errors
/// If a side of a problem has fewer than two samples, or the interval would have no width.
#[doc(hidden)]
pub fn delong(problems: &[(Vec<f64>, Vec<bool>)]) -> Result<Interval, Undefined> {
    let mut influences = vec![0.0; problems.first().map_or(0, |(scores, _)| scores.len())];
    let (mut auc, share) = (0.0, 1.0 / problems.len() as f64);
    for (scores, positive) in problems {
        let (negatives, positives) = class_sizes(scores, positive)?;
        if negatives.min(positives) < 2 {
            return Err(Undefined::because("a variance needs two samples of each class"));
        }
        let placements = placements(scores, positive);
        let of_positives = placements.iter().zip(positive).filter(|(_, is)| **is);
        let own = of_positives.map(|(placement, _)| placement).sum::<f64>() / positives as f64;
        for ((influence, placement), &is) in influences.iter_mut().zip(placements).zip(positive) {
            let size = if is { positives } else { negatives } as f64;
            *influence += share * (placement - own) / (size * (size - 1.0)).sqrt();
        }
        auc += share * own;
    }
    let standard_error = influences.iter().map(|it| it * it).sum::<f64>().sqrt();
    if standard_error < 1e-12 {
        return Err(Undefined::because("every sample is placed alike"));
    }
    let (logit, reach) = ((auc / (1.0 - auc)).ln(), Z * standard_error / (auc * (1.0 - auc)));
    let rate = |logit: f64| 1.0 / (1.0 + (-logit).exp());
    Ok(Interval { low: rate(logit - reach), high: rate(logit + reach) })
}

/// For each sample, the share of the other side that it is ranked rightly against. A tie is half.
fn placements(scores: &[f64], positive: &[bool]) -> Vec<f64> {
    let mut sides = [Vec::new(), Vec::new()];
    for (&score, &is) in scores.iter().zip(positive) {
        sides[usize::from(is)].push(score);
    }
    sides.iter_mut().for_each(|side| side.sort_unstable_by(f64::total_cmp));
    let placement = |(&score, &is): (&f64, &bool)| {
        let others = &sides[usize::from(!is)];
        let below = others.partition_point(|&other| other < score);
        let not_above = others.partition_point(|&other| other <= score);
        let share = (below + not_above) as f64 / (2 * others.len()) as f64;
        if is { share } else { 1.0 - share }
    };
    scores.iter().zip(positive).map(placement).collect()
}

/// Newcombe's score interval (2006, method 5), from the effective sizes of each problem's two sides.
///
/// Several problems are taken to err together, which can only widen the interval.
///
/// # Errors
/// If the AUC is not between 0 and 1, or a size is not positive.
#[doc(hidden)]
pub fn newcombe(auc: f64, sizes: &[[f64; 2]]) -> Result<Interval, Undefined> {
    if !(0.0..=1.0).contains(&auc) {
        return Err(Undefined::because("an AUC must lie between 0 and 1"));
    }
    if sizes.is_empty() || !sizes.as_flattened().iter().all(|&size| size > 0.0) {
        return Err(Undefined::because("an interval needs samples of two classes"));
    }
    let standard_error = |at: f64| {
        let shape = (1.0 - at) / (2.0 - at) + at / (1.0 + at);
        let of_problem = |&[m, n]: &[f64; 2]| {
            (at * (1.0 - at) * (1.0 + (m.midpoint(n) - 1.0) * shape) / (m * n)).sqrt()
        };
        sizes.iter().map(of_problem).sum::<f64>() / sizes.len() as f64
    };
    // Each end is the true AUC from which the observed one lies just Z standard errors.
    let end = |mut outside: f64| {
        let mut inside = auc;
        for _ in 0..f64::MANTISSA_DIGITS {
            let middle = inside.midpoint(outside);
            let is_inside = (middle - auc).abs() <= Z * standard_error(middle);
            *(if is_inside { &mut inside } else { &mut outside }) = middle;
        }
        inside
    };
    Ok(Interval { low: end(0.0), high: end(1.0) })
}
