//! Fitting a reduction, and applying it to both sides of a fold.

use genebag_core::Need;

use super::purposes::DECOMPOSITION;
use super::steps::Sizes;
use crate::reduction::Reduction;

/// The memory of one method's reduction.
#[derive(Clone, Copy, Default)]
pub(super) struct Reducing {
    /// The principal components of the genes, which stay for other methods.
    pub(super) components: Need,
    /// MICA's filtered values and their components, likewise.
    pub(super) filtered: Need,
    /// What fitting holds for a while.
    pub(super) fitting: Need,
    /// The loadings and the coordinates, which stay while the learner works.
    pub(super) reduced: Need,
}

impl Reduction {
    /// The most coordinates that it gives.
    pub(super) fn most_components(self, sizes: Sizes) -> f64 {
        let asked = if let Self::Nmf(rank) = self { rank } else { self.leading_components() };
        sizes.rank().min(asked as f64)
    }

    /// Whether it starts from the inner products of the genes.
    pub(super) fn reads_products(self, sizes: Sizes) -> bool {
        matches!(self, Self::Pca(_) | Self::Ica(_)) && sizes.features >= sizes.train
    }

    pub(super) fn memory(self, sizes: Sizes) -> Reducing {
        let Sizes { train, features: genes, .. } = sizes;
        let count = self.most_components(sizes);
        let need = |values: f64| Need::values(values).of(&DECOMPOSITION);
        let vectors = count * (train + genes);
        // ICA holds the whitened components, the rotation and the unmixing matrix.
        let rotating = count * (train + count + sizes.rank());
        let decomposing = sizes.svd(count).max(sizes.summing_products()).max(rotating);
        let mut memory = Reducing {
            reduced: need(count * (genes + sizes.samples()) + 4.0 * genes),
            ..Reducing::default()
        };
        match self {
            Self::Pca(_) | Self::Ica(_) => {
                (memory.components, memory.fitting) = (need(vectors), need(decomposing));
            }
            Self::Nmf(_) => {
                let factoring = 8.0 * count * (sizes.samples() + genes) + sizes.blocks();
                memory.fitting = need(train * genes + decomposing.max(factoring));
            }
            Self::Mica(..) => {
                // Each level of details is a few coefficients longer than half of the one before.
                memory.filtered = need(sizes.samples() * (genes + 64.0) + vectors);
                let details = sizes.with_features(genes / 2.0 + 8.0).svd(1.0);
                memory.fitting = need(decomposing.max(details) + 8.0 * genes);
            }
        }
        memory
    }
}
