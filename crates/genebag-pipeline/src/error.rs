use genebag_core::{Shortage, Stop, Stopped};

/// Why a pipeline cannot be set up, fitted, loaded or applied.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is not valid, or does not suit the data.
    #[error("{0}")]
    Setting(String),
    /// One value does not suit a prep step.
    #[error("sample {sample}, gene {gene}: {cause}")]
    Value {
        /// The sample's id.
        sample: String,
        /// The gene's id.
        gene: String,
        /// What is wrong with the value.
        cause: genebag_prep::Error,
    },
    /// Preprocessing failed. [`Error::with_ids`] names the place.
    #[error(transparent)]
    Prep(#[from] genebag_prep::Error),
    /// A step could not learn from these samples.
    #[error("{0}")]
    Fit(String),
    /// A new cohort lacks genes that the model needs.
    #[error("{0}")]
    MissingGenes(String),
    /// The text is not a whole model.
    #[error("the model file is damaged, or is not a genebag model: {0}")]
    Damaged(String),
    /// The model was saved in a later format.
    #[error("the model has format version {0}, from a newer genebag; upgrade genebag to open it")]
    Newer(u32),
    /// The model's format is known, but a part of it is not.
    #[error(
        "the model was written by a newer genebag: this one does not know `{part}` in format \
         version {version}; upgrade genebag to open it"
    )]
    UnknownPart {
        /// The format's version.
        version: u32,
        /// The name of the field or the variant.
        part: String,
    },
    /// A cohort's parts do not fit together.
    #[error("{0}")]
    Cohort(String),
    /// The work would take more memory than is free, so it was not started.
    #[error("{0}")]
    Memory(String),
    /// The work was cancelled.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Error {
    /// Replaces the indices of a sample and a gene by their ids.
    #[must_use]
    pub fn with_ids(self, sample_ids: &[String], gene_ids: &[String]) -> Self {
        let Self::Prep(cause) = self else { return self };
        match cause
            .place()
            .and_then(|(sample, gene)| sample_ids.get(sample).zip(gene_ids.get(gene)))
        {
            Some((sample, gene)) => {
                Self::Value { sample: sample.clone(), gene: gene.clone(), cause }
            }
            None => Self::Prep(cause),
        }
    }

    /// Each numerical crate reports a stop in its own error, and callers should meet one.
    pub(crate) fn unless_stopped(self, stop: &Stop) -> Self {
        stop.check().map_or_else(Self::Stopped, |()| self)
    }

    pub(crate) fn setting(cause: impl ToString) -> Self {
        Self::Setting(cause.to_string())
    }
}

impl From<genebag_cohort::Error> for Error {
    fn from(cause: genebag_cohort::Error) -> Self {
        Self::Cohort(cause.to_string())
    }
}

impl From<Shortage> for Error {
    fn from(cause: Shortage) -> Self {
        Self::Memory(cause.to_string())
    }
}

macro_rules! fit_errors {
    ($($source:ident),*) => {$(
        impl From<$source::Error> for Error {
            fn from(cause: $source::Error) -> Self {
                Self::Fit(cause.to_string())
            }
        }
    )*};
}

fit_errors!(genebag_bagging, genebag_core, genebag_cv, genebag_lda, genebag_linalg);
fit_errors!(genebag_enet, genebag_pam);
fit_errors!(genebag_metrics, genebag_mica, genebag_reduce, genebag_select, genebag_svm);
fit_errors!(genebag_tsp);
