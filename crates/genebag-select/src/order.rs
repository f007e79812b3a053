/// A gene and its absolute score in one word, which sorts far faster than a pair. The smaller key
/// is the better: the larger score as an `f32`, then the earlier gene. NaN, a constant, is last.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(u64);

impl Key {
    #[inline]
    pub(crate) fn new(gene: usize, score: f64) -> Self {
        // The bits of NaN lie above those of infinity, so they wrap around to the far end.
        let shortfall = f32::INFINITY.to_bits().wrapping_sub((score as f32).abs().to_bits());
        Self(u64::from(shortfall.min(1 << 31)) << 32 | gene as u64)
    }

    #[inline]
    pub(crate) fn gene(self) -> usize {
        self.0 as u32 as usize
    }
}

/// The best `count` keys in order, or all if there are fewer.
pub(crate) fn sort_best(keys: &mut [Key], count: usize) -> &[Key] {
    let best = if count < keys.len() {
        keys.select_nth_unstable_by_key(count, |key| key.0).0
    } else {
        keys
    };
    best.sort_unstable_by_key(|key| key.0);
    best
}

/// The `keep` genes with the largest absolute scores, in order.
pub(crate) fn by_magnitude(scores: &[f64], keep: usize) -> Vec<usize> {
    let mut keys: Vec<Key> =
        scores.iter().enumerate().map(|(gene, &s)| Key::new(gene, s)).collect();
    sort_best(&mut keys, keep).iter().map(|key| key.gene()).collect()
}
