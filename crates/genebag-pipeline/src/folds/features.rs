//! The genes that a learner gets, and their inner products.

use genebag_core::{LazyRows, Samples, Stop};
use genebag_linalg::InnerProducts;

use super::gene_marks::GeneMarks;
use crate::Error;

/// With fewer genes for each sample, a Gram matrix is too near to singular to be rounded.
const ROUNDED_GENES_PER_SAMPLE: usize = 2;
/// With more, a block of all samples leaves the cache, and rounding saves no time.
const MOST_ROUNDED_SAMPLES: usize = 1024;

/// How inner products are computed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Precision {
    Double,
    /// In single precision, where the genes are many.
    Rounded,
}

pub(super) fn is_worth_rounding(train: &dyn Samples) -> bool {
    let samples = train.sample_count();
    samples <= MOST_ROUNDED_SAMPLES && train.gene_count() >= ROUNDED_GENES_PER_SAMPLE * samples
}

/// Whether the Gram matrix of all genes makes no use of that of so many. Consecutive genes read
/// faster than listed ones, which outweighs redoing a few.
pub(crate) fn starts_afresh(count: usize, total: usize) -> bool {
    count * 4 < total
}

/// The features of both sides of a fold: some of its genes, or the components of a reduction.
///
/// The set of genes only grows, so each larger set extends the Gram matrix of the one before.
pub(super) struct Features<'a> {
    train: &'a dyn Samples,
    test: &'a dyn Samples,
    /// `None` is all genes.
    genes: Option<Vec<usize>>,
    products: Option<InnerProducts>,
    /// The genes that `products` does not hold yet.
    pending: Vec<usize>,
    /// The lowest that any genes were added in.
    pub(super) precision: Precision,
}

impl<'a> Features<'a> {
    pub(super) fn all(train: &'a dyn Samples, test: &'a dyn Samples) -> Self {
        Self {
            train,
            test,
            genes: None,
            products: None,
            pending: Vec::new(),
            precision: Precision::Double,
        }
    }

    pub(super) fn none(train: &'a dyn Samples, test: &'a dyn Samples) -> Self {
        Self { genes: Some(Vec::new()), ..Self::all(train, test) }
    }

    /// Widens the set to `genes`, which start with the present ones.
    pub(super) fn widen(&mut self, genes: &[usize]) {
        if let Some(present) = &mut self.genes {
            let added = &genes[present.len()..];
            self.pending.extend(added);
            present.extend(added);
        }
    }

    pub(super) fn widen_to_all(&mut self) {
        let Some(present) = self.genes.take() else { return };
        let total = self.train.gene_count();
        if starts_afresh(present.len(), total) {
            self.products = None;
        } else {
            let mut absent = GeneMarks::all(total);
            present.iter().for_each(|&gene| absent.flip(gene));
            self.pending.extend(absent.in_order());
        }
    }

    /// Puts the genes in the order of the file, which matters to a wavelet transform.
    pub(super) fn sort_genes(&mut self) {
        self.genes.iter_mut().for_each(|genes| genes.sort_unstable());
    }

    pub(super) fn genes(&self) -> Vec<usize> {
        self.genes.clone().unwrap_or_else(|| (0..self.train.gene_count()).collect())
    }

    pub(super) fn train(&self) -> GeneView<'_> {
        GeneView::new(self.train, self.genes.as_deref())
    }

    pub(super) fn test(&self) -> GeneView<'_> {
        GeneView::new(self.test, self.genes.as_deref())
    }

    /// Brings the inner products up to the present genes.
    pub(super) fn update_products(&mut self, allowed: Precision, stop: &Stop) -> Result<(), Error> {
        if is_worth_rounding(&self.train()) {
            self.precision = allowed;
        }
        // Memory is read faster in order.
        let mut marks = GeneMarks::none(self.train.gene_count());
        self.pending.drain(..).for_each(|gene| marks.flip(gene));
        let pending = marks.in_order();
        let added =
            if self.products.is_some() { Some(&pending[..]) } else { self.genes.as_deref() };
        let (train, test) = (GeneView::new(self.train, added), GeneView::new(self.test, added));
        let products = self
            .products
            .get_or_insert_with(|| InnerProducts::new(train.sample_count(), test.sample_count()));
        match self.precision {
            _ if train.gene_count() == 0 => Ok(()),
            Precision::Double => Ok(products.add_genes_until(&train, &test, stop)?),
            Precision::Rounded => Ok(products.add_genes_rounded(&train, &test, stop)?),
        }
    }

    /// As [`Self::update_products`] left them.
    pub(super) fn products(&self) -> Option<&InnerProducts> {
        self.products.as_ref()
    }
}

/// Some or all genes of a set of samples.
pub(crate) struct GeneView<'a> {
    samples: &'a dyn Samples,
    genes: Option<&'a [usize]>,
}

impl<'a> GeneView<'a> {
    pub(crate) fn new(samples: &'a dyn Samples, genes: Option<&'a [usize]>) -> Self {
        Self { samples, genes }
    }
}

impl Samples for GeneView<'_> {
    fn sample_count(&self) -> usize {
        self.samples.sample_count()
    }

    fn gene_count(&self) -> usize {
        self.genes.map_or(self.samples.gene_count(), <[usize]>::len)
    }

    fn gather(&self, sample: usize, genes: &[usize], out: &mut [f64]) {
        let Some(listed) = self.genes else { return self.samples.gather(sample, genes, out) };
        let genes: Vec<usize> = genes.iter().map(|&gene| listed[gene]).collect();
        self.samples.gather(sample, &genes, out);
    }

    fn read(&self, sample: usize, first_gene: usize, out: &mut [f64]) {
        match self.genes {
            Some(genes) => self.samples.gather(sample, &genes[first_gene..][..out.len()], out),
            None => self.samples.read(sample, first_gene, out),
        }
    }

    fn lazy_rows(&self) -> Option<LazyRows<'_>> {
        let all = self.samples.lazy_rows()?;
        match self.genes {
            Some(genes) => all.of_genes(genes),
            None => Some(all),
        }
    }
}
