use genebag_core::{Measure, Undefined};

/// A method's success rate on one profile, over repeated splits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Success {
    /// The mean, μ.
    pub mean: f64,
    /// The standard deviation, s, in the unit of the mean.
    pub sd: f64,
}

impl Success {
    fn checked(self) -> Result<Self, Undefined> {
        if [self.mean, self.sd].iter().all(|value| (0.0..f64::INFINITY).contains(value)) {
            Ok(self)
        } else {
            Err(Undefined::because("a mean or standard deviation is negative or not finite"))
        }
    }
}

/// The algorithm stability index δa: the mean over profiles of 1 − s/μ.
///
/// Higher is steadier, and 1 is the most. It is blind to accuracy: a method that always calls the
/// larger class scores 1.
///
/// # Errors
/// Undefined with no profiles, with a mean of 0, or with a negative or non-finite number.
pub fn delta_a(profiles: &[Success]) -> Measure {
    mean(profiles.iter().map(|own| {
        let own = own.checked()?;
        if own.mean == 0.0 {
            return Err(Undefined::because("the success rate is 0 on a profile"));
        }
        Ok(1.0 - own.sd / own.mean)
    }))
}

/// The relative stability δr: the mean over profiles of (μ* − μ)/s, where μ* is the reference's.
///
/// It is negative for a method that beats the reference. Both lists are in one order of profiles.
/// The reference method's own δr is 0 by definition, whatever its s; that case is the caller's.
///
/// # Errors
/// Undefined with no profiles, with lists of unequal length, with a negative or non-finite number,
/// or where one of `profiles` has s = 0, even if its mean equals the reference's.
pub fn delta_r(profiles: &[Success], reference: &[Success]) -> Measure {
    if profiles.len() != reference.len() {
        return Err(Undefined::because("the reference method has another number of profiles"));
    }
    mean(profiles.iter().zip(reference).map(|(own, reference)| {
        let (own, reference) = (own.checked()?, reference.checked()?);
        if own.sd == 0.0 {
            return Err(Undefined::because("the success rate does not vary on a profile"));
        }
        Ok((reference.mean - own.mean) / own.sd)
    }))
}

fn mean(terms: impl ExactSizeIterator<Item = Measure>) -> Measure {
    let count = terms.len();
    if count == 0 {
        return Err(Undefined::because("there are no profiles"));
    }
    let mean = terms.sum::<Measure>()? / count as f64;
    if mean.is_finite() { Ok(mean) } else { Err(Undefined::because("the ratio overflows")) }
}
