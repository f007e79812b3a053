use genebag_core::Measure;

use crate::scores::{ALL_EQUAL, class_sizes};

/// Up to this many scores are sorted on the stack.
const SMALL: usize = 64;

/// How far one classifier's scores set the positive samples above the negative ones.
///
/// The margins are equations 5 and 6 of Valentini, Muselli and Ruffino.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Separation {
    /// The chance that a positive sample scores above a negative one, with a tie counted as half.
    /// It is below 0.5 for a classifier that is worse than chance.
    pub auc: Measure,
    /// The lowest positive score minus the highest negative one, over the range of all scores. It
    /// is negative when the classes overlap.
    pub extremal_margin: Measure,
    /// The median positive score minus the median negative one, over the range of all scores.
    pub median_margin: Measure,
}

impl Separation {
    /// Measures one score for each sample. Nothing is defined without finite scores of both
    /// classes, and the margins are not if all scores are equal.
    pub fn of(scores: &[f64], positive: &[bool]) -> Self {
        let negatives = match class_sizes(scores, positive) {
            Ok((negatives, _)) => negatives,
            Err(why) => {
                return Self { auc: Err(why), extremal_margin: Err(why), median_margin: Err(why) };
            }
        };
        let (mut stack, mut heap) = ([0.0; SMALL], Vec::new());
        let by_class = stack.get_mut(..scores.len()).unwrap_or_else(|| {
            heap.resize(scores.len(), 0.0);
            &mut heap
        });
        let mut next = [0, negatives];
        for (&score, &is) in scores.iter().zip(positive) {
            by_class[next[usize::from(is)]] = score;
            next[usize::from(is)] += 1;
        }
        let (negative, positive) = by_class.split_at_mut(negatives);
        negative.sort_unstable_by(f64::total_cmp);
        positive.sort_unstable_by(f64::total_cmp);
        Self::of_sorted(negative, positive)
    }

    fn of_sorted(negative: &[f64], positive: &[f64]) -> Self {
        let (top_negative, top_positive) =
            (negative[negative.len() - 1], positive[positive.len() - 1]);
        // The difference of two halves cannot overflow.
        let half_gap = |high: f64, low: f64| high / 2.0 - low / 2.0;
        let range = half_gap(top_negative.max(top_positive), negative[0].min(positive[0]));
        let margin =
            |high, low| if range > 0.0 { Ok(half_gap(high, low) / range) } else { Err(ALL_EQUAL) };
        Self {
            auc: Ok(auc(negative, positive)),
            extremal_margin: margin(positive[0], top_negative),
            median_margin: margin(median(positive), median(negative)),
        }
    }
}

fn median(sorted: &[f64]) -> f64 {
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

fn auc(negative: &[f64], positive: &[f64]) -> f64 {
    let (mut below, mut not_above, mut half_wins) = (0, 0, 0_u64);
    for &score in positive {
        below += negative[below..].iter().take_while(|&&other| other < score).count();
        not_above += negative[not_above..].iter().take_while(|&&other| other <= score).count();
        half_wins += (below + not_above) as u64;
    }
    half_wins as f64 / (2.0 * negative.len() as f64 * positive.len() as f64)
}
