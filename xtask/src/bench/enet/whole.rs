//! The whole `genebag evaluate --method enet` process against glmnet's paths alone.

use genebag_core::Seed;
use genebag_cv::Scheme;
use genebag_enet::ElasticNet;
use genebag_pipeline::DEFAULT_SEED;

use super::peers::Peer;
use super::task::{Task, objectives, read};
use crate::bench::programs::Programs;
use crate::bench::ratio::Times;
use crate::bench::timing::median;
use crate::bench::work::Work;

const INNER_FOLDS: &str = "kfold:5x1";

pub(in crate::bench) fn whole(programs: &Programs) -> anyhow::Result<Times> {
    let work =
        Work { cv: "kfold:5x3", repeats: 5, ..Work::simulated(180, 12_500)?.with_path("enet") };
    work.print_command(1);
    let runs = (0..work.repeats).map(|_| work.run(programs, 1)).collect::<Result<Vec<_>, _>>()?;
    println!("  the last of {} runs: {}", runs.len(), runs[runs.len() - 1]);

    let task = nested_task(&work)?;
    let mut reached = Vec::new();
    for fit in 0..task.fits.len() {
        let (values, labels) = task.training_set(fit)?;
        reached.push(objectives(&ElasticNet::default().fit(&values, &labels)?, &values, &labels)?);
    }
    println!("  the peer fits {} paths, without start-up, reading, prep or output", reached.len());
    let peer = Peer::Glmnet.time(&task, &reached)?;
    let genebag = median(runs.iter().map(|usage| usage.seconds));
    Ok(Times { genebag, peer, peer_name: "glmnet's paths" })
}

/// The run's own training sets, and five inner folds of each.
fn nested_task(work: &Work) -> anyhow::Result<Task> {
    let (cohort, seed) = (read(work)?, Seed::new(DEFAULT_SEED));
    let mut fits = Vec::new();
    for (number, split) in
        work.cv.parse::<Scheme>()?.splits(&cohort.labels, seed)?.iter().enumerate()
    {
        let labels = cohort.labels.pick(split.train())?;
        for fold in INNER_FOLDS.parse::<Scheme>()?.splits(&labels, seed.child("split", number))? {
            fits.push(fold.train().iter().map(|&sample| split.train()[sample]).collect());
        }
        fits.push(split.train().to_vec());
    }
    Ok(Task { values: cohort.dataset.values().clone(), labels: cohort.labels, fits, repeats: 1 })
}
