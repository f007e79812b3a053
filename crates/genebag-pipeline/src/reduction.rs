use std::fmt;

use genebag_core::{Matrix, Samples, Seed};
use genebag_mica::{DetailFilter, Mica};
use genebag_reduce::{Components, FastIca, Nmf, NmfBasis, Pca, Projection};

use crate::classifier::Classifier;
use crate::space::Space;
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
    levels: usize,
    finest: usize,
}

impl Reduction {
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        ["pca", "ica", "nmf", "mica"].into_iter()
    }

    /// `None` for a name that is no reduction.
    pub(crate) fn new(
        name: &str,
        settings: &MethodSettings,
        classifier: &Classifier,
    ) -> Result<Option<Self>, Error> {
        let asked = match (settings.components, settings.variance) {
            (None, None) => classifier.components.map(Components::Count),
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
    pub(crate) fn apply(&self, samples: &dyn Samples) -> Result<Matrix, Error> {
        Ok(match self {
            Self::Details(filter) => filter.apply(samples)?,
            Self::Projection(projection) => projection.apply(samples)?,
            Self::Factors(basis) => basis.apply(samples)?,
        })
    }
}

/// A reduction fitted on a space's training samples, and the coordinates that it gives.
pub(crate) struct Reduced {
    pub(crate) stages: Vec<Stage>,
    pub(crate) train: Matrix,
    pub(crate) test: Matrix,
}

impl Reduced {
    fn new(stage: Stage, train: &dyn Samples, test: &dyn Samples) -> Result<Self, Error> {
        Ok(Self { train: stage.apply(train)?, test: stage.apply(test)?, stages: vec![stage] })
    }
}

/// Fits reductions on one gene set, keeping the decompositions that several of them start from.
#[derive(Default)]
pub(crate) struct Reducer {
    pca: Option<Pca>,
    filtered: Option<(Wavelet, Reduced, Pca)>,
}

impl Reducer {
    pub(crate) fn fit(
        &mut self,
        reduction: Reduction,
        space: &mut Space<'_>,
        seed: Seed,
    ) -> Result<Reduced, Error> {
        space.sort_genes();
        let ica = FastIca::new(seed.child("ica", 0));
        let stage = match reduction {
            Reduction::Pca(keep) => Stage::Projection(self.pca(space)?.projection(keep)?),
            Reduction::Ica(keep) => Stage::Projection(ica.fit(self.pca(space)?, keep)?),
            Reduction::Nmf(rank) => Stage::Factors(Nmf::new(rank).fit(&space.train())?),
            Reduction::Mica(keep, wavelet) => {
                let (_, filtered, pca) = self.filtered(wavelet, space)?;
                let mut reduced = Reduced::new(
                    Stage::Projection(ica.fit(pca, keep)?),
                    &filtered.train,
                    &filtered.test,
                )?;
                reduced.stages.splice(..0, filtered.stages.iter().cloned());
                return Ok(reduced);
            }
        };
        Reduced::new(stage, &space.train(), &space.test())
    }

    fn pca(&mut self, space: &mut Space<'_>) -> Result<&Pca, Error> {
        let pca = match self.pca.take() {
            Some(pca) => pca,
            None if space.train().gene_count() < space.train().sample_count() => {
                Pca::fit(&space.train())?
            }
            None => {
                let gram = space.products()?.train().clone();
                Pca::fit_with_gram(&space.train(), &gram)?
            }
        };
        Ok(self.pca.insert(pca))
    }

    fn filtered(
        &mut self,
        wavelet: Wavelet,
        space: &Space<'_>,
    ) -> Result<&(Wavelet, Reduced, Pca), Error> {
        let filtered = match self.filtered.take() {
            Some(filtered) if filtered.0 == wavelet => filtered,
            _ => {
                let mica = Mica::new().with_levels(wavelet.levels).with_finest(wavelet.finest);
                let stage = Stage::Details(mica.fit_filter(&space.train())?);
                let values = Reduced::new(stage, &space.train(), &space.test())?;
                let pca = Pca::fit(&values.train)?;
                (wavelet, values, pca)
            }
        };
        Ok(self.filtered.insert(filtered))
    }
}
