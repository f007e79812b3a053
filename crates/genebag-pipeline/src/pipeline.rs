use genebag_core::{Labels, Matrix, Note, Samples, Seed};
use genebag_cv::Split;
use genebag_prep::{Prep, Scale};

use crate::fold::{Fold, Job, TrainingSet};
use crate::nested::{INNER_FOLDS, Nested, Request};
use crate::predictions::MemberScores;
use crate::{Error, Genes, Method, Predictions};

/// Parses prep steps. `auto` picks them from the values, and a note says what it picked.
///
/// # Errors
/// If the steps do not parse.
pub fn choose_prep(steps: &str, values: &Matrix) -> Result<(Prep, Option<Note>), Error> {
    if !steps.trim().eq_ignore_ascii_case("auto") {
        return Ok((steps.parse()?, None));
    }
    let scale = Scale::of(values);
    let prep = scale.prep(values.columns());
    let note = Note::info(format!("the values look like {scale}, so the prep steps are {prep}"));
    Ok((prep, Some(note)))
}

/// Prep steps and the methods that follow them.
#[derive(Clone, Debug)]
pub struct Pipeline {
    prep: Prep,
    methods: Vec<Method>,
    probabilities: bool,
}

/// One method's results on one split.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MethodOutcome {
    /// Genes in the order of selection, as many as the largest selected set holds.
    pub order: Vec<usize>,
    /// One for each of [`Method::genes`].
    pub gene_sets: Vec<GeneSetOutcome>,
}

/// The results of one gene set on one split.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GeneSetOutcome {
    /// How many genes were used. Unless the set is `all`, they are the first of the method's order.
    pub gene_count: usize,
    /// The cost that was used.
    pub cost: f64,
    /// How many fits did not converge.
    pub unconverged: usize,
    /// The number of inner folds, where any were needed; 0 if a class is too small for 2.
    pub inner_folds: Option<usize>,
    /// The test samples' predictions by each of [`Method::rules`].
    pub rules: Vec<Predictions>,
}

impl GeneSetOutcome {
    /// What to tell the user about a number of fits that did not converge, if there are any.
    pub fn convergence_warning(unconverged: usize) -> Option<Note> {
        (unconverged > 0).then(|| Note::warning(format!("{unconverged} SVM fits did not converge, so their scores are approximate; scale the genes with gene-z or lower C")))
    }

    /// What to tell the user if the prep steps leave fewer genes than were asked for.
    pub fn shortfall_note(asked: usize, left: usize) -> Option<Note> {
        (left < asked).then(|| Note::info(format!("{asked} genes were asked for and `vary` leaves as few as {left}, so all that it leaves are used")))
    }

    /// What to tell the user about a number of inner folds, if it is below the usual five.
    pub fn inner_folds_note(folds: usize) -> Option<Note> {
        match folds {
            0 => Some(Note::info(
                "a class is too small for inner cross-validation, so `tuned` means all genes, C = 1 and a threshold of 0, and there are no probabilities",
            )),
            1..INNER_FOLDS => Some(Note::info(format!(
                "a class is small, so tuning used as few as {folds} inner folds"
            ))),
            _ => None,
        }
    }
}

impl Pipeline {
    /// Joins the parts. The methods must have been made for the genes that it will be given.
    pub fn new(prep: Prep, methods: Vec<Method>) -> Self {
        Self { prep, methods, probabilities: false }
    }

    /// Also calibrates probabilities for `tuned` results, which costs ten more inner fits.
    #[must_use]
    pub fn with_probabilities(mut self) -> Self {
        self.probabilities = true;
        self
    }

    /// The methods.
    pub fn methods(&self) -> &[Method] {
        &self.methods
    }

    /// Fits every method on the training side of a split, and predicts its test side.
    ///
    /// `number` counts the splits of a run from 0, and with `seed` names the draws.
    ///
    /// # Errors
    /// If the values do not suit a step, or a class has no training sample.
    pub fn evaluate(
        &self,
        values: &dyn Samples,
        labels: &Labels,
        split: &Split,
        seed: Seed,
        number: usize,
    ) -> Result<Vec<MethodOutcome>, Error> {
        TrainingSet::whole(values, labels, seed)?.divide(
            split,
            seed.child("split", number),
            &self.prep,
            |fold| self.evaluate_fold(fold),
        )
    }

    fn evaluate_fold(&self, fold: &Fold<'_>) -> Result<Vec<MethodOutcome>, Error> {
        let mut requests = Vec::new();
        for (index, method) in self.methods.iter().enumerate() {
            requests.extend(method.genes().iter().map(|&genes| Request {
                method: index,
                genes,
                probabilities: self.probabilities && genes == Genes::Tuned,
            }));
        }
        let choices =
            Nested { prep: &self.prep, methods: &self.methods, set: fold.set }.choose(&requests)?;
        // A tuned choice is usually on the curve as well, and is then fitted once.
        let mut jobs = Vec::new();
        let mut job_of = Vec::new();
        for (request, choice) in requests.iter().zip(&choices) {
            let job = Job { method: request.method, candidate: choice.candidate, bagged: true };
            job_of.push(jobs.iter().position(|known| *known == job).unwrap_or_else(|| {
                jobs.push(job);
                jobs.len() - 1
            }));
        }
        let run = fold.run(&self.methods, &jobs, |mut fitted| {
            Ok((MemberScores(fitted.score_test()?), fitted.genes.len(), fitted.unconverged()))
        })?;

        let original = |order: &Vec<usize>| order.iter().map(|&gene| fold.kept[gene]).collect();
        let mut outcomes: Vec<MethodOutcome> = run
            .orders
            .iter()
            .map(|order| MethodOutcome { order: original(order), gene_sets: Vec::new() })
            .collect();
        for ((request, choice), job) in requests.iter().zip(choices).zip(job_of) {
            let (scores, gene_count, unconverged) = &run.results[job];
            let rules = self.methods[request.method].rules();
            let mut rules = match choice.thresholds.is_empty() {
                true => scores.combine(rules),
                false => {
                    let mut scores = scores.clone();
                    scores.subtract(&choice.thresholds);
                    scores.combine(rules)
                }
            };
            rules
                .iter_mut()
                .zip(&choice.sigmoids)
                .for_each(|(rule, &sigmoid)| rule.calibrate(sigmoid));
            let outcome = &mut outcomes[request.method];
            if request.genes == Genes::Tuned && *gene_count > outcome.order.len() {
                append_others(&mut outcome.order, &fold.kept);
            }
            outcome.gene_sets.push(GeneSetOutcome {
                gene_count: *gene_count,
                cost: choice.candidate.cost.get(),
                unconverged: *unconverged,
                inner_folds: choice.folds,
                rules,
            });
        }
        Ok(outcomes)
    }
}

fn append_others(order: &mut Vec<usize>, all: &[usize]) {
    let mut ranked = order.clone();
    ranked.sort_unstable();
    order.extend(all.iter().filter(|gene| ranked.binary_search(gene).is_err()));
}
