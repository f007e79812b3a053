//! `evaluate`, `run` and `merge`: three ways to a study's results.

use std::path::Path;
use std::sync::Once;

use genebag_core::Note;
use genebag_study::{Control, Output, Plan, Results, Shard, Shards, Study};

use crate::args::{Evaluate, Merge, Run};
use crate::{summary, terminal};

pub(crate) fn evaluate(args: &Evaluate, seed: u64) -> anyhow::Result<()> {
    let mut profile = args.data.profile()?;
    profile.prep.clone_from(&args.learning.selecting.prep);
    let mut study = Study::new(vec![profile]);
    study.methods = args.learning.methods(args.genes.clone())?;
    study.cv.clone_from(&args.cv);
    study.permutations = args.permutations;
    study.probabilities = args.learning.probabilities;
    study.learning_curve = args.learning_curve;
    study.prevalence = args.deciding.prevalence;
    study.min_probability = args.deciding.min_probability;
    study.seed = seed;
    execute(&study, None, &args.out, args.learning.gene_list.as_deref())
}

pub(crate) fn run(args: &Run, seed: Option<u64>) -> anyhow::Result<()> {
    let mut study = Study::read(&args.study)?;
    study.seed = seed.unwrap_or(study.seed);
    execute(&study, args.shard, &args.out, None)
}

pub(crate) fn merge(args: &Merge) -> anyhow::Result<()> {
    let shards = terminal::while_spinning("checking the shards", || Shards::open(&args.shards))?;
    terminal::profile_notes(shards.plan().notes());
    let mut output = open_for_report(shards.plan(), &args.out)?;
    let results = terminal::while_spinning("merging", || shards.merge(&mut output))?;
    publish(&results, output, &args.out)
}

/// A study holds the ids of a gene list, and does not know their file.
fn execute(
    study: &Study,
    shard: Option<Shard>,
    dir: &Path,
    gene_list: Option<&Path>,
) -> anyhow::Result<()> {
    let plan = terminal::while_spinning("reading", || Plan::new(study))?;
    terminal::profile_notes(plan.notes());
    if let Some(shard) = shard {
        let mut output = Output::open(dir, &[])?;
        with_progress(&mut output, |output, control| plan.evaluate_shard(shard, output, control))??;
        terminal::notes(&output.finish_with_notes()?);
        return terminal::say(format!(
            "Shard {shard} is in {}. Join all shards with `genebag merge`.\n",
            dir.display()
        ));
    }
    let mut output = open_for_report(&plan, dir)?;
    if let Some(file) = gene_list {
        output.protect(file);
    }
    let evaluation =
        with_progress(&mut output, |output, control| plan.evaluate_in(output, control))??;
    publish(&evaluation.into_results(), output, dir)
}

fn open_for_report(plan: &Plan, dir: &Path) -> anyhow::Result<Output> {
    let profiles: Vec<&str> = plan.notes().map(|(name, _)| name).collect();
    Ok(Output::open(dir, &genebag_report::study_file_names(&profiles))?)
}

fn with_progress<T>(
    output: &mut Output,
    work: impl FnOnce(&mut Output, &Control<'_>) -> T,
) -> anyhow::Result<T> {
    let holds_work = output.holds_unfinished_work();
    let (bar, start) = (terminal::bar()?, Once::new());
    let show = |done: usize, total: usize| {
        start.call_once(|| {
            terminal::notes(&start_note(done, total, holds_work));
            bar.set_length(total as u64);
            bar.set_position(done as u64);
            bar.reset_eta();
        });
        bar.set_position(done as u64);
    };
    let tell = |note: &Note| bar.suspend(|| terminal::message(note));
    Ok(work(output, &Control::default().with_progress(&show).with_notes(&tell).on_current_pool()))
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

fn publish(results: &Results, mut output: Output, dir: &Path) -> anyhow::Result<()> {
    for file in genebag_report::study_files(results)? {
        output.add(&file.name, file.text.as_bytes())?;
    }
    terminal::notes(&output.finish_with_notes()?);
    terminal::profile_notes(
        results.profiles.iter().map(|profile| (&*profile.name, &profile.findings[..])),
    );
    terminal::say(summary::of(results, dir))
}
