use std::fmt;
use std::str::FromStr;

use genebag_core::{Matrix, RowSummary, Samples, Stop};
use rayon::prelude::*;

use crate::step::Step;
use crate::{Error, FittedPrep, FittedStep, Prepared, floor, per_gene, per_sample};

/// A list of steps, not yet fitted. Parse it from text such as `log10,sample-z,gene-z` or `none`.
///
/// | step | effect |
/// | --- | --- |
/// | `clip=LOW:HIGH` | Limits values to the range |
/// | `floor` | Raises values to the training minimum or, if that is not positive, to the lower quartile of the positive training values |
/// | `vary=FOLD:SPAN` | Keeps genes whose training max/min exceeds FOLD and max − min exceeds SPAN |
/// | `log2`, `log10` | Logarithms |
/// | `log-cpm` | log2 of counts per million plus 1 |
/// | `negate` | Reverses the sign, so that qPCR cycles read as abundance |
/// | `reference=A:B` | Subtracts each sample's mean of these genes. It needs [`Self::with_gene_ids`] |
/// | `quantile` | Gives each sample the training samples' mean distribution |
/// | `rank` | Ranks within a sample, over the number of values plus 1 |
/// | `sample-z`, `gene-z` | Mean 0 and standard deviation 1 in each sample, or in each gene's training values |
///
/// A missing value is passed over until `gene-z` or the end, where it takes the gene's training mean.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prep {
    pub(crate) steps: Vec<Step>,
}

impl Prep {
    pub(crate) fn new(steps: Vec<Step>) -> Self {
        Self { steps }
    }

    /// Tells `reference` where its genes are. An id stands for every gene that has it.
    ///
    /// ```
    /// use genebag_core::{Matrix, Samples};
    /// use genebag_prep::Prep;
    ///
    /// let ids = ["ESR1", "ACTB", "GAPDH"].map(String::from);
    /// let prep = "reference=ACTB:GAPDH".parse::<Prep>()?.with_gene_ids(&ids)?;
    /// let values = Matrix::from_rows(&[[9.0, 11.0, 13.0]])?;
    ///
    /// assert_eq!(prep.fit(&values)?.1.to_matrix().as_slice(), [-3.0, -1.0, 1.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a reference gene is not among the ids.
    pub fn with_gene_ids(self, gene_ids: &[String]) -> Result<Self, Error> {
        let place = |wanted: &String| gene_ids.iter().position(|id| id == wanted);
        self.with_genes_found_by(gene_ids, |wanted| wanted.iter().map(place).collect())
    }

    /// As [`Self::with_gene_ids`], where `find` gives the place of each id that a step names.
    ///
    /// # Errors
    /// If it finds no place for one.
    #[doc(hidden)]
    pub fn with_genes_found_by(
        mut self,
        gene_ids: &[String],
        find: impl Fn(&[String]) -> Vec<Option<usize>>,
    ) -> Result<Self, Error> {
        for step in &mut self.steps {
            if let Step::Reference(references) = step {
                references.bind(gene_ids, &find)?;
            }
        }
        Ok(self)
    }

    /// The genes that `reference` was bound to.
    #[doc(hidden)]
    pub fn reference_genes(&self) -> Vec<usize> {
        self.steps.iter().filter_map(Step::references).flat_map(|it| it.columns.clone()).collect()
    }

    /// Each step's name without its arguments, such as `log-cpm` or `vary`.
    #[doc(hidden)]
    pub fn step_names(&self) -> impl Iterator<Item = &'static str> {
        self.steps.iter().map(|step| step.name())
    }

    /// What each step does, as the end of the sentence "The values were".
    #[doc(hidden)]
    pub fn steps_in_words(&self) -> Vec<String> {
        self.steps.iter().map(|step| step.in_words()).collect()
    }

    /// Learns the steps from `train`, and returns them with the prepared training samples.
    ///
    /// # Errors
    /// If `train` is empty or its values do not suit a step.
    pub fn fit<'a>(&self, train: &'a dyn Samples) -> Result<(FittedPrep, Prepared<'a>), Error> {
        self.fit_until(train, &Stop::new())
    }

    /// As [`Self::fit`].
    ///
    /// # Errors
    /// Also if `stop` is requested.
    #[doc(hidden)]
    pub fn fit_until<'a>(
        &self,
        train: &'a dyn Samples,
        stop: &Stop,
    ) -> Result<(FittedPrep, Prepared<'a>), Error> {
        self.fit_in_groups(train, &[], stop)
    }

    /// As [`Self::fit_until`]. If `groups` has each sample's group, each group's mean is subtracted
    /// ahead of the first `gene-z`, or else after the last step.
    ///
    /// # Errors
    /// Also if there are groups, and not one for each sample.
    #[doc(hidden)]
    pub fn fit_in_groups<'a>(
        &self,
        train: &'a dyn Samples,
        mut groups: &[usize],
        stop: &Stop,
    ) -> Result<(FittedPrep, Prepared<'a>), Error> {
        if train.sample_count() == 0 || train.gene_count() == 0 {
            return Err(Error::Empty);
        }
        let mut prepared = Prepared::new(train);
        let mut fitted = Vec::new();
        for (at, step) in self.steps.iter().enumerate() {
            stop.check()?;
            if *step == Step::GeneZ {
                prepared = prepared.centred(std::mem::take(&mut groups))?;
            }
            let step = step.fit(&prepared, &self.steps[at + 1..], stop)?;
            prepared = prepared.then(&step, stop)?;
            fitted.push(step);
        }
        if !self.steps.contains(&Step::GeneZ) {
            prepared = prepared.centred(groups)?;
            let step = per_gene::imputation(&prepared)?;
            prepared = prepared.then(&step, stop)?;
            fitted.push(step);
        }
        Ok((FittedPrep::new(train.gene_count(), fitted)?, prepared))
    }

    /// Applies, in place, the leading steps that learn nothing, and returns them with the rest.
    ///
    /// These treat each sample alone, so they can run once for all splits and leak nothing.
    /// Fitting the rest on the changed values equals fitting the whole list on the original ones.
    ///
    /// # Errors
    /// If a value does not suit a step. `values` is then partly changed.
    pub fn apply_fixed(&self, values: &mut Matrix) -> Result<(FittedPrep, Self), Error> {
        let mut fixed: Vec<FittedStep> = self.steps.iter().map_while(|step| step.fixed()).collect();
        let mut rest = self.steps[fixed.len()..].to_vec();
        // A log keeps the order of values, so it can go ahead of `floor`, which is the cheap one.
        if let [Step::Floor, log @ (Step::Log2 | Step::Log10), ..] = &rest[..] {
            fixed.push(FittedStep::Clip { low: f64::MIN_POSITIVE, high: f64::MAX });
            fixed.extend(log.fixed());
            let base = if *log == Step::Log2 { 2.0 } else { 10.0 };
            rest.splice(..2, [Step::FloorOfLogs { base }]);
        }
        let genes = values.columns();
        let rows = values.as_mut_slice().par_chunks_mut(genes.max(1)).enumerate();
        let failure = rows.find_map_first(|(sample, row)| {
            fixed.iter().try_for_each(|step| per_sample::apply(step, sample, row)).err()
        });
        failure.map_or_else(|| Ok((FittedPrep::new(genes, fixed)?, Self::new(rest))), Err)
    }

    /// For each sample, what a leading `floor` would measure of it in every training set, and a
    /// `sample-z` after it wherever the floor raises none of its values. Empty for other steps.
    #[doc(hidden)]
    pub fn summaries(&self, values: &Matrix) -> Vec<RowSummary> {
        match self.steps.first() {
            Some(Step::Floor) => floor::summaries(values, None),
            Some(&Step::FloorOfLogs { base }) => floor::summaries(values, Some(base)),
            _ => Vec::new(),
        }
    }
}

impl FromStr for Prep {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.trim().eq_ignore_ascii_case("none") {
            return Ok(Self::default());
        }
        let mut steps = Vec::new();
        for word in text.split(',').map(str::trim) {
            steps.push(word.parse().map_err(|error| match steps.last() {
                Some(Step::Reference(references)) if !word.contains('=') => Error::Syntax(format!(
                    "{error}. If it is a gene, put a colon before it: {references}:{word}"
                )),
                _ => error,
            })?);
        }
        Ok(Self::new(steps))
    }
}

impl fmt::Display for Prep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> = self.steps.iter().map(Step::to_string).collect();
        f.write_str(&if names.is_empty() { "none".into() } else { names.join(",") })
    }
}
