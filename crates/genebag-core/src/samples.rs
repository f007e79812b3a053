use crate::{Error, LazyRows, Matrix, RowSummary};

/// Values of samples by genes that can be read a piece at a time.
///
/// Every learning step takes its input through this trait. A view of the training samples can
/// therefore hide the test samples, and preprocessing can run on pieces without copying a matrix.
/// Reading out of range panics, as it does for a slice.
pub trait Samples: Sync {
    /// The number of samples.
    fn sample_count(&self) -> usize;

    /// The number of genes.
    fn gene_count(&self) -> usize;

    /// Fills `out` with one sample's values of consecutive genes.
    fn read(&self, sample: usize, first_gene: usize, out: &mut [f64]);

    /// Fills `out` with one sample's values of the listed genes.
    fn gather(&self, sample: usize, genes: &[usize], out: &mut [f64]) {
        for (value, &gene) in out.iter_mut().zip(genes) {
            self.read(sample, gene, std::slice::from_mut(value));
        }
    }

    /// Copies all values.
    fn to_matrix(&self) -> Matrix {
        Matrix::from_row_fn(self.sample_count(), self.gene_count(), |sample, row| {
            self.read(sample, 0, row);
        })
    }

    /// The same values in a form from which blocks are read faster, if they have one.
    #[doc(hidden)]
    fn lazy_rows(&self) -> Option<LazyRows<'_>> {
        None
    }

    /// What is known of a sample without reading it, if anything.
    #[doc(hidden)]
    fn summary(&self, _sample: usize) -> Option<&RowSummary> {
        None
    }
}

impl Samples for Matrix {
    fn sample_count(&self) -> usize {
        self.rows()
    }

    fn gene_count(&self) -> usize {
        self.columns()
    }

    fn read(&self, sample: usize, first_gene: usize, out: &mut [f64]) {
        out.copy_from_slice(&self.row(sample)[first_gene..][..out.len()]);
    }

    fn gather(&self, sample: usize, genes: &[usize], out: &mut [f64]) {
        let row = self.row(sample);
        for (value, &gene) in out.iter_mut().zip(genes) {
            *value = row[gene];
        }
    }

    fn lazy_rows(&self) -> Option<LazyRows<'_>> {
        Some(LazyRows { rows: self.iter_rows().collect(), ..LazyRows::default() })
    }
}

impl Matrix {
    /// A view of the given rows. Short for [`SampleSubset::new`].
    ///
    /// # Errors
    /// If an index is out of range.
    pub fn pick_samples<'a>(&'a self, samples: &'a [usize]) -> Result<SampleSubset<'a>, Error> {
        SampleSubset::new(self, samples)
    }

    /// A view of the given columns. Short for [`GeneSubset::new`].
    ///
    /// # Errors
    /// If an index is out of range.
    pub fn pick_genes<'a>(&'a self, genes: &'a [usize]) -> Result<GeneSubset<'a>, Error> {
        GeneSubset::new(self, genes)
    }
}

/// Some samples of a larger set, in a given order. It gives no way to reach the others.
#[derive(Clone, Copy)]
pub struct SampleSubset<'a> {
    whole: &'a dyn Samples,
    samples: &'a [usize],
}

impl<'a> SampleSubset<'a> {
    /// Views `samples` of `whole`.
    ///
    /// # Errors
    /// If an index is out of range.
    pub fn new(whole: &'a dyn Samples, samples: &'a [usize]) -> Result<Self, Error> {
        Error::check_indices("sample", samples, whole.sample_count())?;
        Ok(Self { whole, samples })
    }
}

impl Samples for SampleSubset<'_> {
    fn sample_count(&self) -> usize {
        self.samples.len()
    }

    fn gene_count(&self) -> usize {
        self.whole.gene_count()
    }

    fn read(&self, sample: usize, first_gene: usize, out: &mut [f64]) {
        self.whole.read(self.samples[sample], first_gene, out);
    }

    fn gather(&self, sample: usize, genes: &[usize], out: &mut [f64]) {
        self.whole.gather(self.samples[sample], genes, out);
    }

    fn lazy_rows(&self) -> Option<LazyRows<'_>> {
        self.whole.lazy_rows()?.of_samples(self.samples)
    }
}

/// Some genes of a larger set, in a given order.
#[derive(Clone, Copy)]
pub struct GeneSubset<'a> {
    whole: &'a dyn Samples,
    genes: &'a [usize],
}

impl<'a> GeneSubset<'a> {
    /// Views `genes` of `whole`.
    ///
    /// # Errors
    /// If an index is out of range.
    pub fn new(whole: &'a dyn Samples, genes: &'a [usize]) -> Result<Self, Error> {
        Error::check_indices("gene", genes, whole.gene_count())?;
        Ok(Self { whole, genes })
    }
}

impl Samples for GeneSubset<'_> {
    fn sample_count(&self) -> usize {
        self.whole.sample_count()
    }

    fn gene_count(&self) -> usize {
        self.genes.len()
    }

    fn read(&self, sample: usize, first_gene: usize, out: &mut [f64]) {
        self.whole.gather(sample, &self.genes[first_gene..][..out.len()], out);
    }

    fn gather(&self, sample: usize, genes: &[usize], out: &mut [f64]) {
        let genes: Vec<usize> = genes.iter().map(|&gene| self.genes[gene]).collect();
        self.whole.gather(sample, &genes, out);
    }

    fn lazy_rows(&self) -> Option<LazyRows<'_>> {
        self.whole.lazy_rows()?.of_genes(self.genes)
    }
}

impl std::fmt::Debug for SampleSubset<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("SampleSubset").field(&self.samples).finish()
    }
}

impl std::fmt::Debug for GeneSubset<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("GeneSubset").field(&self.genes).finish()
    }
}
