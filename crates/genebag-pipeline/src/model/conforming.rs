//! Does to a new cohort what was done to the training data ahead of the prep.

use std::borrow::Cow;
use std::collections::BTreeSet;

use genebag_cohort::gene_ids::find_genes;
use genebag_cohort::{Provenance, scale_of, take_logs, with_genes};
use genebag_core::{Dataset, Note};

use super::fitted::Model;
use super::gene_names::{Conformed, check_room_for_copy};
use crate::Error;

impl Model {
    /// How the training data's genes were named, and what they were joined from.
    #[doc(hidden)]
    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    /// The cohort with the model's kind of gene id and, for a model of joined cohorts, on the log
    /// scale. With `fill`, a few of the model's genes are enough.
    pub(super) fn conform<'a>(
        &self,
        data: &'a Dataset,
        fill: bool,
    ) -> Result<Conformed<'a>, Error> {
        let (data, mut notes) = self.name_genes(data, fill)?;
        // An adapted model has its cohort's log among its own steps.
        if !self.provenance.own_logs || self.adapted.is_some() {
            return Ok((data, notes));
        }
        let scale = scale_of(&data);
        if !scale.needs_log() {
            return Ok((data, notes));
        }
        check_room_for_copy(&data)?;
        let mut data = data.into_owned();
        // In training, a sample's depth was its total over the shared genes.
        let own: BTreeSet<usize> =
            find_genes(&self.gene_ids, data.gene_ids()).into_iter().flatten().collect();
        if scale.is_of_reads() && !own.is_empty() {
            notes.extend(self.depth_warning(own.len()));
            data = with_genes(data, &Vec::from_iter(own))?;
        }
        let samples = data.sample_ids().len();
        let (data, note) = take_logs(data, 0..samples, scale).map_err(Error::Cohort)?;
        notes.extend(note);
        Ok((Cow::Owned(data), notes))
    }

    fn depth_warning(&self, present: usize) -> Option<Note> {
        let all = self.gene_ids.len();
        (10 * present < 9 * all).then(|| {
            let text = format!(
                "counts per million are taken over {present} genes here, and were over all {all} \
                 of the model's in training, so the values are too high; give all those genes, or \
                 adapt the model to this cohort"
            );
            Note::warning(text).with_kind("depth-of-fewer-genes")
        })
    }
}
