use anyhow::{Context, bail};
use genebag_audit::Analysis;
use genebag_core::Stop;
use genebag_pipeline::{Model, Training, steps_in_use};

use crate::args::Fit;
use crate::{model_file, terminal};

pub(crate) fn run(args: &Fit, seed: u64) -> anyhow::Result<()> {
    let Ok([method]) = <[_; 1]>::try_from(args.learning.methods(args.genes.clone())?) else {
        bail!("a model has one method; give one name to --method");
    };
    model_file::check(&args.out, None)?;
    let mut training = Training::default();
    training.prep.clone_from(&args.learning.selecting.prep);
    training.method = method;
    training.rule = args.rule;
    training.seed = seed;

    let mut analysis = Analysis::default();
    analysis.gene_list = !training.method.gene_list.is_empty();
    analysis.adjusts_batch = training.method.adjusts_batch();
    let (steps, _) = steps_in_use(&training.prep, std::slice::from_ref(&training.method))?;
    let cohort = super::read_cohort(&args.data, steps, analysis)?;
    let fit = || Model::train(cohort, &training, &Stop::new());
    let (model, notes) =
        terminal::while_spinning("fitting", fit).with_context(|| args.data.in_words())?;
    terminal::notes(&notes);
    model_file::save(&model, &args.out, None)
}
