/// Genes that cannot be ranked, or a filter that does not exist. Indices count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There are no classes to tell apart.
    #[error("ranking genes needs at least 2 classes")]
    TooFewClasses,
    /// A class has no sample.
    #[error("class {class} has no sample to rank genes on")]
    ClassAbsent {
        /// The class.
        class: usize,
    },
    /// A gene's values or its weight are missing, infinite or too large to be squared.
    #[error("gene {gene} has a missing, infinite or extremely large value")]
    NotFinite {
        /// The gene.
        gene: usize,
    },
    /// There are more genes than a ranking can hold.
    #[error("cannot rank {count} genes; the limit is {}", u32::MAX)]
    TooManyGenes {
        /// The number of genes.
        count: usize,
    },
    /// A name is not that of a [`Filter`](crate::Filter).
    #[error("`{name}` is not a filter; use one of {}", crate::Filter::names())]
    UnknownFilter {
        /// The name as it was written.
        name: String,
    },
    /// The labels do not match the samples, or the weights do not match the genes.
    #[error(transparent)]
    Mismatch(#[from] genebag_core::Error),
}

impl Error {
    /// Checks that every gene's index fits in the 32 bits that a sorting key has for it.
    pub(crate) fn check_gene_count(count: usize) -> Result<(), Self> {
        u32::try_from(count).map(drop).or(Err(Self::TooManyGenes { count }))
    }
}
