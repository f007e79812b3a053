use crate::moments::{Classes, Moments, NotFinite, beyond_noise};
use crate::{Filter, GeneRanking, order};

impl Filter {
    /// `bw`: the sum of squares between classes over that within them. It has no sign.
    pub const BETWEEN_WITHIN: Self = Self { name: "bw", rank };
}

fn rank(classes: &Classes, keep: usize) -> Result<GeneRanking, NotFinite> {
    let in_order = classes.in_order();
    let blocks = classes.map_blocks(|block| {
        let mut all = Moments::default();
        for &class in &in_order {
            all.merge(&block[class]);
        }
        let mut sums = vec![(0.0, 0.0); all.means.len()];
        for class in in_order.iter().map(|&class| &block[class]) {
            let genes = class.means.iter().zip(&class.squares).zip(&all.means);
            for ((between, within), ((mean, squares), overall)) in sums.iter_mut().zip(genes) {
                *between += class.count * (mean - overall).powi(2);
                *within += squares;
            }
        }
        let each = all.count.recip();
        let scores = sums.iter().zip(&all.means).map(|((between, within), overall)| {
            // As root mean squares, both are on the scale of the values and of their noise.
            let (between, within) = ((between * each).sqrt(), (within * each).sqrt());
            let magnitude = overall.abs() + between + within;
            (beyond_noise(between, magnitude) / beyond_noise(within, magnitude)).powi(2)
        });
        scores.collect::<Vec<f64>>()
    })?;
    let scores = blocks.concat();
    let order = order::by_magnitude(&scores, keep);
    Ok(GeneRanking::new(order.into_iter().map(|gene| (gene, scores[gene]))))
}
