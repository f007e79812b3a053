//! Calls of a model that was trained with `--paired`.

use genebag_cohort::{Annotations, Roles, paired_groups};
use genebag_core::{Dataset, Note, quoted};

use super::fitted::Model;
use crate::{Error, Predictions};

impl Model {
    /// Each sample's group as a number, for a model that was trained with `paired`. Other models
    /// need none, and get none.
    ///
    /// The groups are in the column that `roles` names, or else in one named as in training.
    ///
    /// # Errors
    /// If there is no such column, if a sample has no group or is alone in it, or if `roles` asks
    /// for pairing and the model was trained without.
    pub fn paired_groups(
        &self,
        sample_ids: &[String],
        annotations: &Annotations,
        roles: &Roles,
    ) -> Result<Vec<usize>, Error> {
        let Some(remembered) = &self.provenance.paired_by else {
            let problem = "the model was trained without --paired, and calls each sample alone; \
                           leave --paired out, or fit again with it";
            return if roles.paired { Err(Error::setting(problem)) } else { Ok(Vec::new()) };
        };
        let name = roles.group.as_ref().unwrap_or(remembered);
        let column = annotations.column(name).ok();
        let Some(column) = column.filter(|it| it.values().len() == sample_ids.len()) else {
            return Err(Error::Setting(format!(
                "the model was trained with --paired, so it needs each sample's group, and there \
                 is no column {}; give a sheet that has it with --samples, name another column \
                 with --group, or find the groups in the ids with --group-pattern",
                quoted(name)
            )));
        };
        paired_groups(column, sample_ids)
            .map_err(|problem| Error::Setting(format!("the model needs whole groups: {problem}")))
    }

    /// As [`Self::predict`] or, with `fill`, [`Self::predict_filling`], given the
    /// [`Self::paired_groups`], which most models have none of. It leaves out any covariates.
    ///
    /// # Errors
    /// Also if the groups are not one for each sample.
    #[doc(hidden)]
    pub fn predict_in_groups(
        &self,
        data: &Dataset,
        groups: &[usize],
        fill: bool,
    ) -> Result<(Predictions, Vec<Note>), Error> {
        let (predictions, mut notes) = self.predict_aligned(data, fill, &[], groups)?;
        // What a whole cohort shares goes with the groups' means.
        if !groups.is_empty() && notes.iter().any(|note| note.kind() == "shifted-cohort") {
            notes.retain(|note| !matches!(note.kind(), "shifted-cohort" | "outlying-samples"));
        }
        Ok((predictions, notes))
    }
}
