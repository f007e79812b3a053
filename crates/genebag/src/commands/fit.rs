use anyhow::{Context, bail};
use genebag_audit::Analysis;
use genebag_pipeline::{Model, Training, steps_in_use};

use crate::args::Fit;
use crate::job::Job;
use crate::model_file;

pub(crate) fn run(args: &Fit, seed: u64, job: &Job<'_>) -> anyhow::Result<()> {
    model_file::check(&args.out, None)?;
    model_file::save(&train(args, seed, job)?, &args.out, None)
}

pub(crate) fn train(args: &Fit, seed: u64, job: &Job<'_>) -> anyhow::Result<Model> {
    let Ok([method]) = <[_; 1]>::try_from(args.learning.methods(args.genes.clone(), job)?) else {
        bail!("a model has one method; give one name to --method");
    };
    let mut training = Training::default();
    training.prep.clone_from(&args.learning.selecting.prep);
    training.method = method;
    training.rule = args.rule;
    training.seed = seed;

    let mut analysis = Analysis::default();
    analysis.gene_list = !training.method.gene_list.is_empty();
    analysis.adjusts_batch = training.method.adjusts_batch();
    let (steps, _) = steps_in_use(&training.prep, std::slice::from_ref(&training.method))?;
    let cohort = super::read_cohort(&args.data, steps, analysis, job)?;
    let fit = || Model::train(cohort, &training, &job.stop);
    let (model, notes) = job.during("fitting", fit).with_context(|| args.data.in_words())?;
    job.notes(&notes);
    Ok(model)
}
