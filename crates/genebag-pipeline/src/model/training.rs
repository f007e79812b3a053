//! Fitting one method on a whole cohort.

use std::collections::BTreeMap;

use genebag_bagging::Rule;
use genebag_cohort::{Cohort, Provenance};
use genebag_core::{Dataset, Labels, Note, Seed, Stop, check_memory};
use genebag_cv::Split;
use genebag_metrics::Sigmoid;
use genebag_prep::FittedPrep;

use super::batches::KnownBatches;
use super::ensemble::Ensemble;
use super::fitted::{Model, Record};
use super::shift::ShiftCheck;
use super::training_notes::{fit_notes, uncalled_classes, untuned_warning, unused_genes_warning};
use crate::clinical::{ClinicalTraining, Covariates, Regression};
use crate::columns::RoleColumns;
use crate::folds::{Fold, SampleSet, TrainingSet};
use crate::input::Input;
use crate::learner::Classifier;
use crate::memory::Sizes;
use crate::outcome::why_no_gene;
use crate::tuning::{Choice, Request, tune};
use crate::{
    DEFAULT_SEED, Error, Genes, Method, MethodSettings, data_hash, prep_for, steps_in_use,
    unpaired_method_note,
};

/// How to fit a [`Model`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Training {
    /// Prep steps, `none` or `auto`.
    pub prep: String,
    /// The method, with one value for `genes`, or with the counts that `tuned`, `blend` or
    /// `smallest` draws on beside it. Without one the count is tuned.
    pub method: MethodSettings,
    /// How the members combine. By default `avg`, or `single` without bags.
    pub rule: Option<Rule>,
    /// The seed of every draw.
    pub seed: u64,
}

impl Default for Training {
    fn default() -> Self {
        Self {
            prep: "auto".into(),
            method: MethodSettings::default(),
            rule: None,
            seed: DEFAULT_SEED,
        }
    }
}

impl Model {
    /// Fits on all samples of a cohort, and gives the model that the command would save.
    ///
    /// It uses the draws of the first split of a study with the same seed, and the current rayon
    /// pool. Another thread can end it through `stop`. The notes start with the cohort's own.
    ///
    /// # Errors
    /// If a setting is not valid or the data do not suit it, and [`Error::Stopped`].
    pub fn train(
        cohort: Cohort,
        training: &Training,
        stop: &Stop,
    ) -> Result<(Self, Vec<Note>), Error> {
        cohort.check()?;
        let (covariates, covariate_notes) = Covariates::of(&cohort)?;
        let columns = (RoleColumns::of(&cohort)?, &covariates);
        let paired_by = cohort.roles.group.clone().filter(|_| cohort.roles.paired);
        let Cohort { dataset, mut gene_symbols, labels, class_names, notes, provenance, .. } =
            cohort;
        let (mut model, own_notes) =
            Self::learn(dataset, columns, &labels, &class_names, training, stop)?;
        let paired_by = paired_by.filter(|_| !matches!(model.classifier, Classifier::Pairs(_)));
        model.remember(Provenance { paired_by, ..provenance });
        for gene in model.selected_genes() {
            model.symbols.extend(gene_symbols.remove_entry(&model.gene_ids[gene]));
        }
        Ok((model, [notes, covariate_notes, own_notes].concat()))
    }

    pub(crate) fn learn(
        data: Dataset,
        (columns, covariates): (RoleColumns, &Covariates),
        labels: &Labels,
        class_names: &[String],
        training: &Training,
        stop: &Stop,
    ) -> Result<(Self, Vec<Note>), Error> {
        genebag_core::Error::check_size("class names", labels.class_count(), class_names.len())?;
        let (method, rule, mut notes) =
            one_method(training, data.gene_ids(), labels.class_count())?;
        let (steps, unused) = steps_in_use(&training.prep, std::slice::from_ref(&training.method))?;
        let (prep, picked) = prep_for(steps, &data)?;
        notes.extend(unused.or(picked));
        if !columns.paired_groups.is_empty() {
            notes.extend(unpaired_method_note(std::slice::from_ref(&method)));
        }
        let batch_count = columns.batch.as_ref().map_or(0, |column| column.levels().len());
        check_memory("fitting this model", rayon::current_num_threads(), |threads| {
            let (samples, genes) = (data.sample_ids().len(), data.gene_ids().len());
            let sizes = Sizes::new(samples, 0, genes, class_names.len(), threads);
            method.model_memory(&prep, sizes.with_batches(batch_count))
        })?;
        let data_sha256 = data_hash(&data, labels, class_names);
        let shift = ShiftCheck::fit(data.values(), stop)
            .map_err(|error| error.with_ids(data.sample_ids(), data.gene_ids()))?;

        let input = Input::new(data, columns, &prep, std::slice::from_ref(&method), stop)?;
        let (choice, ensemble, batches) =
            tune_and_fit(&input, labels, &method, covariates, training.seed, stop).map_err(
                |error| error.unless_stopped(stop).with_ids(&input.sample_ids, &input.gene_ids),
            )?;
        notes.extend(fit_notes(&choice, &ensemble));
        notes.extend(untuned_warning(&choice, labels, class_names));
        let point = method.operating_point;
        notes.extend(
            point.and_then(|it| it.shortfall_warning(labels.class_sizes()[it.class], class_names)),
        );
        let clinical = regression(covariates, &input, labels, &choice, rule)?;
        notes.extend(match &clinical {
            Some(regression) => unused_genes_warning(regression),
            None if point.is_some() => None,
            None => uncalled_classes(&choice, &ensemble, rule, class_names),
        });

        let fixed_steps = input.fixed_steps.steps();
        let model = Self {
            record: Record {
                genebag: env!("CARGO_PKG_VERSION").into(),
                prep: prep.to_string(),
                method: method.settings().clone(),
                seed: training.seed,
                cost: choice.cost(),
                class_sizes: labels.class_sizes(),
                data_sha256,
                adaptation: None,
            },
            class_names: class_names.to_vec(),
            prep: FittedPrep::new(input.gene_ids.len(), [fixed_steps, &ensemble.steps].concat())?,
            gene_ids: input.gene_ids,
            symbols: BTreeMap::new(),
            selected: ensemble.genes,
            stages: ensemble.reduction,
            classifier: ensemble.classifier,
            rule,
            thresholds: if clinical.is_some() { Vec::new() } else { choice.thresholds.clone() },
            sigmoid: sigmoid_of(rule, &choice),
            shift,
            adapted: None,
            provenance: Provenance::default(),
            batches,
            clinical,
        };
        notes.extend(model.all_genes_note());
        Ok((model, notes))
    }
}

fn one_method(
    training: &Training,
    gene_ids: &[String],
    class_count: usize,
) -> Result<(Method, Rule, Vec<Note>), Error> {
    let mut settings = training.method.clone();
    if settings.gene_list.is_empty() {
        settings.genes.get_or_insert_with(|| Genes::Tuned.to_string());
    }
    let (method, notes) = Method::new(&settings, gene_ids, class_count)?;
    // Counts beside `tuned`, `blend` or `smallest` are what that draws on.
    let drawing = method.genes().iter().filter(|genes| !genes.is_fixed()).count();
    if method.genes().len() > 1 && drawing != 1 {
        return Err(Error::setting(
            "a model has one set of genes; give one count, `all`, `tuned`, `blend` or `smallest`",
        ));
    }
    let rule = training.rule.unwrap_or(method.headline().1);
    if !method.rules().contains(&rule) {
        return Err(Error::Setting(format!(
            "the rule `{rule}` combines bags, and there are none; use `single`, or give --bags"
        )));
    }
    Ok((method, rule, notes))
}

/// The path of one split, with every sample in training and none to test.
fn tune_and_fit<'a>(
    input: &Input,
    labels: &Labels,
    method: &'a Method,
    covariates: &Covariates,
    seed: u64,
    stop: &Stop,
) -> Result<(Choice<'a>, Ensemble, Option<KnownBatches>), Error> {
    let everyone = TrainingSet::new(SampleSet::of(input), labels, Seed::new(seed), stop)?;
    let split = Split::new(0, (0..labels.len()).collect(), Vec::new());
    let (train, test) = everyone.divide(&split, everyone.seed.child("split", 0))?;
    let fold = Fold::prepare(&train, &test, &input.prep)?;
    let (genes, keeps_scores) = (method.headline().0, !covariates.is_empty());
    let request = Request { method, genes, probabilities: !keeps_scores, keeps_scores };
    let mut choice = tune(&train, &input.prep, &[request])?.remove(0);

    let ensemble = Ensemble::fit(&fold, choice.job())?;
    choice.place_threshold(ensemble.scales);
    if ensemble.genes.is_empty() {
        return Err(Error::Fit(format!(
            "{} uses no gene at --genes {}, so the model would call every sample alike: {}",
            method.settings().method,
            request.genes,
            why_no_gene(request.genes)
        )));
    }
    let batches = match input.columns.batch.as_ref().filter(|_| method.adjusts_batch()) {
        Some(column) => {
            Some(KnownBatches { column: column.name().into(), batches: fold.training_batches()? })
        }
        None => None,
    };
    Ok((choice, ensemble, batches))
}

/// On the covariates and the rule's inner scores, if there are covariates.
fn regression(
    covariates: &Covariates,
    input: &Input,
    labels: &Labels,
    choice: &Choice<'_>,
    rule: Rule,
) -> Result<Option<Regression>, Error> {
    if covariates.is_empty() {
        return Ok(None);
    }
    if choice.inner.folds.is_empty() {
        return Err(Error::setting(
            "a class is too small for the inner cross-validation that --covariates needs; add \
             samples, or leave the option out",
        ));
    }
    let (method, cells) = (choice.request.method, input.columns.cells().covariates);
    let place = method.rules().iter().position(|&own| own == rule).unwrap_or(0);
    let training = ClinicalTraining::new(covariates, &cells, labels, &choice.inner.folds);
    Ok(Some(training.fit(choice.inner.of_rule(place), method)))
}

fn sigmoid_of(rule: Rule, choice: &Choice<'_>) -> Option<Sigmoid> {
    let place = choice.request.method.rules().iter().position(|&own| own == rule)?;
    choice.sigmoids.get(place).copied()
}
