//! Fitting a reduction on a fold's training samples.

use genebag_core::{Matrix, Samples, Seed, Stop};
use genebag_mica::Mica;
use genebag_reduce::{Components, FastIca, Nmf, Pca, Projection};

use super::features::{Features, Precision};
use super::group::JobGroup;
use crate::reduction::{Reduction, Stage, Wavelet};
use crate::{Error, Method};

impl Method {
    /// Whether ICA's rotation can change its result. A learner on the Gram matrix, such as an SVM
    /// with any kernel, sees only inner products, which a rotation leaves as they are.
    pub(crate) fn rotates_components(&self) -> bool {
        matches!(self.reduction, Some(Reduction::Ica(_) | Reduction::Mica(..)))
            && !self.kind.needs_gram
    }
}

/// A fitted reduction, and the coordinates that it gives both sides.
pub(super) struct Reduced {
    pub(super) stages: Vec<Stage>,
    pub(super) train: Matrix,
    pub(super) test: Matrix,
}

impl Reduced {
    fn new(
        stage: Stage,
        train: &dyn Samples,
        test: &dyn Samples,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let (train, test) = (stage.apply(train, stop)?, stage.apply(test, stop)?);
        Ok(Self { stages: vec![stage], train, test })
    }
}

/// The values after MICA's wavelet filter, and their principal components.
struct Filtered {
    wavelet: Wavelet,
    values: Reduced,
    pca: Pca,
}

/// Fits reductions on one gene set, keeping the decompositions that several of them start from.
pub(super) struct Reducer<'a> {
    seed: Seed,
    stop: &'a Stop,
    /// The most principal components that any job reads.
    components: usize,
    pca: Option<Pca>,
    filtered: Option<Filtered>,
}

impl<'a> Reducer<'a> {
    pub(super) fn new(jobs: &JobGroup<'_>, seed: Seed, stop: &'a Stop) -> Self {
        let reductions = jobs.iter().filter_map(|(_, job)| job.method.reduction);
        let components = reductions.map(Reduction::leading_components).max().unwrap_or(0);
        Self { seed, stop, components, pca: None, filtered: None }
    }

    /// `None` for a method without a reduction.
    pub(super) fn fit(
        &mut self,
        method: &Method,
        genes: &mut Features<'_>,
    ) -> Result<Option<Reduced>, Error> {
        let Some(reduction) = method.reduction else { return Ok(None) };
        genes.sort_genes();
        let ica = method.rotates_components().then(|| FastIca::new(self.seed.child("ica", 0)));
        let stop = self.stop;
        let stage = match reduction {
            Reduction::Pca(keep) => Stage::Projection(self.pca(genes)?.projection(keep)?),
            Reduction::Ica(keep) => Stage::Projection(unmixing(ica, self.pca(genes)?, keep, stop)?),
            Reduction::Nmf(rank) => Stage::Factors(Nmf::new(rank).fit_until(&genes.train(), stop)?),
            Reduction::Mica(keep, wavelet) => {
                let Filtered { values, pca, .. } = self.filtered(wavelet, genes)?;
                let stage = Stage::Projection(unmixing(ica, pca, keep, stop)?);
                let mut reduced = Reduced::new(stage, &values.train, &values.test, stop)?;
                reduced.stages.splice(..0, values.stages.iter().cloned());
                return Ok(Some(reduced));
            }
        };
        Reduced::new(stage, &genes.train(), &genes.test(), stop).map(Some)
    }

    fn pca(&mut self, genes: &mut Features<'_>) -> Result<&Pca, Error> {
        let pca = match self.pca.take() {
            Some(pca) => pca,
            None if genes.train().gene_count() < genes.train().sample_count() => {
                Pca::fit_leading_until(&genes.train(), None, self.components, self.stop)?
            }
            None => {
                genes.update_products(Precision::Double, self.stop)?;
                let gram = genes.products().map(|products| products.train());
                Pca::fit_leading_until(&genes.train(), gram, self.components, self.stop)?
            }
        };
        Ok(self.pca.insert(pca))
    }

    fn filtered(&mut self, wavelet: Wavelet, genes: &Features<'_>) -> Result<&Filtered, Error> {
        let filtered = match self.filtered.take().filter(|it| it.wavelet == wavelet) {
            Some(filtered) => filtered,
            None => {
                let mica = Mica::new().with_levels(wavelet.levels).with_finest(wavelet.finest);
                let stage = Stage::Details(mica.fit_filter_until(&genes.train(), self.stop)?);
                let values = Reduced::new(stage, &genes.train(), &genes.test(), self.stop)?;
                let pca = Pca::fit_leading_until(&values.train, None, self.components, self.stop)?;
                Filtered { wavelet, values, pca }
            }
        };
        Ok(self.filtered.insert(filtered))
    }
}

/// The whitened components, rotated only if there is an `ica`.
fn unmixing(
    ica: Option<FastIca>,
    pca: &Pca,
    keep: Components,
    stop: &Stop,
) -> Result<Projection, Error> {
    Ok(match ica {
        Some(ica) => ica.fit_until(pca, keep, stop)?,
        None => pca.whitening(keep)?,
    })
}
