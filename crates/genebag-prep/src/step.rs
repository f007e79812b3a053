use std::fmt;
use std::str::FromStr;

use genebag_core::Samples;

use crate::{Error, FittedStep, floor, per_gene, per_sample};

/// The settings of one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    Clip {
        low: f64,
        high: f64,
    },
    Floor,
    /// `floor` on values whose log to this base was taken ahead of it.
    FloorOfLogs {
        base: f64,
    },
    Vary {
        fold: f64,
        span: f64,
    },
    Log2,
    Log10,
    LogCpm,
    Quantile,
    Rank,
    SampleZ,
    GeneZ,
}

const PLAIN_STEPS: [(&str, Step); 8] = [
    ("floor", Step::Floor),
    ("log2", Step::Log2),
    ("log10", Step::Log10),
    ("log-cpm", Step::LogCpm),
    ("quantile", Step::Quantile),
    ("rank", Step::Rank),
    ("sample-z", Step::SampleZ),
    ("gene-z", Step::GeneZ),
];

impl Step {
    /// The fitted form of a step that learns nothing.
    pub(crate) fn fixed(self) -> Option<FittedStep> {
        match self {
            Self::Clip { low, high } => Some(FittedStep::Clip { low, high }),
            Self::Log2 => Some(FittedStep::Log2),
            Self::Log10 => Some(FittedStep::Log10),
            Self::LogCpm => Some(FittedStep::LogCpm),
            Self::Rank => Some(FittedStep::Rank),
            Self::SampleZ => Some(FittedStep::SampleZ),
            _ => None,
        }
    }

    pub(crate) fn fit(self, train: &dyn Samples) -> Result<FittedStep, Error> {
        match self {
            Self::Floor => floor::fit(train, None),
            Self::FloorOfLogs { base } => floor::fit(train, Some(base)),
            Self::Vary { fold, span } => per_gene::varying(train, fold, span),
            Self::Quantile => Ok(per_sample::reference_distribution(train)),
            Self::GeneZ => per_gene::standardisation(train),
            _ => self.fixed().ok_or(Error::Invalid("no fitted form")),
        }
    }
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, numbers) = text.split_once('=').unwrap_or((text, ""));
        let pair = numbers.split_once(':').and_then(|(first, second)| {
            let number = |text: &str| text.trim().parse().ok().filter(|n: &f64| n.is_finite());
            number(first).zip(number(second))
        });
        let wrong = |advice: &str| Err(Error::Syntax(format!("`{text}` {advice}")));
        match (name.trim(), pair) {
            ("clip", Some((low, high))) if low < high => Ok(Self::Clip { low, high }),
            ("clip", _) => wrong("needs LOW:HIGH with LOW below HIGH, as in clip=100:16000"),
            ("vary", Some((fold, span))) if fold >= 0.0 && span >= 0.0 => {
                Ok(Self::Vary { fold, span })
            }
            ("vary", _) => wrong("needs FOLD:SPAN, neither negative, as in vary=5:500"),
            ("none" | "auto", _) => wrong("must stand alone, not in a list of steps"),
            _ => match PLAIN_STEPS.iter().find(|(known, _)| *known == text) {
                Some(&(_, step)) => Ok(step),
                None => wrong(&format!(
                    "is not a prep step; choose from clip=LOW:HIGH, vary=FOLD:SPAN, {}",
                    PLAIN_STEPS.map(|(name, _)| name).join(", ")
                )),
            },
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clip { low, high } => write!(f, "clip={low}:{high}"),
            Self::Vary { fold, span } => write!(f, "vary={fold}:{span}"),
            _ => {
                let known = PLAIN_STEPS.iter().find(|(_, step)| step == self);
                f.write_str(known.map_or("floor", |(name, _)| name))
            }
        }
    }
}
