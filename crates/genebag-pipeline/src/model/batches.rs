//! The batches of a model that was trained with `--adjust-batch`.
//!
//! The model's prep standardises all training samples as one, in its first `gene-z`. A sample of a
//! known batch takes that batch's means and deviations in their place.

use genebag_core::{Error as Shape, Matrix, Note, SampleSubset, Samples, quoted};
use genebag_prep::FittedPrep;

use super::alignment::Alignment;
use super::shift::ShiftCheck;
use crate::Error;
use crate::batches::Scaling;
use crate::folds::{TrainingBatch, around_gene_z};

/// The median size of a standard normal value, which is what a batch's scaling makes of its samples.
const TYPICAL_DISTANCE: f64 = 0.6745;

#[derive(Clone, Debug)]
pub(super) struct KnownBatches {
    /// The name of the column that held them.
    pub(super) column: String,
    pub(super) batches: Vec<TrainingBatch>,
}

/// The samples of a new cohort that are in one known batch.
pub(super) struct BatchSamples<'a> {
    batch: &'a TrainingBatch,
    rows: Vec<usize>,
}

impl KnownBatches {
    /// `of_samples` has each sample's place among the batches.
    pub(super) fn divide(&self, of_samples: &[usize]) -> Result<Vec<BatchSamples<'_>>, Error> {
        Shape::check_indices("batch", of_samples, self.batches.len())?;
        let empty = |batch| BatchSamples { batch, rows: Vec::new() };
        let mut parts: Vec<BatchSamples<'_>> = self.batches.iter().map(empty).collect();
        for (row, &batch) in of_samples.iter().enumerate() {
            parts[batch].rows.push(row);
        }
        parts.retain(|part| !part.rows.is_empty());
        Ok(parts)
    }

    /// Whether stored batches fit the stored prep.
    pub(super) fn check(&self, prep: &FittedPrep, gene_count: usize) -> Result<(), Error> {
        let (earlier, gene_z, _) = around_gene_z(prep.steps());
        if gene_z.is_none() || self.batches.is_empty() {
            return Err(Error::Fit("its batches do not fit its prep steps".into()));
        }
        for batch in &self.batches {
            FittedPrep::new(gene_count, [earlier.clone(), vec![batch.scaling.step()]].concat())?;
        }
        Ok(())
    }
}

/// All samples' prepared values of the `selected` genes.
pub(super) fn prepare_in_batches(
    batches: &[BatchSamples<'_>],
    prep: &FittedPrep,
    aligned: &Alignment<'_>,
    selected: &[usize],
) -> Result<Matrix, Error> {
    let mut features = Matrix::zeros(aligned.sample_count(), selected.len());
    for batch in batches {
        batch.prepare(prep, aligned, selected, &mut features)?;
    }
    Ok(features)
}

impl BatchSamples<'_> {
    /// Compares the samples with their own batch, from which the other batches may lie far. A few
    /// genes that mark the classes may lie further out by the `allowance`, in deviations.
    pub(super) fn warnings(
        &self,
        prep: &FittedPrep,
        aligned: &Alignment<'_>,
        sample_ids: &[String],
        allowance: f64,
    ) -> Result<Vec<Note>, Error> {
        let (mut steps, ..) = around_gene_z(prep.steps());
        steps.push(self.batch.scaling.step());
        let prep = FittedPrep::new(aligned.gene_count(), steps)?;
        let check = ShiftCheck { prep, distance: TYPICAL_DISTANCE + allowance / 2.0, spread: 0.0 };
        let ids: Vec<String> = self.rows.iter().map(|&row| sample_ids[row].clone()).collect();
        // Scoring meets the same errors, and names their samples.
        let warnings = check.warnings(&SampleSubset::new(aligned, &self.rows)?, &ids);
        let in_batch = |note: &Note| {
            let text = format!("in batch {}, {}", quoted(&self.batch.name), note.text());
            Note::warning(text).with_kind(note.kind())
        };
        Ok(warnings.unwrap_or_default().iter().map(in_batch).collect())
    }

    /// Writes the samples' prepared values of the `selected` genes to their rows of `features`.
    fn prepare(
        &self,
        prep: &FittedPrep,
        aligned: &Alignment<'_>,
        selected: &[usize],
        features: &mut Matrix,
    ) -> Result<(), Error> {
        let (earlier, _, later) = around_gene_z(prep.steps());
        let genes = FittedPrep::new(aligned.gene_count(), earlier.clone())?.genes();
        // An absent gene may have been filled with its mean over all batches, and takes this one's.
        let Scaling { means, factors } = self.batch.scaling.clone();
        let present = |(&gene, &factor)| if aligned.has(gene) { factor } else { 0.0 };
        let scaling =
            Scaling { means, factors: genes.iter().zip(&*factors).map(present).collect() };

        let steps = [earlier, vec![scaling.step()], later].concat();
        let samples = SampleSubset::new(aligned, &self.rows)?;
        let prepared = FittedPrep::new(aligned.gene_count(), steps)?
            .apply(&samples)
            .map_err(|error| error.among_samples(&self.rows))?;
        for (sample, &row) in self.rows.iter().enumerate() {
            prepared.gather(sample, selected, features.row_mut(row));
        }
        Ok(())
    }
}
