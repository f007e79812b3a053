use crate::Error;

/// The price C of a margin violation: positive and finite. The default is 1.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Cost(f64);

impl Cost {
    /// Checks a value of C.
    ///
    /// # Errors
    /// If it is not positive and finite.
    pub fn new(value: f64) -> Result<Self, Error> {
        Error::check_positive("C", value).map(Self)
    }

    /// The value of C.
    pub fn get(self) -> f64 {
        self.0
    }
}

impl Default for Cost {
    fn default() -> Self {
        Self(1.0)
    }
}
