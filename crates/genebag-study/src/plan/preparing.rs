//! From a profile's settings and its cohort to the [`Profile`] that is split.

use genebag_audit::{Analysis, add_findings, audit};
use genebag_cohort::Cohort;
use genebag_core::{Note, Seed, quoted};
use genebag_cv::Split;
use genebag_pipeline::{
    Covariates, Method, Pipeline, data_hash, hash_with_batches, new_batch_notes, prep_for,
    steps_in_use, unpaired_method_note,
};
use genebag_prep::Prep;

use super::coverage::Coverage;
use super::{LearningCurve, Profile, Validation, subgroup_columns};
use crate::decisions::{prevalence_note, target_warnings};
use crate::{Batch, Error, Participants, ProfileSettings, Study};

impl Profile {
    pub(super) fn read(mut settings: ProfileSettings, study: &Study) -> Result<Self, Error> {
        settings.name = settings.name.take().or(Some(settings.default_name()));
        let scheme = asked_scheme(&settings, study)?;
        let mut source = settings.source()?;
        source.held = study.origin.held.clone();
        source.columns.extend(scheme.as_ref().and_then(Validation::column).map(String::from));
        let cohort = source.read()?.into_cohort()?;
        Self::new(cohort, settings, scheme, study, &source.matrices_in_words())
    }

    pub(super) fn in_memory(
        mut cohort: Cohort,
        mut settings: ProfileSettings,
        study: &Study,
    ) -> Result<Self, Error> {
        let name = settings.name.clone().unwrap_or_default();
        let matrix = settings.matrices().any(|it| !it.as_os_str().is_empty()).then_some("matrix");
        if let Some(field) = matrix.or(settings.options().first().map(|(name, _)| *name)) {
            return Err(Error::Setting(format!(
                "{name}: `{field}` is for reading a file, and this cohort is in memory; leave it \
                 out, and name columns in the cohort's roles"
            )));
        }
        let scheme = asked_scheme(&settings, study)?;
        cohort.roles.columns.extend(scheme.as_ref().and_then(Validation::column).map(String::from));
        cohort.check()?;
        settings.label.clone_from(&cohort.roles.label);
        settings.group.clone_from(&cohort.roles.group);
        settings.batch.clone_from(&cohort.roles.batch);
        settings.set(cohort.roles.by.iter().map(|column| ("by", column)))?;
        settings.keep_covariates(&cohort.roles.covariates)?;
        settings.set(cohort.roles.merge_classes.iter().map(|pool| ("merge_classes", pool)))?;
        settings.set(cohort.roles.paired.then_some(("paired", "true")))?;
        Self::new(cohort, settings, scheme, study, &name)
    }

    /// `place` says in an error where the data are from.
    fn new(
        mut cohort: Cohort,
        mut settings: ProfileSettings,
        scheme: Option<Validation>,
        study: &Study,
        place: &str,
    ) -> Result<Self, Error> {
        let failed = |cause| Error::Pipeline { place: place.into(), cause };
        let name = settings.name.as_deref().unwrap_or_default();
        let mut notes = std::mem::take(&mut cohort.notes);
        let validation =
            scheme.unwrap_or_else(|| Validation::default_for(&cohort.labels, &mut notes));
        let splits = validation.splits(&cohort, name, Seed::new(study.seed), &mut notes)?;
        let methods = methods(study, &cohort, &mut notes).map_err(failed)?;
        let participants = participants(&cohort, &validation, &splits, &mut notes)?;
        notes.extend(unpaired_method_note(&methods).filter(|_| cohort.roles.paired));
        let is_paired = cohort.roles.paired && methods.iter().any(Method::reads_prep);

        let (covariates, covariate_notes) = Covariates::of(&cohort).map_err(failed)?;
        notes.extend(covariate_notes);
        notes.extend(covariates.unseen_categories(&splits));

        let (steps, unused) = steps_in_use(&settings.prep, &study.methods).map_err(failed)?;
        let (prep, picked) = prep_for(steps, &cohort.dataset).map_err(failed)?;
        notes.extend(unused.or(picked));
        let analysis = analysis(study, &methods, &prep);
        let (findings, mut data_hash) = rayon::join(
            || audit(&cohort, &analysis),
            || data_hash(&cohort.dataset, &cohort.labels, &cohort.class_names),
        );
        let findings = findings?;
        add_findings(&mut notes, &findings);

        settings.prep = prep.to_string();
        settings.cv = Some(validation.to_string());
        if let [_, positive] = &cohort.class_names[..] {
            settings.positive = Some(positive.clone());
        }
        let (class_names, labels) = (cohort.class_names.clone(), cohort.labels.clone());
        let batch = batch(&cohort)?;
        let subgroup_columns =
            subgroup_columns(&cohort.annotations, &cohort.roles, validation.sites())?;
        // Batches change no result unless they are adjusted for, and earlier shards hash none.
        if let Some(batch) = batch.as_ref().filter(|_| analysis.adjusts_batch) {
            data_hash = hash_with_batches(&data_hash, &batch.values);
            notes.extend(new_batch_notes(&batch.values, &splits, class_names.len()));
        }
        let adapts = notes.iter().any(|note| note.kind() == "adapted-batches");
        notes.extend(target_warnings(&methods, (&labels, &class_names), &splits, adapts));
        let (decision, unused) = study.decision().for_classes(class_names.len());
        notes.extend(unused.or(decision.prevalence.map(|it| prevalence_note(it, &class_names[1]))));
        let group = cohort.roles.group.clone();
        let mut provenance = std::mem::take(&mut cohort.provenance);
        provenance.paired_by = group.clone().filter(|_| is_paired);
        provenance.namings.iter_mut().for_each(|naming| naming.probes = Vec::new());
        let data_hash = covariates.hash(data_hash);
        let pipeline = Pipeline::new(prep.clone(), methods)
            .calibrating_headlines(study.asks_for_probabilities())
            .with_covariates(covariates, cohort.dataset.gene_ids())
            .map_err(failed)?;
        let learning_curve = (study.learning_curve)
            .then(|| LearningCurve::new(&pipeline, &labels, &splits, Seed::new(study.seed)));
        let keeps_class_probabilities = study.asks_for_probabilities() && class_names.len() > 2;
        let gene_symbols = std::mem::take(&mut cohort.gene_symbols);
        let input = pipeline.input(cohort).map_err(failed)?;
        Ok(Self {
            settings,
            prep,
            input,
            gene_symbols,
            class_names,
            labels,
            group,
            batch,
            subgroup_columns,
            provenance,
            participants,
            pipeline,
            keeps_class_probabilities,
            decision,
            validation,
            splits,
            learning_curve,
            data_hash,
            notes,
            findings,
        })
    }
}

fn asked_scheme(settings: &ProfileSettings, study: &Study) -> Result<Option<Validation>, Error> {
    settings.cv.as_ref().or(study.cv.as_ref()).map(|text| text.parse()).transpose()
}

fn methods(
    study: &Study,
    cohort: &Cohort,
    notes: &mut Vec<Note>,
) -> Result<Vec<Method>, genebag_pipeline::Error> {
    let mut methods = Vec::new();
    for settings in &study.methods {
        let (method, mut own_notes) =
            Method::new(settings, cohort.dataset.gene_ids(), cohort.class_names.len())?;
        own_notes.retain(|note| !notes.contains(note));
        notes.extend(own_notes);
        methods.push(method);
    }
    Ok(methods)
}

/// What the audit needs to know of the run.
fn analysis(study: &Study, methods: &[Method], prep: &Prep) -> Analysis {
    let mut analysis = Analysis::default();
    analysis.prep = Some(prep.clone());
    analysis.gene_list = study.methods.iter().any(|method| !method.gene_list.is_empty());
    analysis.adjusts_batch = methods.iter().any(Method::adjusts_batch);
    analysis.also_unadjusted = methods.iter().any(|it| it.reads_prep() && !it.adjusts_batch());
    analysis
}

/// Also checks that the splits reach every sample, and take paired groups whole.
fn participants(
    cohort: &Cohort,
    validation: &Validation,
    splits: &[Split],
    notes: &mut Vec<Note>,
) -> Result<Participants, Error> {
    let (coverage, ids) = (Coverage::new(&cohort.labels, splits), cohort.dataset.sample_ids());
    if let Some(sample) = cohort.roles.paired.then(|| coverage.in_parted_group()).flatten() {
        return Err(Error::Setting(format!(
            "--paired needs whole groups, and the scheme {validation} takes the group of sample {} \
             without it; give all samples of a group the same role",
            quoted(&ids[sample])
        )));
    }
    notes.extend(coverage.warnings(validation, ids));
    let described = Participants::new(&cohort.annotations, &cohort.roles, cohort.left_out.clone());
    Ok(Participants { in_no_split: coverage.unused_count(), ..described })
}

fn batch(cohort: &Cohort) -> Result<Option<Batch>, Error> {
    let Some(name) = &cohort.roles.batch else { return Ok(None) };
    let column = cohort.annotations.column(name)?;
    Ok(Some(Batch { column: column.name().into(), values: column.values().to_vec() }))
}
