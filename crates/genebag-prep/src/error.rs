/// Why values cannot be preprocessed. Samples and genes are indices into the values given.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A list of steps does not parse.
    #[error("{0}")]
    Syntax(String),
    /// A log met a value that is 0 or negative.
    #[error(
        "the value {value} has no logarithm; put `floor` or `clip=LOW:HIGH` before the log, or \
         leave the log out if the values are logged already"
    )]
    NotPositive {
        /// The sample.
        sample: usize,
        /// The gene.
        gene: usize,
        /// The value as it reached the log.
        value: f64,
    },
    /// `log-cpm` met a negative value.
    #[error("`log-cpm` needs counts, but the value is {value}; choose other prep steps")]
    NegativeCount {
        /// The sample.
        sample: usize,
        /// The gene.
        gene: usize,
        /// The value.
        value: f64,
    },
    /// `floor` found no positive value to raise the others to.
    #[error("`floor` needs positive values, and the training samples have none")]
    NothingPositive,
    /// `vary` left no gene.
    #[error("`vary` keeps no gene; lower its limits, and put it before any log")]
    NothingVaries,
    /// All samples are alike before any step.
    #[error("no gene varies between the samples, so there is nothing to learn; check the matrix")]
    Constant,
    /// All samples are alike after a step.
    #[error(
        "the prep step `{step}` leaves no gene that varies between the samples: {reason}; change \
         it or leave it out, with --prep"
    )]
    Flattened {
        /// The step, as it is spelled.
        step: String,
        /// How such a step comes to do that.
        reason: &'static str,
    },
    /// Squares of the values overflow.
    #[error("the values are too large to compute with; rescale them or take logs")]
    TooLarge,
    /// There is nothing to learn from.
    #[error("there are no training samples or no genes")]
    Empty,
    /// A fitted step holds numbers that no fit gives.
    #[error("a fitted step has {0}")]
    Invalid(&'static str),
    /// The genes of `reference` cannot be found, or have no values.
    #[error("{0}")]
    Reference(String),
    /// A sample has values, but none for a gene of `reference`.
    #[error(
        "no reference gene has a value in this sample, so there is nothing to measure its other \
         genes against; leave the sample out"
    )]
    NoReferenceValue {
        /// The sample.
        sample: usize,
        /// The first reference gene.
        gene: usize,
    },
    /// The work was cancelled.
    #[error(transparent)]
    Stopped(#[from] genebag_core::Stopped),
    /// The values do not fit the fitted steps.
    #[error(transparent)]
    Shape(#[from] genebag_core::Error),
}

impl Error {
    /// The sample and the gene at fault, if there is one value to blame.
    pub fn place(&self) -> Option<(usize, usize)> {
        match *self {
            Self::NotPositive { sample, gene, .. }
            | Self::NegativeCount { sample, gene, .. }
            | Self::NoReferenceValue { sample, gene } => Some((sample, gene)),
            _ => None,
        }
    }

    /// Turns a place in a subset of the samples into the place in the whole.
    #[must_use]
    pub fn among_samples(mut self, samples: &[usize]) -> Self {
        if let Self::NotPositive { sample, .. }
        | Self::NegativeCount { sample, .. }
        | Self::NoReferenceValue { sample, .. } = &mut self
        {
            *sample = samples.get(*sample).copied().unwrap_or(*sample);
        }
        self
    }

    pub(crate) fn among_genes(mut self, genes: Option<&[usize]>) -> Self {
        if let Self::NotPositive { gene, .. }
        | Self::NegativeCount { gene, .. }
        | Self::NoReferenceValue { gene, .. } = &mut self
        {
            *gene = genes.map_or(*gene, |genes| genes[*gene]);
        }
        self
    }
}
