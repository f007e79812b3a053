use std::fmt;

/// A finite number, or the reason why there is none.
pub type Measure = Result<f64, Undefined>;

/// Why a measure has no value. Tables show `NA` and this reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Undefined(&'static str);

impl Undefined {
    /// Records a reason, written as a lower-case phrase.
    pub const fn because(reason: &'static str) -> Self {
        Self(reason)
    }

    /// The reason.
    pub const fn reason(self) -> &'static str {
        self.0
    }
}

impl fmt::Display for Undefined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for Undefined {}
