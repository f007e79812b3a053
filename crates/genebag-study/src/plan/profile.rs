use genebag_core::{Labels, Matrix, Note, Seed};
use genebag_cv::Split;
use genebag_io::profile_name;
use genebag_pipeline::{Method, Pipeline, choose_prep, data_hash};
use genebag_prep::Prep;

use super::{Validation, design_warnings};
use crate::{Batch, Error, ProfileSettings, Study};

/// One data set, ready to be split.
#[derive(Debug)]
pub(crate) struct Profile {
    /// With the name, the positive class, the prep steps and the scheme filled in.
    pub(crate) settings: ProfileSettings,
    pub(crate) sample_ids: Vec<String>,
    pub(crate) gene_ids: Vec<String>,
    pub(crate) class_names: Vec<String>,
    pub(crate) labels: Labels,
    pub(crate) batch: Option<Batch>,
    /// After the prep steps that learn nothing.
    pub(crate) values: Matrix,
    /// The prep steps that are left for each split.
    pub(crate) prep: Prep,
    pub(crate) pipeline: Pipeline,
    pub(crate) validation: Validation,
    pub(crate) splits: Vec<Split>,
    pub(crate) data_hash: String,
    pub(crate) notes: Vec<Note>,
}

impl Profile {
    pub(crate) fn load(settings: &ProfileSettings, study: &Study) -> Result<Self, Error> {
        let mut settings = settings.clone();
        let name = settings.name.get_or_insert_with(|| profile_name(&settings.matrix)).clone();
        let asked: Option<Validation> =
            settings.cv.as_ref().or(study.cv.as_ref()).map(|text| text.parse()).transpose()?;
        let mut source = settings.source()?;
        source.columns.extend(asked.as_ref().and_then(Validation::column).map(String::from));
        let mut cohort = source.read()?.into_cohort()?;
        let mut notes = std::mem::take(&mut cohort.notes);
        let failed = |cause| Error::Pipeline { place: source.matrix.display().to_string(), cause };

        let validation =
            asked.unwrap_or_else(|| Validation::default_for(&cohort.labels, &mut notes));
        let splits = validation.splits(&cohort, &name, Seed::new(study.seed), &mut notes)?;
        let mut methods = Vec::new();
        for settings in &study.methods {
            let (method, said) =
                Method::new(settings, cohort.dataset.gene_ids(), cohort.class_names.len())
                    .map_err(failed)?;
            methods.push(method);
            notes.extend(said.into_iter().filter(|note| !notes.contains(note)).collect::<Vec<_>>());
        }
        if study.methods.iter().any(|method| !method.gene_list.is_empty()) {
            notes.push(Note::info("a fixed list of genes gives an honest estimate only if it was chosen without these samples"));
        }
        let batch =
            settings.batch.as_ref().map(|name| cohort.annotations.column(name)).transpose()?;
        let batch = batch
            .map(|column| Batch { column: column.name().into(), values: column.values().to_vec() });
        let ((warnings, chosen), data_hash) = rayon::join(
            || {
                (
                    design_warnings(&cohort, &source),
                    choose_prep(&settings.prep, cohort.dataset.values()),
                )
            },
            || data_hash(&cohort.dataset, &cohort.labels, &cohort.class_names),
        );
        let (prep, note) = chosen.map_err(failed)?;
        notes.extend(note.into_iter().chain(warnings));

        let (sample_ids, gene_ids, mut values) = cohort.dataset.into_parts();
        let fixed = prep.apply_fixed(&mut values).map_err(genebag_pipeline::Error::from);
        let (_, rest) = fixed.map_err(|cause| failed(cause.with_ids(&sample_ids, &gene_ids)))?;
        settings.prep = prep.to_string();
        settings.cv = Some(validation.to_string());
        if let [_, positive] = &cohort.class_names[..] {
            settings.positive = Some(positive.clone());
        }
        Ok(Self {
            settings,
            sample_ids,
            gene_ids,
            class_names: cohort.class_names,
            labels: cohort.labels,
            batch,
            values,
            pipeline: Pipeline::new(rest.clone(), methods),
            prep: rest,
            validation,
            splits,
            data_hash,
            notes,
        })
    }

    pub(crate) fn name(&self) -> &str {
        self.settings.name.as_deref().unwrap_or_default()
    }

    pub(crate) fn methods(&self) -> &[Method] {
        self.pipeline.methods()
    }
}
