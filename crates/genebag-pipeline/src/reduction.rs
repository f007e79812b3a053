use std::fmt;

use genebag_core::{Matrix, Samples, Stop};
use genebag_mica::DetailFilter;
use genebag_reduce::{Components, NmfBasis, Projection};

use crate::{Error, MethodSettings};

const NMF_RANK: usize = 10;
const PCA_VARIANCE: f64 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reduction {
    Pca(Components),
    Ica(Components),
    Nmf(usize),
    Mica(Components, Wavelet),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wavelet {
    pub(crate) levels: usize,
    pub(crate) finest: usize,
}

impl Reduction {
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        ["pca", "ica", "nmf", "mica"].into_iter()
    }

    /// `None` for a name that is no reduction.
    pub(crate) fn new(
        name: &str,
        settings: &MethodSettings,
        default_components: Option<usize>,
    ) -> Result<Option<Self>, Error> {
        let asked = match (settings.components, settings.variance) {
            (None, None) => default_components.map(Components::Count),
            (Some(count @ 1..), None) => Some(Components::Count(count)),
            (None, Some(share)) if share > 0.0 && share <= 1.0 && name != "nmf" => {
                Some(Components::Variance(share))
            }
            _ => {
                return Err(Error::setting(
                    "give either `components`, from 1, or `variance`, above 0 and up to 1; NMF takes only `components`",
                ));
            }
        };
        let wavelet = Wavelet { levels: settings.mica_levels, finest: settings.mica_finest };
        Ok(match name {
            "pca" => Some(Self::Pca(asked.unwrap_or(Components::Variance(PCA_VARIANCE)))),
            "ica" => Some(Self::Ica(asked.unwrap_or(Components::All))),
            "nmf" => Some(Self::Nmf(settings.components.unwrap_or(NMF_RANK))),
            "mica" => Some(Self::Mica(asked.unwrap_or(Components::All), wavelet)),
            _ => None,
        })
    }

    /// The most principal components that it reads.
    pub(crate) fn leading_components(self) -> usize {
        match self {
            Self::Pca(keep) | Self::Ica(keep) | Self::Mica(keep, _) => match keep {
                Components::Count(count) => count,
                _ => usize::MAX,
            },
            Self::Nmf(_) => 0,
        }
    }
}

impl fmt::Display for Reduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, keep) = match *self {
            Self::Pca(keep) => ("principal components".into(), keep),
            Self::Ica(keep) => ("independent components".into(), keep),
            Self::Nmf(rank) => ("non-negative factors".into(), Components::Count(rank)),
            Self::Mica(keep, Wavelet { levels, finest }) => (
                format!(
                    "multi-resolution independent components (db8, {levels} levels, τ = {finest})"
                ),
                keep,
            ),
        };
        match keep {
            Components::Count(count) => write!(f, "up to {count} {kind}"),
            Components::Variance(share) => {
                write!(f, "the {kind} that hold {:.0}% of the variance", share * 100.0)
            }
            _ => write!(f, "all {kind}"),
        }
    }
}

/// One stage of a fitted reduction.
#[derive(Clone, Debug)]
pub(crate) enum Stage {
    Details(DetailFilter),
    Projection(Projection),
    Factors(NmfBasis),
}

impl Stage {
    pub(crate) fn apply(&self, samples: &dyn Samples, stop: &Stop) -> Result<Matrix, Error> {
        Ok(match self {
            Self::Details(filter) => filter.apply_until(samples, stop)?,
            Self::Projection(projection) => projection.apply_until(samples, stop)?,
            Self::Factors(basis) => basis.apply_until(samples, stop)?,
        })
    }
}
