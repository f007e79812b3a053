use std::fmt;
use std::str::FromStr;

use genebag_core::{Labels, Seed};

use crate::units::Units;
use crate::{Error, Split, bootstrap, holdout, kfold, leave_one_level_out};

const MOST_SPLITS: usize = 1_000_000;

/// A way to split samples. Its text form is shown with each variant, and ignores letter case.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Scheme {
    /// Each repeat tests every sample once: `kfold:5x10`, or `kfold:5` for one repeat.
    KFold {
        /// At least 2, and at most [`possible_folds`](crate::possible_folds).
        folds: usize,
        /// How often the folds are drawn.
        repeats: usize,
    },
    /// Each trial is a repeat of one split: `holdout:0.5x100`, or `holdout:0.5` for one trial.
    Holdout {
        /// The share of each class that is tested, rounded down. Groups come as near as they can.
        share: f64,
        /// How often the test set is drawn.
        trials: usize,
    },
    /// One repeat that tests each group in turn: `loo`.
    LeaveOneOut,
    /// Trains on groups drawn with replacement within classes, and tests the rest: `bootstrap:200`.
    Bootstrap {
        /// The number of splits, each a repeat of its own.
        draws: usize,
    },
}

impl Scheme {
    /// Draws the splits, repeat by repeat. Each passes [`Split::check`], and a repeat does not
    /// depend on how many follow it.
    ///
    /// # Errors
    /// If a number of the scheme is out of range, a class is too small for it, or groups of mixed
    /// classes allow no valid split.
    pub fn splits(&self, labels: &Labels, seed: Seed) -> Result<Vec<Split>, Error> {
        self.check().map_err(|advice| Error::Scheme { scheme: self.to_string(), advice })?;
        let units = Units::of(labels);
        match *self {
            Self::KFold { folds, repeats } => kfold::splits(&units, folds, repeats, seed),
            Self::Holdout { share, trials } => holdout::splits(&units, share, trials, seed),
            Self::LeaveOneOut => units.require(2).map(|()| leave_one_level_out(labels.groups())),
            Self::Bootstrap { draws } => bootstrap::splits(&units, draws, seed),
        }
    }

    fn check(self) -> Result<Self, &'static str> {
        let splits = match self {
            Self::KFold { folds: 0 | 1, .. } => return Err("there must be at least 2 folds"),
            Self::KFold { folds, repeats } => folds.saturating_mul(repeats),
            Self::Holdout { share, trials } if share > 0.0 && share < 1.0 => trials,
            Self::Holdout { .. } => {
                return Err("the test share must lie between 0 and 1, as in holdout:0.5x100");
            }
            Self::LeaveOneOut => return Ok(self),
            Self::Bootstrap { draws } => draws,
        };
        match splits {
            0 => Err("there must be at least 1 repeat"),
            1..=MOST_SPLITS => Ok(self),
            _ => Err("there can be at most 1,000,000 splits"),
        }
    }

    fn parse(text: &str) -> Result<Self, &'static str> {
        let (name, numbers) = text.split_once(':').unwrap_or((text, ""));
        match name {
            "kfold" => repeated(numbers)
                .map(|(folds, repeats)| Self::KFold { folds, repeats })
                .ok_or("write kfold:FOLDSxREPEATS with whole numbers, as in kfold:5x10"),
            "holdout" => repeated(numbers)
                .map(|(share, trials)| Self::Holdout { share, trials })
                .ok_or("write holdout:SHARExTRIALS, as in holdout:0.5x100"),
            "loo" if text == name => Ok(Self::LeaveOneOut),
            "loo" => Err("write loo with nothing after it"),
            "bootstrap" => numbers
                .parse()
                .map(|draws| Self::Bootstrap { draws })
                .or(Err("write bootstrap:DRAWS with a whole number, as in bootstrap:200")),
            _ => Err("write one such as kfold:5x10, holdout:0.5x100, loo or bootstrap:200"),
        }
    }
}

/// Reads `VALUExCOUNT`, or `VALUE` for a count of 1.
fn repeated<T: FromStr>(text: &str) -> Option<(T, usize)> {
    let (value, count) = text.split_once('x').unwrap_or((text, "1"));
    Some((value.parse().ok()?, count.parse().ok()?))
}

impl FromStr for Scheme {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(&text.trim().to_ascii_lowercase())
            .and_then(Self::check)
            .map_err(|advice| Error::Scheme { scheme: text.to_owned(), advice })
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::KFold { folds, repeats: 1 } => write!(f, "kfold:{folds}"),
            Self::KFold { folds, repeats } => write!(f, "kfold:{folds}x{repeats}"),
            Self::Holdout { share, trials } => write!(f, "holdout:{share}x{trials}"),
            Self::LeaveOneOut => f.write_str("loo"),
            Self::Bootstrap { draws } => write!(f, "bootstrap:{draws}"),
        }
    }
}
