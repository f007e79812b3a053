//! One fitted method: fitting it, applying it to a new cohort, and storing it.

mod alignment;
mod likeness;
mod stored;

use genebag_bagging::Rule;
use genebag_core::{Dataset, Labels, Matrix, Note, Samples, Seed};
use genebag_cv::Split;
use genebag_metrics::Sigmoid;
use genebag_prep::FittedPrep;

use crate::classifier::Scorer;
use crate::fold::{Fold, Job, TrainingSet};
use crate::nested::{Nested, Request};
use crate::predictions::MemberScores;
use crate::reduction::Stage;
use crate::space::Features;
use crate::{
    DEFAULT_SEED, Error, GeneSetOutcome, Genes, Method, MethodSettings, Predictions, choose_prep,
    control_probe_warning, data_hash,
};
use alignment::Alignment;
use likeness::Likeness;
use stored::Record;

/// How to fit a [`Model`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Training {
    /// Prep steps, `none` or `auto`.
    pub prep: String,
    /// The method, with one value for `genes`. Without one the count is tuned.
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

/// Everything that one method learned from a training set.
///
/// A linear model holds weights and per-gene statistics. A kernel model also holds its support
/// vectors, which are training samples' prepared values.
#[derive(Clone, Debug)]
pub struct Model {
    record: Record,
    class_names: Vec<String>,
    gene_ids: Vec<String>,
    prep: FittedPrep,
    /// Indices into the prepared genes.
    selected: Vec<usize>,
    stages: Vec<Stage>,
    /// For each two-class problem.
    scorers: Vec<Scorer>,
    rule: Rule,
    sigmoid: Option<Sigmoid>,
    likeness: Likeness,
}

impl Model {
    /// Fits on all samples, with the draws of the first split of a study that has the same seed.
    ///
    /// # Errors
    /// If a setting is not valid, or the data do not suit it.
    pub fn fit(
        data: Dataset,
        labels: &Labels,
        class_names: &[String],
        training: &Training,
    ) -> Result<(Self, Vec<Note>), Error> {
        genebag_core::Error::check_size("class names", labels.class_count(), class_names.len())?;
        let (method, rule, mut notes) =
            one_method(training, data.gene_ids(), labels.class_count())?;
        let (prep, note) = choose_prep(&training.prep, data.values())?;
        notes.extend(note);
        let data_sha256 = data_hash(&data, labels, class_names);
        let (sample_ids, gene_ids, mut values) = data.into_parts();
        let with_ids = |error: Error| error.with_ids(&sample_ids, &gene_ids);
        let likeness = Likeness::fit(&values).map_err(with_ids)?;
        let (fixed, rest) =
            prep.apply_fixed(&mut values).map_err(|error| with_ids(error.into()))?;

        let fit = |fold: &Fold<'_>| {
            let methods = std::slice::from_ref(&method);
            let request = Request { method: 0, genes: method.genes()[0], probabilities: true };
            let choice =
                Nested { prep: &rest, methods, set: fold.set }.choose(&[request])?.remove(0);
            let job = Job { method: 0, candidate: choice.candidate, bagged: true };
            let mut run = fold.run(methods, &[job], |fitted| {
                let scorers =
                    fitted.members.iter().map(|members| members.to_scorer(&fitted.space.train()));
                Ok((
                    fitted.genes.to_vec(),
                    fitted.stages.to_vec(),
                    scorers.collect::<Result<Vec<_>, _>>()?,
                    fitted.unconverged(),
                ))
            })?;
            let (selected, stages, mut scorers, unconverged) = run.results.remove(0);
            for (scorer, thresholds) in scorers.iter_mut().zip(&choice.thresholds) {
                thresholds.subtract(&mut scorer.biases);
            }
            if let Genes::Count(asked) = choice.candidate.genes {
                notes.extend(GeneSetOutcome::shortfall_note(asked, selected.len()));
            }
            notes.extend(choice.folds.and_then(GeneSetOutcome::inner_folds_note));
            notes.extend(GeneSetOutcome::convergence_warning(unconverged));
            let sigmoid = method.rules().iter().zip(choice.sigmoids).find(|(own, _)| **own == rule);
            let record = Record {
                genebag: env!("CARGO_PKG_VERSION").into(),
                prep: prep.to_string(),
                method: method.settings().clone(),
                seed: training.seed,
                cost: method.classifier.has_cost.then_some(choice.candidate.cost.get()),
                class_sizes: labels.class_sizes(),
                data_sha256,
            };
            Ok(Self {
                record,
                class_names: class_names.to_vec(),
                gene_ids: gene_ids.clone(),
                prep: FittedPrep::new(gene_ids.len(), [fixed.steps(), fold.prep.steps()].concat())?,
                selected,
                stages,
                scorers,
                rule,
                sigmoid: sigmoid.map(|(_, sigmoid)| sigmoid),
                likeness,
            })
        };
        let (seed, everyone) =
            (Seed::new(training.seed), Split::new(0, (0..labels.len()).collect(), Vec::new()));
        let model = TrainingSet::whole(&values, labels, seed)?.divide(
            &everyone,
            seed.child("split", 0),
            &rest,
            fit,
        );
        let model = model.map_err(with_ids)?;
        if model.selected.len() < model.prep.genes().len() {
            notes.extend(control_probe_warning(
                model.selected_genes().iter().map(|&gene| &gene_ids[gene]),
            ));
        }
        Ok((model, notes))
    }

    /// Calls new samples, matching genes by id. The notes warn of a cohort unlike the training data.
    ///
    /// # Errors
    /// If a gene that the model needs is absent, or a value does not suit a prep step.
    pub fn predict(&self, data: &Dataset) -> Result<(Predictions, Vec<Note>), Error> {
        self.predict_aligned(data, false)
    }

    /// As [`Self::predict`], but an absent gene takes its training mean, and a warning says so.
    ///
    /// # Errors
    /// If every gene that the model selected is absent, or a value does not suit a prep step.
    pub fn predict_filling(&self, data: &Dataset) -> Result<(Predictions, Vec<Note>), Error> {
        self.predict_aligned(data, true)
    }

    fn predict_aligned(
        &self,
        data: &Dataset,
        fill: bool,
    ) -> Result<(Predictions, Vec<Note>), Error> {
        let mut aligned = Alignment::new(&self.gene_ids, data);
        let (selected, normalising) = (self.selected_genes(), self.prep.genes_read_together());
        let mut notes = Vec::from_iter(aligned.check(&selected, &normalising, fill)?);
        notes.extend(aligned.missing_values_warning(&selected));
        notes.extend(self.likeness.warnings(&aligned, data.sample_ids())?);
        // The prep imputes only after a sample is normalised, and which genes it has would sway that.
        if fill && !normalising.is_empty() {
            aligned.fill(self.likeness.typical_sample());
        }
        let scores = self
            .score(&aligned)
            .map_err(|error| error.with_ids(data.sample_ids(), &self.gene_ids))?;
        let mut predictions = scores.combine(&[self.rule]).remove(0);
        scores.add_agreements(&mut predictions);
        if let Some(sigmoid) = self.sigmoid {
            predictions.calibrate(sigmoid);
        }
        Ok((predictions, notes))
    }

    fn score(&self, samples: &dyn Samples) -> Result<MemberScores, Error> {
        let prepared = self.prep.apply(samples)?;
        let selected = Features::new(&prepared, Some(&self.selected)).to_matrix();
        let features = self
            .stages
            .iter()
            .try_fold(selected, |features: Matrix, stage| stage.apply(&features))?;
        Ok(MemberScores(
            self.scorers.iter().map(|scorer| scorer.score(&features)).collect::<Result<_, _>>()?,
        ))
    }

    /// The class names. With two, the second is the positive class.
    pub fn class_names(&self) -> &[String] {
        &self.class_names
    }

    /// The ids of all genes of the training data.
    pub fn gene_ids(&self) -> &[String] {
        &self.gene_ids
    }

    /// The genes that the classifier uses, as indices into [`Self::gene_ids`].
    pub fn selected_genes(&self) -> Vec<usize> {
        let kept = self.prep.genes();
        self.selected.iter().map(|&gene| kept[gene]).collect()
    }

    /// The model in one sentence.
    pub fn description(&self) -> String {
        let Record { prep, method, cost, class_sizes, .. } = &self.record;
        let classes: Vec<String> = class_sizes
            .iter()
            .zip(&self.class_names)
            .map(|(size, name)| format!("{size} {name}"))
            .collect();
        format!(
            "{} on {} of {} genes{}, {} bags, rule {}, prep {prep}; trained on {}",
            method.method,
            self.selected.len(),
            self.gene_ids.len(),
            cost.map_or(String::new(), |cost| format!(", {} kernel, C = {cost}", method.kernel)),
            method.bags,
            self.rule,
            classes.join(", "),
        )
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
    if method.genes().len() > 1 {
        return Err(Error::setting(
            "a model has one set of genes; give one count, `all` or `tuned`",
        ));
    }
    let rule = training.rule.unwrap_or(if settings.bags == 0 { Rule::Single } else { Rule::Avg });
    if !method.rules().contains(&rule) {
        return Err(Error::Setting(format!(
            "the rule `{rule}` combines bags, and there are none; use `single`"
        )));
    }
    Ok((method, rule, notes))
}
