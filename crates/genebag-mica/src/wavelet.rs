use crate::db8::{TAPS, analyse, synthesise};

/// The db8 wavelet coefficients of one signal, as PyWavelets' `wavedec` gives them in its
/// `symmetric` mode.
///
/// ```
/// use genebag_mica::Wavelet;
///
/// let ramp: Vec<f64> = (0..101).map(f64::from).collect();
/// let wavelet = Wavelet::transform(&ramp, 12);
/// assert_eq!(wavelet.details().map(<[f64]>::len).collect::<Vec<_>>(), [58, 36]);
/// assert!((wavelet.inverse()[50] - 50.0).abs() < 1e-10);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Wavelet {
    length: usize,
    approximation: Vec<f64>,
    details: Vec<Vec<f64>>,
}

impl Wavelet {
    /// The most levels that a signal of this length allows: 1 from 30 values, 2 from 60, and so on.
    pub fn max_levels(length: usize) -> usize {
        (length / (TAPS - 1)).checked_ilog2().unwrap_or(0) as usize
    }

    /// Transforms `signal` to `levels` levels, or as many as its length allows.
    ///
    /// A value that is not finite spreads to the coefficients near it.
    pub fn transform(signal: &[f64], levels: usize) -> Self {
        let mut approximation = signal.to_vec();
        let mut details = Vec::new();
        for _ in 0..levels.min(Self::max_levels(signal.len())) {
            let (coarser, level) = analyse(&approximation);
            approximation = coarser;
            details.push(level);
        }
        Self { length: signal.len(), approximation, details }
    }

    /// The approximation at the coarsest level. With no levels it is the signal.
    pub fn approximation(&self) -> &[f64] {
        &self.approximation
    }

    /// The detail coefficients of each level, the finest first.
    pub fn details(&self) -> impl ExactSizeIterator<Item = &[f64]> {
        self.details.iter().map(Vec::as_slice)
    }

    /// The detail coefficients of each level, the finest first, to change.
    pub fn details_mut(&mut self) -> impl ExactSizeIterator<Item = &mut [f64]> {
        self.details.iter_mut().map(Vec::as_mut_slice)
    }

    /// The signal that the coefficients describe, at its original length.
    pub fn inverse(&self) -> Vec<f64> {
        let mut signal = self.approximation.clone();
        for (level, details) in self.details.iter().enumerate().rev() {
            let length = if level == 0 { self.length } else { self.details[level - 1].len() };
            signal = synthesise(&signal, details, length);
        }
        signal
    }
}
