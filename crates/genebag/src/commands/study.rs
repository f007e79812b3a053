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
    study.seed = seed;
    execute(&study, None, &args.out)
}

pub(crate) fn run(args: &Run, seed: Option<u64>) -> anyhow::Result<()> {
    let mut study = Study::read(&args.study)?;
    study.seed = seed.unwrap_or(study.seed);
    execute(&study, args.shard, &args.out)
}

pub(crate) fn merge(args: &Merge) -> anyhow::Result<()> {
    let shards = terminal::while_spinning("checking the shards", || Shards::open(&args.shards))?;
    terminal::profile_notes(shards.plan().notes());
    let mut output = open_for_report(shards.plan(), &args.out)?;
    let results = terminal::while_spinning("merging", || shards.merge(&mut output))?;
    publish(&results, output, &args.out)
}

fn execute(study: &Study, shard: Option<Shard>, dir: &Path) -> anyhow::Result<()> {
    let plan = terminal::while_spinning("reading", || Plan::new(study))?;
    terminal::profile_notes(plan.notes());
    if let Some(shard) = shard {
        let mut output = Output::open(dir, &[])?;
        with_progress(|control| plan.evaluate_shard(shard, &mut output, control))??;
        output.finish()?;
        return terminal::say(format!(
            "Shard {shard} is in {}. Join all shards with `genebag merge`.\n",
            dir.display()
        ));
    }
    let mut output = open_for_report(&plan, dir)?;
    let results = with_progress(|control| plan.evaluate_in(&mut output, control))??.into_results();
    publish(&results, output, dir)
}

fn open_for_report(plan: &Plan, dir: &Path) -> anyhow::Result<Output> {
    let profiles: Vec<&str> = plan.notes().map(|(name, _)| name).collect();
    Ok(Output::open(dir, &genebag_report::study_file_names(&profiles))?)
}

fn with_progress<T>(work: impl FnOnce(&Control<'_>) -> T) -> anyhow::Result<T> {
    let (bar, start) = (terminal::bar()?, Once::new());
    let show = |done: usize, total: usize| {
        start.call_once(|| {
            if done > 0 {
                terminal::message(Note::info(format!(
                    "resuming an interrupted run: {done} of {total} splits are done"
                )));
            }
            bar.set_length(total as u64);
            bar.set_position(done as u64);
            bar.reset_eta();
        });
        bar.set_position(done as u64);
    };
    Ok(work(&Control::default().with_progress(&show).on_current_pool()))
}

fn publish(results: &Results, mut output: Output, dir: &Path) -> anyhow::Result<()> {
    for file in genebag_report::study_files(results)? {
        output.add(&file.name, file.text.as_bytes())?;
    }
    output.finish()?;
    terminal::profile_notes(
        results.profiles.iter().map(|profile| (&*profile.name, &profile.findings[..])),
    );
    terminal::say(summary::of(results, dir))
}
