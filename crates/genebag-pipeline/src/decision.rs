//! How calls are read where they are used: at which prevalence, and from which probability on.

use genebag_core::Note;

use crate::Error;

/// The settings that change what is said of a call, and never the call.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DecisionSettings {
    /// The positive class's share where the calls are used.
    pub prevalence: Option<f64>,
    /// A call with at least this probability is confident.
    pub min_probability: Option<f64>,
}

impl DecisionSettings {
    /// Refuses what no data could suit.
    ///
    /// # Errors
    /// If one is out of range.
    pub fn check(&self) -> Result<(), Error> {
        check_prevalence(self.prevalence)?;
        if let Some(least) = self.min_probability.filter(|it| !(0.0..=1.0).contains(it)) {
            return Err(Error::Setting(format!(
                "--min-probability lies from 0 to 1, and {least} does not; for 90%, give 0.9"
            )));
        }
        Ok(())
    }

    /// Those that apply to so many classes, with a note on one that does not.
    pub fn for_classes(mut self, class_count: usize) -> (Self, Option<Note>) {
        let unused = self.prevalence.take_if(|_| class_count != 2).map(|_| {
            let text = "more than two classes have no positive one, and no use for --prevalence";
            Note::info(text).with_kind("unused-option")
        });
        (self, unused)
    }
}

pub(crate) fn check_prevalence(prevalence: Option<f64>) -> Result<(), Error> {
    match prevalence {
        Some(share) if !(share > 0.0 && share < 1.0) => Err(Error::Setting(format!(
            "--prevalence is the positive class's share, above 0 and below 1, and {share} is \
             not; for 15%, give 0.15"
        ))),
        _ => Ok(()),
    }
}

/// Bayes' rule: the odds change as those of the prevalence do.
pub(crate) fn at_prevalence(probability: f64, calibrated_at: f64, prevalence: f64) -> f64 {
    let positive = probability * prevalence / calibrated_at;
    let negative = (1.0 - probability) * (1.0 - prevalence) / (1.0 - calibrated_at);
    positive / (positive + negative)
}
