//! Fitting a reduction on a fold's training samples.

use genebag_core::{Matrix, Samples, Seed, Stop};
use genebag_mica::Mica;
use genebag_reduce::{FastIca, Nmf, Pca};

use super::features::Features;
use crate::Error;
use crate::reduction::{Reduction, Stage, Wavelet};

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
    pca: Option<Pca>,
    filtered: Option<Filtered>,
}

impl<'a> Reducer<'a> {
    pub(super) fn new(seed: Seed, stop: &'a Stop) -> Self {
        Self { seed, stop, pca: None, filtered: None }
    }

    pub(super) fn fit(
        &mut self,
        reduction: Reduction,
        genes: &mut Features<'_>,
    ) -> Result<Reduced, Error> {
        genes.sort_genes();
        let (ica, stop) = (FastIca::new(self.seed.child("ica", 0)), self.stop);
        let stage = match reduction {
            Reduction::Pca(keep) => Stage::Projection(self.pca(genes)?.projection(keep)?),
            Reduction::Ica(keep) => {
                Stage::Projection(ica.fit_until(self.pca(genes)?, keep, stop)?)
            }
            Reduction::Nmf(rank) => Stage::Factors(Nmf::new(rank).fit_until(&genes.train(), stop)?),
            Reduction::Mica(keep, wavelet) => {
                let Filtered { values, pca, .. } = self.filtered(wavelet, genes)?;
                let stage = Stage::Projection(ica.fit_until(pca, keep, stop)?);
                let mut reduced = Reduced::new(stage, &values.train, &values.test, stop)?;
                reduced.stages.splice(..0, values.stages.iter().cloned());
                return Ok(reduced);
            }
        };
        Reduced::new(stage, &genes.train(), &genes.test(), stop)
    }

    fn pca(&mut self, genes: &mut Features<'_>) -> Result<&Pca, Error> {
        let pca = match self.pca.take() {
            Some(pca) => pca,
            None if genes.train().gene_count() < genes.train().sample_count() => {
                Pca::fit_until(&genes.train(), self.stop)?
            }
            None => {
                let gram = genes.update_products(self.stop)?.train().clone();
                Pca::fit_with_gram_until(&genes.train(), &gram, self.stop)?
            }
        };
        Ok(self.pca.insert(pca))
    }

    fn filtered(&mut self, wavelet: Wavelet, genes: &Features<'_>) -> Result<&Filtered, Error> {
        let filtered = match self.filtered.take() {
            Some(filtered) if filtered.wavelet == wavelet => filtered,
            _ => {
                let mica = Mica::new().with_levels(wavelet.levels).with_finest(wavelet.finest);
                let stage = Stage::Details(mica.fit_filter_until(&genes.train(), self.stop)?);
                let values = Reduced::new(stage, &genes.train(), &genes.test(), self.stop)?;
                Filtered { wavelet, pca: Pca::fit_until(&values.train, self.stop)?, values }
            }
        };
        Ok(self.filtered.insert(filtered))
    }
}
