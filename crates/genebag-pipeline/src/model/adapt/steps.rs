//! A model's prep steps, learned again on a new cohort.
//!
//! The leading steps, up to the first that normalises, work in the training platform's unit. Their
//! log and their limits give way to the new cohort's own. The later steps stay, except that those
//! which hold each gene's mean take the new cohort's.

use genebag_core::{Matrix, Note, Samples, Stop};
use genebag_prep::{FittedPrep, FittedStep, Prep, Scale};

use crate::Error;
use crate::model::fitted::Model;

pub(super) struct AdaptedPrep {
    pub(super) fitted: FittedPrep,
    /// As `--prep` spells them.
    pub(super) log_steps: String,
    /// Whether the model read qPCR cycles, and the cohort holds abundances.
    pub(super) dropped_negate: bool,
    pub(super) notes: Vec<Note>,
}

impl AdaptedPrep {
    /// `values` has the model's genes, and `scale` is that of the matrix they were taken from.
    pub(super) fn fit(
        model: &Model,
        values: &Matrix,
        groups: &[usize],
        scale: Scale,
    ) -> Result<Self, Error> {
        let trained = model.prep.steps();
        let (leading, later) =
            trained.split_at(trained.iter().take_while(|it| keeps_unit(it)).count());
        let was_raw = model.shift.prep.steps().iter().any(is_log);
        let log_steps = log_steps(leading, later, was_raw, values, scale)?;
        // Cycles are logarithms already, so values that need a log are no cycles.
        let negates = trained.contains(&FittedStep::Negate);
        let dropped_negate = negates && scale.needs_log() && !was_raw;

        let mut steps = Steps { values, groups: &[], fitted: Vec::new() };
        let place_of_log = leading.iter().position(is_log).unwrap_or(0);
        for (place, step) in trained.iter().enumerate() {
            if place == place_of_log && log_steps != "none" {
                steps.learn_without_filling(log_steps)?;
            }
            if step.holds_means() {
                steps.groups = groups;
            }
            match step {
                FittedStep::Negate if dropped_negate => {}
                FittedStep::Clip { .. } if place < leading.len() => {}
                _ if is_log(step) && place < leading.len() => {}
                FittedStep::GeneZ { .. } => steps.learn("gene-z")?,
                FittedStep::Impute(training_means) => steps.move_means_to(training_means)?,
                FittedStep::Reference { genes, .. } => steps.learn_references(genes)?,
                _ => steps.fitted.push(step.clone()),
            }
        }

        let logged = match log_steps {
            "none" => "no log is taken first".into(),
            steps => format!("they are logged by {steps}"),
        };
        let mut text = format!("the values look like {scale}, and {logged}");
        if dropped_negate {
            text += ". They are no qPCR cycles, so the model's step `negate` is left out";
        } else if negates {
            text += ". The model's step `negate` stays, so they must be qPCR cycles too";
        }
        let notes = vec![Note::info(text).with_kind("auto-prep")];
        Ok(Self { fitted: steps.prep()?, log_steps: log_steps.into(), dropped_negate, notes })
    }
}

/// Those of `auto`, unless the model was fitted against `auto`'s advice on values of this kind.
fn log_steps(
    leading: &[FittedStep],
    later: &[FittedStep],
    was_raw: bool,
    values: &Matrix,
    scale: Scale,
) -> Result<&'static str, Error> {
    let own_log = leading.iter().find(|step| is_log(step));
    let floor_and_log = match own_log {
        Some(FittedStep::Log10) => "floor,log10",
        _ => "floor,log2",
    };
    if was_raw && own_log.is_none() {
        if !scale.needs_log() && matches!(later, [FittedStep::Impute(_)]) {
            return Err(Error::Fit(format!(
                "the model cannot be adapted to these values: it reads raw ones, neither logged \
                 nor standardised, and these look like {scale}. Fit it again with --prep auto"
            )));
        }
        return Ok("none");
    }
    let could_be_raw = || !values.as_slice().iter().any(|&value| value < 0.0);
    Ok(match own_log {
        _ if scale.is_of_reads() => "log-cpm",
        _ if scale.needs_log() => floor_and_log,
        Some(FittedStep::LogCpm) if !was_raw && could_be_raw() => "log-cpm",
        Some(_) if !was_raw && could_be_raw() => floor_and_log,
        _ => "none",
    })
}

fn is_log(step: &FittedStep) -> bool {
    matches!(step, FittedStep::Log2 | FittedStep::Log10 | FittedStep::LogCpm)
}

/// Whether the values still have the platform's own level and spread after this step.
fn keeps_unit(step: &FittedStep) -> bool {
    is_log(step)
        || matches!(step, FittedStep::Clip { .. } | FittedStep::Keep(_) | FittedStep::Negate)
}

/// A growing list of steps, of which each learns from the values after those before it.
struct Steps<'a> {
    values: &'a Matrix,
    /// Those of a paired model, once the steps have come to where it subtracts their means.
    groups: &'a [usize],
    fitted: Vec<FittedStep>,
}

impl Steps<'_> {
    fn prep(&self) -> Result<FittedPrep, Error> {
        Ok(FittedPrep::new(self.values.columns(), self.fitted.clone())?)
    }

    /// Without `gene-z`, the steps end in one that fills in each gene's mean.
    fn learn(&mut self, steps: &str) -> Result<(), Error> {
        let so_far = self.prep()?.apply_in_groups(self.values, self.groups, &Stop::new())?;
        let (learned, _) = steps.parse::<Prep>()?.fit(&so_far)?;
        self.fitted.extend_from_slice(learned.steps());
        Ok(())
    }

    fn learn_without_filling(&mut self, steps: &str) -> Result<(), Error> {
        self.learn(steps)?;
        self.fitted.pop();
        Ok(())
    }

    /// The same genes with the cohort's means, from which a missing one is estimated.
    fn learn_references(&mut self, genes: &[usize]) -> Result<(), Error> {
        let so_far = self.prep()?.apply_in_groups(self.values, self.groups, &Stop::new())?;
        let mut ids = vec![String::new(); so_far.gene_count()];
        genes.iter().for_each(|&gene| ids[gene].push('R'));
        let (learned, _) = "reference=R".parse::<Prep>()?.with_gene_ids(&ids)?.fit(&so_far)?;
        self.fitted.extend(learned.steps().first().cloned());
        Ok(())
    }

    /// For a model that does not standardise its genes: each keeps its spread, and is moved from
    /// its mean in the cohort to that in training.
    fn move_means_to(&mut self, training_means: &[f64]) -> Result<(), Error> {
        self.learn("none")?;
        if let Some(FittedStep::Impute(own_means)) = self.fitted.last() {
            let means = own_means.iter().zip(training_means).map(|(own, old)| own - old).collect();
            let factors = vec![1.0; training_means.len()].into();
            self.fitted.push(FittedStep::GeneZ { means, factors });
        }
        Ok(())
    }
}
