//! A model that weighs clinical columns beside its expression score.

use std::collections::BTreeSet;

use genebag_cohort::{Column, cell_number, fold};
use genebag_core::{Error as Shape, Note, counted, quoted, some_quoted};

use super::fitted::Model;
use crate::clinical::{CovariateTerms, check_numbers, unseen_warning};
use crate::{Error, Predictions};

impl Model {
    /// The clinical columns that it needs beside the genes. `predict_cohort` in genebag-study takes
    /// them.
    pub fn covariates(&self) -> Vec<&str> {
        self.clinical.iter().flat_map(|it| &it.covariates).map(|it| &*it.column).collect()
    }

    /// Completes the predictions from the genes by a column for each of [`Self::covariates`].
    ///
    /// # Errors
    /// If a column that held numbers in training has other text.
    #[doc(hidden)]
    pub fn add_covariates(
        &self,
        from_genes: Predictions,
        columns: &[&Column],
        notes: &mut Vec<Note>,
    ) -> Result<Predictions, Error> {
        let Some(regression) = &self.clinical else { return Ok(from_genes) };
        Shape::check_size("covariates", regression.covariates.len(), columns.len())?;
        // The covariates settle what the genes leave tied.
        notes.retain(|note| note.kind() != "tied-scores");
        let mut cells = Vec::new();
        for (covariate, column) in regression.covariates.iter().zip(columns) {
            Shape::check_size("cells", from_genes.calls().len(), column.values().len())?;
            cells.push(as_in_training(covariate, column, notes)?);
            notes.extend(missing_note(column));
        }
        let mut predictions = regression.predict(&cells, &from_genes.leads())?;

        // The members see only the genes, and the covariates may overrule them.
        let bags = (self.classifier.member_counts()[0] - 1) as f64;
        let mut agreements = from_genes.agreements().unwrap_or_default().to_vec();
        for (sample, share) in agreements.iter_mut().enumerate() {
            if bags > 0.0 && predictions.calls()[sample] != from_genes.calls()[sample] {
                *share = (bags - (*share * bags).round()) / bags;
            }
        }
        predictions.set_agreements(agreements);
        Ok(predictions)
    }
}

/// The cells, with each category as training spelt it.
fn as_in_training<'a>(
    covariate: &'a CovariateTerms,
    column: &'a Column,
    notes: &mut Vec<Note>,
) -> Result<Vec<Option<&'a str>>, Error> {
    let cells = column.values().iter().map(Option::as_deref);
    if covariate.is_numeric() {
        check_numbers(column).map_err(Error::Setting)?;
        notes.extend(other_unit_warning(covariate, column));
        return Ok(cells.collect());
    }
    let known: Vec<(String, &str)> = covariate.categories().map(|it| (fold(it), it)).collect();
    let (mut spelt, mut unseen) = (Vec::new(), BTreeSet::new());
    for cell in cells {
        let key = cell.map(fold);
        let category = known.iter().find(|known| Some(&known.0) == key.as_ref()).map(|it| it.1);
        unseen.extend(cell.filter(|_| category.is_none()));
        spelt.push(category);
    }
    let cure = format!("it knows {}", some_quoted(covariate.categories()));
    notes.extend(unseen_warning(column, unseen, "the model", &cure));
    Ok(spelt)
}

/// Millimetres for centimetres would decide every call, and show nowhere else.
fn other_unit_warning(covariate: &CovariateTerms, column: &Column) -> Option<Note> {
    const FAR: f64 = 5.0;
    let term = covariate.terms.first()?;
    let numbers: Vec<f64> =
        column.values().iter().flatten().filter_map(|it| cell_number(it)).collect();
    let far = numbers.iter().filter(|&x| (x - term.mean).abs() > FAR * term.sd).count();
    (2 * far > numbers.len()).then(|| {
        let text = format!(
            "in {far} of {}, covariate {} lies over {FAR} standard deviations from its training \
             mean of {:.3}; check that it has the same unit and coding",
            counted(numbers.len(), "sample"),
            quoted(column.name()),
            term.mean
        );
        Note::warning(text).with_kind("shifted-covariate")
    })
}

fn missing_note(column: &Column) -> Option<Note> {
    let total = column.values().len();
    let missing = column.values().iter().filter(|cell| cell.is_none()).count();
    (missing > 0).then(|| {
        let text = format!(
            "covariate {} is missing in {missing} of {}, and takes its training mean there",
            quoted(column.name()),
            counted(total, "sample")
        );
        let note = if 2 * missing > total { Note::warning(text) } else { Note::info(text) };
        note.with_kind("missing-covariate")
    })
}
