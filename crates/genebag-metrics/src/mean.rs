use genebag_core::{Measure, Undefined};

/// The mean and standard deviation of a stream of values, by Welford's updates.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mean {
    count: usize,
    mean: f64,
    squares: f64,
}

impl Mean {
    /// Takes in one value.
    #[inline]
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        let step = value - self.mean;
        self.mean += step / self.count as f64;
        self.squares += step * (value - self.mean);
    }

    /// The number of values.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The mean.
    ///
    /// # Errors
    /// If there is no value, or one is not finite.
    pub fn mean(&self) -> Measure {
        match self.count {
            0 => Err(Undefined::because("there are no values")),
            _ => finite(self.mean),
        }
    }

    /// The standard deviation, with n − 1. It is exactly 0 if all values are equal.
    ///
    /// # Errors
    /// If there are fewer than two values, or one is not finite.
    pub fn sd(&self) -> Measure {
        match self.count {
            0 | 1 => Err(Undefined::because("a spread needs at least two values")),
            count => finite((self.squares / (count - 1) as f64).sqrt()),
        }
    }
}

pub(crate) fn finite(value: f64) -> Measure {
    if value.is_finite() { Ok(value) } else { Err(Undefined::because("a value is not finite")) }
}

impl Extend<f64> for Mean {
    fn extend<I: IntoIterator<Item = f64>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.add(value));
    }
}

impl FromIterator<f64> for Mean {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut mean = Self::default();
        mean.extend(values);
        mean
    }
}
