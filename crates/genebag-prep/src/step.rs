use std::fmt;
use std::str::FromStr;

use genebag_core::Stop;

use crate::reference::References;
use crate::{Error, FittedStep, Prepared, floor, per_gene, per_sample};

/// The settings of one step.
#[derive(Clone, Debug, PartialEq)]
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
    Negate,
    Quantile,
    Rank,
    SampleZ,
    GeneZ,
    Reference(References),
}

/// A step that takes no argument.
struct PlainStep {
    name: &'static str,
    step: Step,
    /// Ends the sentence "The values were".
    words: &'static str,
}

static PLAIN_STEPS: [PlainStep; 9] = [
    PlainStep { name: "floor", step: Step::Floor, words: "raised to a positive floor" },
    PlainStep { name: "log2", step: Step::Log2, words: "log2-transformed" },
    PlainStep { name: "log10", step: Step::Log10, words: "log10-transformed" },
    PlainStep {
        name: "log-cpm",
        step: Step::LogCpm,
        words: "converted to log2(counts per million + 1)",
    },
    PlainStep { name: "negate", step: Step::Negate, words: "reversed in sign" },
    PlainStep { name: "quantile", step: Step::Quantile, words: "quantile-normalised" },
    PlainStep {
        name: "rank",
        step: Step::Rank,
        words: "replaced by their ranks within each sample",
    },
    PlainStep { name: "sample-z", step: Step::SampleZ, words: "standardised per sample" },
    PlainStep { name: "gene-z", step: Step::GeneZ, words: "standardised per gene" },
];

impl Step {
    /// As it is spelled, without its arguments.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Clip { .. } => "clip",
            Self::Vary { .. } => "vary",
            Self::Reference(_) => "reference",
            _ => self.plain().map_or("", |plain| plain.name),
        }
    }

    /// What the step does, as the end of the sentence "The values were".
    pub(crate) fn in_words(&self) -> String {
        match self {
            Self::Clip { low, high } => format!("clipped to the range from {low} to {high}"),
            Self::Vary { fold, span } => {
                format!("kept for genes with max/min > {fold} and max − min > {span}")
            }
            Self::Reference(_) => "centred on each sample's mean of the reference genes".into(),
            _ => self.plain().map_or(self.to_string(), |plain| plain.words.into()),
        }
    }

    fn plain(&self) -> Option<&'static PlainStep> {
        let step = if matches!(self, Self::FloorOfLogs { .. }) { &Self::Floor } else { self };
        PLAIN_STEPS.iter().find(|plain| plain.step == *step)
    }

    /// The fitted form of a step that learns nothing.
    pub(crate) fn fixed(&self) -> Option<FittedStep> {
        match *self {
            Self::Clip { low, high } => Some(FittedStep::Clip { low, high }),
            Self::Log2 => Some(FittedStep::Log2),
            Self::Log10 => Some(FittedStep::Log10),
            Self::LogCpm => Some(FittedStep::LogCpm),
            Self::Negate => Some(FittedStep::Negate),
            Self::Rank => Some(FittedStep::Rank),
            Self::SampleZ => Some(FittedStep::SampleZ),
            _ => None,
        }
    }

    pub(crate) fn references(&self) -> Option<&References> {
        if let Self::Reference(references) = self { Some(references) } else { None }
    }

    /// Reference genes are chosen for varying little, so `vary` spares those of the `later` steps.
    pub(crate) fn fit(
        &self,
        train: &Prepared<'_>,
        later: &[Self],
        stop: &Stop,
    ) -> Result<FittedStep, Error> {
        match *self {
            Self::Floor => floor::fit(train, None),
            Self::FloorOfLogs { base } => floor::fit(train, Some(base)),
            Self::Vary { fold, span } => {
                let references = later.iter().filter_map(Self::references);
                let places = references.flat_map(|it| it.places(train.original_genes().as_deref()));
                per_gene::varying(train, fold, span, &Vec::from_iter(places))
            }
            Self::Reference(ref genes) => genes.fit(train, train.original_genes().as_deref()),
            Self::Quantile => per_sample::reference_distribution(train, stop),
            Self::GeneZ => per_gene::standardisation(train),
            _ => self.fixed().ok_or(Error::Invalid("no fitted form")),
        }
    }
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, argument) = name_and_argument(text);
        let wrong =
            |advice: &str| Err(Error::Syntax(format!("`{}` {advice}", text.to_lowercase())));
        match (name.as_str(), argument.and_then(two_numbers)) {
            ("clip", Some((low, high))) if low < high => Ok(Self::Clip { low, high }),
            ("clip", _) => wrong("needs LOW:HIGH with LOW below HIGH, as in clip=100:16000"),
            ("vary", Some((fold, span))) if fold >= 0.0 && span >= 0.0 => {
                Ok(Self::Vary { fold, span })
            }
            ("vary", _) => wrong("needs FOLD:SPAN, neither negative, as in vary=5:500"),
            ("reference", _) => match argument.and_then(References::parse) {
                Some(references) => Ok(Self::Reference(references)),
                None => Err(Error::Syntax(format!(
                    "`{text}` needs gene ids with colons between them, as in reference=ACTB:GAPDH"
                ))),
            },
            ("none" | "auto", _) => wrong("must stand alone, not in a list of steps"),
            _ => match PLAIN_STEPS.iter().find(|plain| plain.name == name) {
                Some(plain) if argument.is_none() => Ok(plain.step.clone()),
                _ => wrong(&format!(
                    "is not a prep step; choose from clip=LOW:HIGH, vary=FOLD:SPAN, {}, \
                     reference=GENE:GENE",
                    PLAIN_STEPS.each_ref().map(|plain| plain.name).join(", ")
                )),
            },
        }
    }
}

/// The name in lower case, and the argument as it was written: in a gene's id, case matters.
fn name_and_argument(text: &str) -> (String, Option<&str>) {
    let (name, argument) = text.split_once('=').unzip();
    (name.unwrap_or(text).trim().to_lowercase(), argument)
}

/// The finite numbers of `FIRST:SECOND`.
fn two_numbers(argument: &str) -> Option<(f64, f64)> {
    let number = |text: &str| text.trim().parse().ok().filter(|n: &f64| n.is_finite());
    let (first, second) = argument.split_once(':')?;
    number(first).zip(number(second))
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clip { low, high } => write!(f, "clip={low}:{high}"),
            Self::Vary { fold, span } => write!(f, "vary={fold}:{span}"),
            Self::Reference(references) => references.fmt(f),
            _ => f.write_str(self.name()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_loses_its_case() {
        assert_eq!(name_and_argument("Clip =Actb:GAPDH"), ("clip".into(), Some("Actb:GAPDH")));
        assert_eq!("Gene-Z".parse(), Ok(Step::GeneZ));
        assert_eq!("CLIP=1:1E3".parse(), Ok(Step::Clip { low: 1.0, high: 1000.0 }));
        assert!("log2=".parse::<Step>().is_err());
    }

    #[test]
    fn a_step_is_printed_as_it_is_parsed_and_has_words() {
        for plain in &PLAIN_STEPS {
            assert_eq!(plain.name.parse(), Ok(plain.step.clone()));
            assert_eq!(plain.step.to_string(), plain.name);
            assert_eq!(plain.step.in_words(), plain.words);
        }
        assert_eq!(Step::FloorOfLogs { base: 2.0 }.to_string(), "floor");
        let clip = Step::Clip { low: -5.0, high: 0.5 };
        assert_eq!(clip.in_words(), "clipped to the range from -5 to 0.5");
    }
}
