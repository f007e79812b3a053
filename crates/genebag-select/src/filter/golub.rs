use crate::contrast::{self, Side};
use crate::moments::{Classes, NotFinite};
use crate::order::{Key, sort_best};
use crate::{Filter, GeneRanking};

impl Filter {
    /// `golub`: (μ⁺ − μ⁻) / (σ⁺ + σ⁻). The i-th highest positive score is paired with the i-th
    /// lowest negative one, and the larger in absolute value goes first.
    pub const GOLUB: Self = Self { name: "golub", rank };
}

fn rank(classes: &Classes, keep: usize) -> Result<GeneRanking, NotFinite> {
    let spread = |a: Side, b: Side| a.variance.sqrt() + b.variance.sqrt();
    contrast::rank(classes, keep, spread, in_pairs)
}

/// Infinite scores, then pairs of the next best of either sign, then zeros and constants.
fn in_pairs(scores: &[f64], keep: usize) -> Vec<usize> {
    let (mut perfect, mut useless) = (Vec::new(), Vec::new());
    // Positive scores fill this from the front and negative ones from the back. Writing to both
    // ends avoids a branch on the sign, which no CPU can predict.
    let mut signed = vec![Key::default(); scores.len()];
    let (mut front, mut back) = (0, scores.len());
    for (gene, &score) in scores.iter().enumerate() {
        let key = Key::new(gene, score);
        if score.is_infinite() {
            perfect.push(key);
        } else if score.abs() > 0.0 {
            signed[front] = key;
            signed[back - 1] = key;
            front += usize::from(score > 0.0);
            back -= usize::from(score < 0.0);
        } else {
            useless.push(key);
        }
    }
    let (up, down) = signed.split_at_mut(back);
    let up = &mut up[..front];
    let wanted = keep.saturating_sub(perfect.len());
    let needed_beside = |others: usize| wanted.div_ceil(2).max(wanted.saturating_sub(others));
    let (up_needed, down_needed) = (needed_beside(down.len()), needed_beside(up.len()));
    let (up, down) = (sort_best(up, up_needed), sort_best(down, down_needed));
    let pairs = up.len().min(down.len());

    let mut order = Vec::with_capacity(keep + 1);
    order.extend(perfect.iter().map(|key| key.gene()));
    order.extend(up.iter().zip(down).flat_map(|(&a, &b)| [a.min(b).gene(), a.max(b).gene()]));
    order.extend(up[pairs..].iter().chain(&down[pairs..]).map(|key| key.gene()));
    let missing = keep.saturating_sub(order.len());
    order.extend(sort_best(&mut useless, missing).iter().map(|key| key.gene()));
    order.truncate(keep);
    order
}
