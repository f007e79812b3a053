/// Rows as they lie in memory, and the arithmetic that turns them into the values that are read.
/// It is done in the order of the fields.
#[derive(Clone, Debug, Default)]
pub struct LazyRows<'a> {
    /// One for each sample.
    pub rows: Vec<&'a [f64]>,
    /// Values are limited to this range.
    pub range: Option<(f64, f64)>,
    /// One for each sample.
    pub per_sample: Option<&'a [Rescaling]>,
    /// With an entry for each value of a row.
    pub per_gene: Option<PerGene<'a>>,
    /// The places in a row that are read, unless all are.
    pub genes: Option<&'a [usize]>,
}

impl<'a> LazyRows<'a> {
    /// Whether the rows are read just as they are.
    pub fn is_plain(&self) -> bool {
        self.range.is_none() && self.is_at_most_clipped()
    }

    /// Whether nothing is done beyond limiting the values to the range.
    pub fn is_at_most_clipped(&self) -> bool {
        self.per_sample.is_none() && self.per_gene.is_none() && self.genes.is_none()
    }

    /// Those of some samples, unless each sample has arithmetic of its own.
    pub fn of_samples(self, samples: &[usize]) -> Option<Self> {
        let rows = samples.iter().map(|&sample| self.rows[sample]).collect();
        self.per_sample.is_none().then_some(Self { rows, ..self })
    }

    /// Those of some genes, unless genes are picked already.
    pub fn of_genes(self, genes: &'a [usize]) -> Option<Self> {
        self.genes.is_none().then_some(Self { genes: Some(genes), ..self })
    }
}

/// (x − centre) × factor + offset.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rescaling {
    /// Is subtracted first.
    pub centre: f64,
    /// Scales the difference.
    pub factor: f64,
    /// Is added last.
    pub offset: f64,
}

impl Rescaling {
    /// In place.
    #[inline(always)]
    pub fn apply(self, values: &mut [f64]) {
        values.iter_mut().for_each(|v| *v = (*v - self.centre) * self.factor + self.offset);
    }
}

/// What `floor` and `sample-z` would measure of one sample in every training set.
#[derive(Clone, Debug)]
pub struct RowSummary {
    /// Of the values that are not missing.
    pub lowest: f64,
    /// What gives the values as they are a mean of 0 and a standard deviation of 1.
    pub standardising: Rescaling,
    /// Where `floor` may need the lower quartile.
    pub near_quartile: Option<Band>,
}

/// Those of a sample's positive values that lie in a range, which is the same for every sample.
#[derive(Clone, Debug)]
pub struct Band {
    /// The number of all positive values.
    pub positive: usize,
    /// How many of them lie below the range.
    pub below: usize,
    /// In rising order.
    pub inside: Vec<f64>,
}

/// A missing value takes its gene's mean. With factors, each value becomes (x − mean) × factor.
#[derive(Clone, Copy, Debug)]
pub struct PerGene<'a> {
    /// One for each gene.
    pub means: &'a [f64],
    /// One for each gene.
    pub factors: Option<&'a [f64]>,
}
