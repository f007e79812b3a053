use std::fmt;
use std::ops::{Add, Mul};

/// What some memory is for, and how a user can do with less of it.
#[derive(Debug, PartialEq, Eq)]
pub struct Purpose {
    /// Follows "mostly for".
    pub what: &'static str,
    /// An instruction.
    pub remedy: &'static str,
}

/// An amount of memory that knows its largest part. It counts in floating point, so no product of
/// sizes overflows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Need {
    bytes: f64,
    largest: Option<(f64, &'static Purpose)>,
}

impl Need {
    /// So many bytes.
    pub fn bytes(bytes: f64) -> Self {
        Self { bytes, largest: None }
    }

    /// So many numbers or indices.
    pub fn values(count: f64) -> Self {
        Self::bytes(8.0 * count)
    }

    /// Says what all of it is for.
    #[must_use]
    pub fn of(self, purpose: &'static Purpose) -> Self {
        Self { largest: Some((self.bytes, purpose)), ..self }
    }

    /// For two steps of which one frees its memory before the other starts.
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        if other.bytes > self.bytes { other } else { self }
    }

    /// The total.
    pub fn in_bytes(self) -> u64 {
        self.bytes as u64
    }

    pub(super) fn main_purpose(self) -> Option<&'static Purpose> {
        self.largest.map(|(_, purpose)| purpose)
    }
}

impl Add for Need {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let parts = self.largest.into_iter().chain(other.largest);
        Self { bytes: self.bytes + other.bytes, largest: parts.max_by(|a, b| a.0.total_cmp(&b.0)) }
    }
}

impl Mul<f64> for Need {
    type Output = Self;

    fn mul(self, times: f64) -> Self {
        let largest = self.largest.map(|(bytes, purpose)| (bytes * times, purpose));
        Self { bytes: self.bytes * times, largest }
    }
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.bytes < 1e9 {
            write!(f, "{:.0} MB", self.bytes / 1e6)
        } else {
            write!(f, "{:.1} GB", self.bytes / 1e9)
        }
    }
}
