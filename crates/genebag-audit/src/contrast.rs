//! Whether something that each sample has follows the class.

use std::collections::HashSet;

use genebag_core::Labels;
use statrs::function::beta::beta_reg;
use statrs::function::factorial::ln_binomial;

/// The chance of a false alarm that a check allows itself, well below the 2% that is promised.
pub(crate) const LEVEL: f64 = 0.002;

/// One class set against all others.
#[derive(Clone, Copy)]
pub(crate) struct Contrast {
    pub(crate) class: usize,
    pub(crate) is_higher: bool,
    /// Two-sided, and corrected for the number of classes.
    pub(crate) p_value: f64,
}

impl Contrast {
    /// Whether this second test bears out an `earlier` finding.
    pub(crate) fn confirms(self, earlier: Self) -> bool {
        // With more classes, another one may stand out most, the other way.
        let agrees = (self.class == earlier.class) == (self.is_higher == earlier.is_higher);
        agrees && self.p_value < 5.0 * LEVEL
    }
}

/// Tests on one sample of each group and class, since a patient's samples are not independent.
pub(crate) struct Contrasts<'a> {
    labels: &'a Labels,
    samples: Vec<usize>,
    sizes: Vec<usize>,
}

impl<'a> Contrasts<'a> {
    pub(crate) fn new(labels: &'a Labels) -> Self {
        let mut seen = HashSet::new();
        let (mut samples, mut sizes) = (Vec::new(), vec![0; labels.class_count()]);
        for (sample, (&class, &group)) in labels.classes().iter().zip(labels.groups()).enumerate() {
            if seen.insert((class, group)) {
                samples.push(sample);
                sizes[class] += 1;
            }
        }
        Self { labels, samples, sizes }
    }

    /// The class whose mean differs most clearly, by Student's t.
    pub(crate) fn of_means(&self, value: impl Fn(usize) -> f64) -> Option<Contrast> {
        // Taken from the first value, those of a constant are exactly 0, and no rounding is tested.
        let origin = value(*self.samples.first()?);
        let value = |sample| value(sample) - origin;
        let count = self.samples.len() as f64;
        let mean = self.samples.iter().map(|&sample| value(sample)).sum::<f64>() / count;
        let (mut sums, mut squares) = (vec![0.0; self.sizes.len()], 0.0);
        for &sample in &self.samples {
            let centred = value(sample) - mean;
            sums[self.labels.classes()[sample]] += centred;
            squares += centred * centred;
        }
        self.clearest(|class| {
            let size = self.sizes[class] as f64;
            let explained = sums[class].powi(2) * count / (size * (count - size)) / squares;
            let is_testable = explained.is_finite() && count > 2.0;
            let left = (1.0 - explained).clamp(0.0, 1.0);
            is_testable.then(|| (sums[class] > 0.0, beta_reg(count / 2.0 - 1.0, 0.5, left)))
        })
    }

    /// The class in which an event's share differs most clearly, by Fisher's exact test.
    pub(crate) fn of_shares(&self, happens: impl Fn(usize) -> bool) -> Option<Contrast> {
        let mut events = vec![0_u64; self.sizes.len()];
        for &sample in self.samples.iter().filter(|&&sample| happens(sample)) {
            events[self.labels.classes()[sample]] += 1;
        }
        let (count, total) = (self.samples.len() as u64, events.iter().sum::<u64>());
        self.clearest(|class| {
            let (size, own) = (self.sizes[class] as u64, events[class]);
            let is_higher = own * count > total * size;
            let tail = if is_higher { own..=total.min(size) } else { 0..=own };
            let chance = |own: u64| {
                let ways = ln_binomial(size, own) + ln_binomial(count - size, total - own);
                (ways - ln_binomial(count, total)).exp()
            };
            Some((is_higher, 2.0 * tail.map(chance).sum::<f64>()))
        })
    }

    fn clearest(&self, test: impl Fn(usize) -> Option<(bool, f64)>) -> Option<Contrast> {
        let classes = if self.sizes.len() == 2 { 1..2 } else { 0..self.sizes.len() };
        let tests = classes.len() as f64;
        let contrast = |class| {
            let (is_higher, p_value) = test(class)?;
            Some(Contrast { class, is_higher, p_value: p_value * tests })
        };
        classes.filter_map(contrast).min_by(|a, b| a.p_value.total_cmp(&b.p_value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_p_values_are_scipys() {
        let labels = Labels::new(vec![0, 0, 0, 0, 0, 1, 1, 1, 1, 1], 2).unwrap();
        let contrasts = Contrasts::new(&labels);
        let values = [1.0, 2.0, 3.0, 4.0, 5.0, 4.0, 6.0, 7.0, 8.0, 10.0];
        let means = contrasts.of_means(|sample| values[sample]).unwrap();
        assert!(means.is_higher && (means.p_value - 0.0114246).abs() < 1e-6, "{}", means.p_value);
        let shares = contrasts.of_shares(|sample| sample < 4).unwrap();
        assert!(
            !shares.is_higher && (shares.p_value - 0.0476190).abs() < 1e-6,
            "{}",
            shares.p_value
        );
        assert!(contrasts.of_means(|_| 0.1).is_none());
    }
}
