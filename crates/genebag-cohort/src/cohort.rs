use std::collections::BTreeMap;

use genebag_core::{Dataset, Labels, Note, quoted};

use crate::annotations::Annotations;
use crate::design::{self, LeftOut, Pooling};
use crate::error::Error;
use crate::gene_map::GeneMap;
use crate::provenance::Provenance;
use crate::restricting::keep_genes;
use crate::roles::{DEFAULT_LABEL, Roles};
use crate::spelling::fold;
use crate::{classes, ids, order, screen, values};

/// Labelled samples to learn from, in the byte order of their ids.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cohort {
    /// The values, samples by genes, with NaN for a missing one.
    pub dataset: Dataset,
    /// The symbols of the genes that have one beside their id, by id. Tables and figures show
    /// them, and they change no result.
    pub gene_symbols: BTreeMap<String, String>,
    /// Each sample's class and group.
    pub labels: Labels,
    /// Ordered by their lower-cased names, except that the second of two is the positive one.
    pub class_names: Vec<String>,
    /// The annotations of these samples.
    pub annotations: Annotations,
    /// All notes, including those from reading.
    pub notes: Vec<Note>,
    /// As they were given, except that `label` always names the column that was used.
    pub roles: Roles,
    /// What was done to the data, which a model repeats on new samples.
    #[doc(hidden)]
    pub provenance: Provenance,
    /// The samples that were given and are not here.
    #[doc(hidden)]
    pub left_out: Vec<LeftOut>,
}

impl Cohort {
    /// Checks the data, leaves out the samples that have no label, sorts the others by id, and
    /// numbers their classes. The values are not copied.
    ///
    /// The `annotations` are in the order of the rows of `dataset`. Ids stay as they are given,
    /// except that a gene without one is named by its position.
    ///
    /// # Errors
    /// - If there are no samples or no genes, or too many, or if a value is infinite.
    /// - If a sample id is empty or repeated.
    /// - If the annotations are not one for each sample, or lack a column that `roles` names.
    /// - If there are fewer than two classes, if no sample has the positive class or one that is
    ///   to be merged, if a labelled sample has no group, or if a paired one is alone in its group.
    pub fn new(dataset: Dataset, annotations: Annotations, roles: &Roles) -> Result<Self, Error> {
        let mut notes = Vec::new();
        let dataset = with_every_gene_named(dataset, &mut notes).map_err(Error::Setting)?;
        let mut used = roles.named_columns();
        used.push(roles.label_column());
        annotations.check_unambiguous(&used).map_err(Error::Setting)?;
        check_data(&dataset, &annotations, roles).map_err(Error::Setting)?;

        notes.extend(annotations.spelling_notes(&used));
        screen::screen_dataset(&dataset, &mut notes);
        Self::from_screened(dataset, annotations, roles.clone(), notes).map_err(Error::Setting)
    }

    /// Short for [`Cohort::new`] with one column, `label`, that holds each sample's class.
    ///
    /// ```
    /// use genebag_cohort::Cohort;
    /// use genebag_core::{Dataset, Matrix};
    ///
    /// let values = Matrix::from_rows(&[[2.5], [0.5]])?;
    /// let dataset = Dataset::new(vec!["B".into(), "A".into()], vec!["MYC".into()], values)?;
    /// let cohort = Cohort::from_labels(dataset, &["tumor", "normal"])?;
    ///
    /// assert_eq!(cohort.dataset.values().as_slice(), [0.5, 2.5]);
    /// assert_eq!(cohort.labels.classes(), [0, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Cohort::new`].
    pub fn from_labels(dataset: Dataset, labels: &[impl AsRef<str>]) -> Result<Self, Error> {
        let annotations = Annotations::from_columns([(DEFAULT_LABEL, labels)])?;
        Self::new(dataset, annotations, &Roles::default())
    }

    /// Names the genes by a map, as [`GeneMap::rename`] does. A model of this cohort keeps the map.
    ///
    /// # Errors
    /// If the map gives none of the ids a gene.
    pub fn rename_genes(mut self, map: &GeneMap) -> Result<Self, Error> {
        let renamed = map.apply(&self.dataset)?;
        self.notes.push(renamed.note());
        self.provenance.namings.push(renamed.naming);
        Ok(Self { dataset: renamed.dataset, ..self })
    }

    /// Drops all genes but these. Ids match in any letter case, version, or as R rewrites them.
    ///
    /// # Errors
    /// If the cohort has none of them.
    pub fn keep_genes(mut self, ids: &[String]) -> Result<Self, Error> {
        let (dataset, note) = keep_genes(self.dataset, ids, "the list").map_err(Error::Setting)?;
        self.notes.push(note);
        Ok(Self { dataset, ..self })
    }

    /// The second half of [`Cohort::new`], for data that were checked and screened as they were
    /// read. The error is a bare text, so that the reader can name its file.
    #[doc(hidden)]
    pub fn from_screened(
        dataset: Dataset,
        annotations: Annotations,
        mut roles: Roles,
        mut notes: Vec<Note>,
    ) -> Result<Self, String> {
        let Ok(label) = annotations.require(roles.label_column()) else {
            return Err(classes::no_label(&annotations));
        };
        roles.label = Some(label.name().to_owned());
        let pooling = Pooling::new(label, &roles.merge_classes, roles.positive.as_deref())?;
        let label = &pooling.apply(label);
        notes.extend(pooling.notes());
        let class_names = classes::class_names(label, roles.positive.as_deref())?;

        let ids = dataset.sample_ids();
        let (labelled, unlabelled) = order::labelled_and_unlabelled(label, ids);
        notes.extend(screen::unlabelled_samples(label, &unlabelled, ids));
        let reason = format!("no value for {}, the class", label.name());
        let left_out = Vec::from_iter(LeftOut::some(unlabelled.len(), reason));
        let mut labels = classes::number_classes(label, &class_names, &labelled)?;
        if let Some(name) = &roles.group {
            let groups = classes::group_names(annotations.require(name)?, &labelled, ids)?;
            labels = labels.with_groups(&groups).map_err(|error| error.to_string())?;
        }

        let dataset =
            order::reordered(dataset, &labelled, &unlabelled).map_err(|error| error.to_string())?;
        let annotations = annotations.pick(&labelled);
        notes.extend(screen::coded_classes(&dataset, &labels));
        design::check_paired(&annotations, &roles, dataset.sample_ids())?;
        notes.extend(design::design_note(&labels, &roles));
        let provenance = Provenance { pooling, ..Provenance::default() };
        Ok(Self {
            dataset,
            gene_symbols: BTreeMap::new(),
            labels,
            class_names,
            annotations,
            notes,
            roles,
            provenance,
            left_out,
        })
    }
}

fn with_every_gene_named(dataset: Dataset, notes: &mut Vec<Note>) -> Result<Dataset, String> {
    let (sample_ids, mut gene_ids, values) = dataset.into_parts();
    ids::name_genes_by_position(&mut gene_ids, notes);
    Dataset::new(sample_ids, gene_ids, values).map_err(|error| error.to_string())
}

/// Refuses what a reader of files refuses.
#[doc(hidden)]
pub fn check_data(
    dataset: &Dataset,
    annotations: &Annotations,
    roles: &Roles,
) -> Result<(), String> {
    values::check_size(dataset)?;
    values::check_finite(dataset)?;
    ids::check_sample_ids(dataset.sample_ids())?;
    annotations.check_length(dataset.sample_ids().len())?;
    for name in roles.named_columns() {
        annotations.require(name)?;
    }
    let is_label = |name: &&String| fold(name) == fold(roles.label_column());
    match roles.covariates.iter().find(is_label) {
        Some(name) => {
            Err(format!("{} holds the classes, so it cannot be a covariate", quoted(name)))
        }
        None => Ok(()),
    }
}
