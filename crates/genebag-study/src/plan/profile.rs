use std::collections::BTreeMap;

use genebag_audit::{Analysis, Finding, add_findings, audit};
use genebag_cohort::{Cohort, Column, Provenance};
use genebag_core::{Labels, Note, Seed, quoted};
use genebag_cv::Split;
use genebag_pipeline::{
    Covariates, DecisionSettings, Input, Method, MethodOutcome, Pipeline, calibrated_prevalences,
    data_hash, hash_with_batches, new_batch_notes, prep_for, steps_in_use, unpaired_method_note,
};
use genebag_prep::Prep;

use super::coverage::Coverage;
use super::{LearningCurve, Validation, subgroup_columns};
use crate::decisions::{prevalence_note, target_warnings};
use crate::{Batch, Error, Key, Participants, ProfileSettings, Study};

/// One data set, ready to be split.
#[derive(Debug)]
pub(crate) struct Profile {
    /// With the name, the positive class, the prep steps and the scheme filled in.
    pub(crate) settings: ProfileSettings,
    /// All steps. `input` has those that are left for each split.
    pub(crate) prep: Prep,
    pub(crate) input: Input,
    /// By gene id.
    pub(crate) gene_symbols: BTreeMap<String, String>,
    pub(crate) class_names: Vec<String>,
    pub(crate) labels: Labels,
    /// The column of groups, which the settings do not name where a pattern makes it.
    pub(crate) group: Option<String>,
    pub(crate) batch: Option<Batch>,
    pub(crate) subgroup_columns: Vec<Column>,
    /// Without the probes of its maps.
    pub(crate) provenance: Provenance,
    pub(crate) participants: Participants,
    pub(crate) pipeline: Pipeline,
    /// Whether each class's probability is stored and listed. Only a study that asks for
    /// probabilities has them, since shards of format 1 have no place for them.
    pub(crate) keeps_class_probabilities: bool,
    pub(crate) decision: DecisionSettings,
    pub(crate) validation: Validation,
    pub(crate) splits: Vec<Split>,
    pub(crate) learning_curve: Option<LearningCurve>,
    pub(crate) data_hash: String,
    /// With those of the findings.
    pub(crate) notes: Vec<Note>,
    pub(crate) findings: Vec<Finding>,
}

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
        let mut analysis = Analysis::default();
        analysis.prep = Some(prep.clone());
        analysis.gene_list = study.methods.iter().any(|method| !method.gene_list.is_empty());
        analysis.adjusts_batch = methods.iter().any(Method::adjusts_batch);
        analysis.also_unadjusted = methods.iter().any(|it| it.reads_prep() && !it.adjusts_batch());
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

    pub(crate) fn name(&self) -> &str {
        self.settings.name.as_deref().unwrap_or_default()
    }

    /// The study's own first, and then those that covariates add.
    pub(crate) fn methods(&self) -> &[Method] {
        self.pipeline.reported()
    }

    /// The leading results of `clinical` and of the first `METHOD+clinical`, if there are covariates.
    pub(crate) fn clinical_keys(&self) -> Option<(Key, Key)> {
        match &self.methods()[self.pipeline.methods().len()..] {
            [clinical, combined, ..] => Some((Key::leading(clinical), Key::leading(combined))),
            _ => None,
        }
    }

    pub(crate) fn symbol(&self, gene: usize) -> Option<&str> {
        self.gene_symbols.get(&self.input.gene_ids[gene]).map(String::as_str)
    }

    /// Applies the prevalence and the minimum probability to a split's stored outcomes.
    pub(crate) fn decide(&self, outcomes: &mut [MethodOutcome], split: &Split) {
        if self.decision == DecisionSettings::default() {
            return;
        }
        for (outcome, method) in outcomes.iter_mut().zip(self.methods()) {
            let centred = self.batch.as_ref().filter(|_| method.centres_new_batches());
            let earlier =
                calibrated_prevalences(&self.labels, split, centred.map(|it| &*it.values));
            for predictions in outcome.gene_sets.iter_mut().flat_map(|set| &mut set.rules) {
                predictions.decide(self.decision, &earlier);
            }
        }
    }

    /// The split that trains and tests on all samples.
    pub(crate) fn everyone(&self) -> Split {
        Split::new(0, (0..self.labels.len()).collect(), (0..self.labels.len()).collect())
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
