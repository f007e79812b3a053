//! One path, from a matrix in memory, against the faster peer.

use std::time::Instant;

use genebag_enet::ElasticNet;

use super::peers::Peer;
use super::task::{Task, objectives, prepared, read};
use crate::bench::ratio::Times;
use crate::bench::timing::median;
use crate::bench::work::Work;

/// A path of milliseconds is easily disturbed.
const REPEATS: usize = 11;

/// Three quarters of a bundled profile: every fourth sample is left out.
pub(in crate::bench) fn bundled(name: &str, prep: &'static str) -> anyhow::Result<Times> {
    let cohort = read(&Work::bundled(name, prep))?;
    let values = prepared(cohort.dataset.values(), prep)?;
    let training = (0..values.rows()).filter(|sample| sample % 4 != 0).collect();
    compare(&Task { values, labels: cohort.labels, fits: vec![training], repeats: REPEATS })
}

pub(in crate::bench) fn simulated(samples: usize, genes: usize) -> anyhow::Result<Times> {
    let cohort = read(&Work::simulated(samples, genes)?)?;
    let (values, all) = (cohort.dataset.values().clone(), (0..samples).collect());
    compare(&Task { values, labels: cohort.labels, fits: vec![all], repeats: REPEATS })
}

fn compare(task: &Task) -> anyhow::Result<Times> {
    let (values, labels) = task.training_set(0)?;
    let fit = || ElasticNet::default().fit(&values, &labels);
    let reached = [objectives(&fit()?, &values, &labels)?];
    let mut seconds = Vec::new();
    for _ in 0..task.repeats {
        let start = Instant::now();
        fit()?;
        seconds.push(start.elapsed().as_secs_f64());
    }
    let genebag = median(seconds);
    println!(
        "  {} samples by {} genes; genebag: {:.2} ms",
        values.rows(),
        values.columns(),
        1e3 * genebag
    );

    let mut times = Times { genebag, peer: f64::INFINITY, peer_name: "" };
    // adelie's multinomial model has another penalty.
    let peers: &[Peer] =
        if labels.class_count() == 2 { &[Peer::Glmnet, Peer::Adelie] } else { &[Peer::Glmnet] };
    for peer in peers {
        let seconds = peer.time(task, &reached)?;
        if seconds < times.peer {
            (times.peer, times.peer_name) = (seconds, peer.name());
        }
    }
    Ok(times)
}
