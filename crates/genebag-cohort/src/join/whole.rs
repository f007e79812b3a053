//! Joining cohorts that are in memory.

use std::collections::HashSet;

use genebag_core::quoted;

use super::classes::check_classes_agree;
use super::joined::{FILE_COLUMN, Joined, check_no_shared_sample};
use super::part::Part;
use crate::annotations::Annotations;
use crate::cohort::{Cohort, check_data};
use crate::error::Error;
use crate::provenance::Provenance;
use crate::roles::Roles;
use crate::spelling::fold;

impl Cohort {
    /// Joins cohorts on the genes that all of them have, as the command joins several matrices.
    ///
    /// Each is taken to the log scale by its own `auto` steps, so later prep steps should take no
    /// logarithm. The column `file` names each sample's cohort, and is the batch unless `roles`
    /// names another. A model of the result takes a new cohort to the log scale in the same way.
    ///
    /// ```
    /// use genebag_cohort::{Annotations, Cohort, Part, Roles};
    /// use genebag_core::{Dataset, Matrix};
    ///
    /// let part = |name: &str, genes: [&str; 2], rows: [[f64; 2]; 2]| {
    ///     let samples = vec![format!("{name}-1"), format!("{name}-2")];
    ///     let genes = genes.map(String::from).to_vec();
    ///     let data = Dataset::new(samples, genes, Matrix::from_rows(&rows).unwrap()).unwrap();
    ///     Part::new(name, data, Annotations::from_columns([("label", ["a", "b"])]).unwrap())
    /// };
    /// let logged = part("oslo", ["MYC", "TP53"], [[7.5, 9.0], [8.5, 9.5]]);
    /// let raw = part("rome", ["ESR1", "MYC"], [[300.0, 256.0], [900.0, 512.0]]);
    /// let cohort = Cohort::join([logged, raw], &Roles::default())?;
    ///
    /// assert_eq!(cohort.dataset.gene_ids(), ["MYC"]);
    /// assert_eq!(cohort.dataset.values().as_slice(), [7.5, 8.5, 8.0, 9.0]);
    /// # Ok::<(), genebag_cohort::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Cohort::new`], and if the cohorts share no gene, share a name or a sample id, or
    /// name their classes differently.
    pub fn join(parts: impl IntoIterator<Item = Part>, roles: &Roles) -> Result<Self, Error> {
        let mut roles = roles.clone();
        roles.batch.get_or_insert_with(|| FILE_COLUMN.into());
        let joined = join(parts.into_iter().collect(), &roles).map_err(Error::Setting)?;
        let mut cohort = Self::new(joined.dataset, joined.annotations, &roles)?;
        cohort.notes.splice(..0, joined.notes);
        cohort.provenance = Provenance { pooling: cohort.provenance.pooling, ..joined.provenance };
        cohort.gene_symbols = joined.gene_symbols;
        Ok(cohort)
    }
}

fn join(mut parts: Vec<Part>, roles: &Roles) -> Result<Joined, String> {
    let mut names = HashSet::new();
    for part in &mut parts {
        if part.name.is_empty() || !names.insert(fold(&part.name)) {
            return Err(format!("each cohort needs a name of its own, not {}", quoted(&part.name)));
        }
        part.annotations = with_file_column(part);
        check_data(&part.dataset, &part.annotations, roles)
            .map_err(|problem| format!("in {}, {problem}", quoted(&part.name)))?;
    }
    check_no_shared_sample(parts.iter().map(|part| (&*part.name, part.dataset.sample_ids())))?;
    let joined = Joined::new(parts)?.take_logs()?;
    if joined.annotations.require(roles.label_column()).is_ok() {
        check_classes_agree(&joined.annotations, roles.label_column(), &roles.merge_classes)?;
    }
    Ok(joined)
}

fn with_file_column(part: &Part) -> Annotations {
    let names = vec![part.name.clone(); part.dataset.sample_ids().len()];
    let mut columns = vec![(FILE_COLUMN.to_owned(), names)];
    for column in part.annotations.columns() {
        let cells = column.values().iter().map(|value| value.clone().unwrap_or_default());
        columns.push((column.name().into(), cells.collect()));
    }
    Annotations::from_read_columns(columns)
}
