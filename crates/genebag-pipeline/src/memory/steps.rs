//! The sizes of a fold, and the numbers that its shared steps hold.

use genebag_core::Need;
use genebag_prep::Prep;

use super::purposes::PREP;

/// The columns of a buffer that the linear algebra reads blocks of genes into.
const BLOCK_WIDTH: f64 = 520.0;
/// Prepared values are copied up to this many.
const COPIED_VALUES: f64 = (1 << 19) as f64;

/// How large a fold is.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    pub(super) train: f64,
    pub(super) test: f64,
    /// Genes or, after a reduction, components.
    pub(super) features: f64,
    pub(super) classes: f64,
    /// The threads that can work on it at once.
    pub(super) threads: f64,
    /// Of samples. Only a saved model grows with them.
    pub(super) batches: f64,
}

impl Sizes {
    /// For so many training samples, test samples, genes, classes and threads.
    pub fn new(train: usize, test: usize, genes: usize, classes: usize, threads: usize) -> Self {
        let [train, test, features, classes, threads] =
            [train, test, genes, classes, threads].map(|count| count as f64);
        Self { train, test, features, classes, threads, batches: 0.0 }
    }

    /// For samples from so many batches.
    #[must_use]
    pub fn with_batches(self, batches: usize) -> Self {
        Self { batches: batches as f64, ..self }
    }

    /// Fitting the prep on all samples, and the principal components of `shown` of them.
    pub fn overview_memory(self, prep: &Prep, shown: usize) -> Need {
        let few = Self { train: self.train.min(shown as f64), ..self };
        let components = Need::values(few.svd(few.train) + self.blocks());
        self.prepared(prep) + self.fitting_prep(prep).max(components)
    }

    pub(super) fn samples(self) -> f64 {
        self.train + self.test
    }

    /// The number of two-class problems.
    pub(super) fn problems(self) -> f64 {
        if self.classes > 2.0 { self.classes } else { 1.0 }
    }

    pub(super) fn with_features(self, features: f64) -> Self {
        Self { features, ..self }
    }

    pub(super) fn without_test(self) -> Self {
        Self { test: 0.0, ..self }
    }

    /// What the prepared values of both sides hold, with their statistics and indices.
    pub(super) fn prepared(self, prep: &Prep) -> Need {
        self.prepared_with(sorting_steps(prep) > 0)
    }

    /// A step that `sorts` each sample keeps a copy.
    pub(super) fn prepared_with(self, sorts: bool) -> Need {
        let most = if sorts { f64::INFINITY } else { COPIED_VALUES };
        let copies = (self.train * self.features).min(most) + (self.test * self.features).min(most);
        let lists = (12.0 + self.threads) * self.features + 12.0 * self.samples();
        Need::values(copies + lists).of(&PREP)
    }

    /// The statistics that tuning keeps of the prep of one inner split.
    pub(super) fn fitted_prep(self, prep: &Prep) -> f64 {
        let per_gene = prep.step_names().filter(|&step| step == "gene-z").count().max(1);
        let per_sample = prep.step_names().filter(|&step| matches!(step, "sample-z" | "log-cpm"));
        2.0 * per_gene as f64 * self.features + 3.0 * per_sample.count() as f64 * self.samples()
    }

    /// What fitting the steps holds for a while. `floor` copies the values around a quartile, which
    /// are many where they tie.
    pub(super) fn fitting_prep(self, prep: &Prep) -> Need {
        let values = self.train.max(self.test) * self.features;
        let copy = match sorting_steps(prep) {
            0 => 0.0,
            1 => values.min(COPIED_VALUES),
            _ => values,
        };
        let quartile = if prep.to_string().contains("floor") { values / 2.0 } else { 0.0 };
        Need::values(copy.max(quartile) + 12.0 * self.threads * self.features.min(2048.0)).of(&PREP)
    }

    /// The inner products of all samples with the training samples.
    pub(super) fn products(self) -> f64 {
        self.samples() * self.train
    }

    /// The buffers in which a product reads its operands.
    pub(super) fn blocks(self) -> f64 {
        // Listed genes pass through eight more rows, with their statistics.
        let gathering = 12.0 * self.threads * (2.0 * BLOCK_WIDTH).min(self.features + 8.0);
        self.samples() * (BLOCK_WIDTH.min(self.features + 16.0) + 8.0) + gathering
    }

    /// What adding up the inner products holds beside them. With few samples and many genes, each
    /// stretch of genes has products of its own.
    pub(super) fn summing_products(self) -> f64 {
        let stretches = (self.features / 16_384.0).ceil();
        if stretches <= 2.0 {
            return self.blocks();
        }
        let few = Self { train: self.train.min(1024.0), ..self };
        self.blocks().max(stretches * few.products() + stretches.min(self.threads) * few.blocks())
    }

    /// The shorter side of the training values.
    pub(super) fn rank(self) -> f64 {
        self.train.min(self.features)
    }

    /// The Gram matrix of the shorter side, and its eigenvectors.
    pub(super) fn eigenvectors(self) -> f64 {
        let Self { train, features, .. } = self;
        // With fewer genes than samples, the values are copied and then transposed.
        let summing = if features < train {
            let transposed = Self { train: features, features: train, test: 0.0, ..self };
            2.0 * train * features + transposed.summing_products()
        } else {
            self.without_test().summing_products()
        };
        let square = self.rank() * self.rank();
        square + summing.max(7.0 * square + 200.0 * self.rank())
    }

    /// A singular value decomposition, with `count` pairs of vectors.
    pub(super) fn svd(self, count: f64) -> f64 {
        let vectors = count * (2.0 * self.train + self.features + self.rank());
        self.eigenvectors().max(self.rank() * self.rank() + vectors + self.blocks())
    }
}

fn sorting_steps(prep: &Prep) -> usize {
    prep.to_string().split(',').filter(|step| matches!(*step, "quantile" | "rank")).count()
}
