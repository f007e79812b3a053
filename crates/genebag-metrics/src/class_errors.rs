use genebag_core::Measure;

use crate::Mean;

/// How far the probabilities of all classes lie from what happened.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct ClassErrors {
    /// Each sample's squared errors, summed over the classes.
    squared: Mean,
}

impl ClassErrors {
    /// Takes in one sample's probability of each class, and its true class.
    pub fn add(&mut self, probabilities: &[f64], truth: usize) {
        let mut sum = 0.0;
        for (class, probability) in probabilities.iter().enumerate() {
            sum += (probability - f64::from(class == truth)).powi(2);
        }
        self.squared.add(sum);
    }

    /// Whether no sample was added.
    pub fn is_empty(&self) -> bool {
        self.squared.count() == 0
    }

    /// The Brier score of all classes, from 0 to 2.
    ///
    /// # Errors
    /// If no sample was added.
    pub fn brier(&self) -> Measure {
        self.squared.mean()
    }
}
