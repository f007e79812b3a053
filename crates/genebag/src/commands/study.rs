//! `evaluate`, `run` and `merge`: three ways to a study's results.

use std::path::Path;
use std::sync::Once;

use genebag_core::Note;
use genebag_study::{Control, Evaluation, Output, Plan, Results, Shard, Shards, Study};

use crate::args::{Evaluate, Merge, Run};
use crate::job::Job;
use crate::{summary, terminal};

pub(crate) fn evaluate(args: &Evaluate, seed: u64, job: &Job<'_>) -> anyhow::Result<()> {
    let plan = plan(&study_of(args, seed, job)?, job)?;
    let (evaluation, output) = work_in(&args.out, &plan, args.learning.gene_list.as_deref(), job)?;
    conclude(&evaluation.into_results(), output, &args.out, job)
}

pub(crate) fn run(args: &Run, seed: Option<u64>, job: &Job<'_>) -> anyhow::Result<()> {
    let mut study = Study::read(&args.study)?;
    study.seed = seed.unwrap_or(study.seed);
    let plan = plan(&study, job)?;
    if let Some(shard) = args.shard {
        return run_shard(&plan, shard, &args.out, job);
    }
    let (evaluation, output) = work_in(&args.out, &plan, None, job)?;
    conclude(&evaluation.into_results(), output, &args.out, job)
}

pub(crate) fn merge(args: &Merge, job: &Job<'_>) -> anyhow::Result<()> {
    let shards = job.during("checking the shards", || Shards::open(&args.shards))?;
    job.profile_notes(shards.plan().notes());
    let mut output = open_for_report(shards.plan(), &args.out)?;
    let results = job.during("merging", || shards.merge(&mut output))?;
    conclude(&results, output, &args.out, job)
}

pub(crate) fn study_of(args: &Evaluate, seed: u64, job: &Job<'_>) -> anyhow::Result<Study> {
    let mut profile = args.data.profile()?;
    profile.prep.clone_from(&args.learning.selecting.prep);
    let mut study = Study::new(vec![profile]);
    study.methods = args.learning.methods(args.genes.clone(), job)?;
    study.cv.clone_from(&args.cv);
    study.permutations = args.permutations;
    study.probabilities = args.learning.probabilities;
    study.learning_curve = args.learning_curve;
    study.prevalence = args.deciding.prevalence;
    study.min_probability = args.deciding.min_probability;
    study.seed = seed;
    study.hold(job.held.clone());
    Ok(study)
}

pub(crate) fn plan(study: &Study, job: &Job<'_>) -> anyhow::Result<Plan> {
    let plan = job.during("reading", || Plan::new(study))?;
    job.profile_notes(plan.notes());
    Ok(plan)
}

/// Stages the tables in `dir`. A study holds the ids of a gene list, and does not know their file.
pub(crate) fn work_in(
    dir: &Path,
    plan: &Plan,
    gene_list: Option<&Path>,
    job: &Job<'_>,
) -> anyhow::Result<(Evaluation, Output)> {
    let mut output = open_for_report(plan, dir)?;
    if let Some(file) = gene_list {
        output.protect(file);
    }
    let holds_work = output.holds_unfinished_work();
    let evaluation = with_progress(holds_work, job, |it| plan.evaluate_in(&mut output, it))?;
    Ok((evaluation, output))
}

fn run_shard(plan: &Plan, shard: Shard, dir: &Path, job: &Job<'_>) -> anyhow::Result<()> {
    let mut output = Output::open(dir, &[])?;
    let holds_work = output.holds_unfinished_work();
    with_progress(holds_work, job, |control| plan.evaluate_shard(shard, &mut output, control))?;
    job.notes(&output.finish_with_notes()?);
    terminal::say(format!(
        "Shard {shard} is in {}. Join all shards with `genebag merge`.\n",
        dir.display()
    ))
}

fn open_for_report(plan: &Plan, dir: &Path) -> anyhow::Result<Output> {
    let profiles: Vec<&str> = plan.notes().map(|(name, _)| name).collect();
    Ok(Output::open(dir, &genebag_report::study_file_names(&profiles))?)
}

/// `holds_work` says whether the folder has finished splits of some run.
pub(crate) fn with_progress<T>(
    holds_work: bool,
    job: &Job<'_>,
    work: impl FnOnce(&Control<'_>) -> Result<T, genebag_study::Error>,
) -> anyhow::Result<T> {
    let start = Once::new();
    let show = |done: usize, total: usize| {
        start.call_once(|| job.notes(&start_note(done, total, holds_work)));
        job.front.count(done, total);
    };
    let tell = |note: &Note| job.front.tell(note);
    let control = Control::default().with_stop(&job.stop).with_progress(&show).with_notes(&tell);
    job.during("evaluating", || work(&control.on_current_pool()))
}

fn start_note(done: usize, total: usize, holds_work: bool) -> Option<Note> {
    if done > 0 {
        let text = format!("resuming an interrupted run: {done} of {total} splits are done");
        return Some(Note::info(text).with_kind("resumed"));
    }
    let text = "the folder holds the unfinished work of a run with other settings, other data or \
                another genebag, which is kept until this run succeeds; to go on with it, stop \
                this run and give that one's command";
    holds_work.then(|| Note::info(text).with_kind("other-unfinished-work"))
}

/// Adds the report, and puts all files in place.
pub(crate) fn publish(
    report: &[genebag_report::File],
    mut output: Output,
    job: &Job<'_>,
) -> anyhow::Result<()> {
    for file in report {
        output.add(&file.name, file.text.as_bytes())?;
    }
    job.notes(&output.finish_with_notes()?);
    Ok(())
}

pub(crate) fn tell_findings(results: &Results, job: &Job<'_>) {
    job.profile_notes(results.profiles.iter().map(|it| (&*it.name, &it.findings[..])));
}

fn conclude(results: &Results, output: Output, dir: &Path, job: &Job<'_>) -> anyhow::Result<()> {
    publish(&genebag_report::study_files(results)?, output, job)?;
    tell_findings(results, job);
    let (summary, page) = (summary::of(results), dir.join("report.html"));
    terminal::say(format!(
        "{summary}\nThe tables are in {}; open {}\n",
        dir.display(),
        page.display()
    ))
}
