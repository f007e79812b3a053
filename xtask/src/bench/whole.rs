//! The whole `genebag evaluate` process against `BaggingClassifier(SVC)`.

use anyhow::ensure;

use super::programs::{self, Programs};
use super::ratio::Times;
use super::timing::median;
use super::work::Work;

/// LIBSVM stops at a KKT violation of 0.001, on scores whose margins are at ±1.
const SINGLE_TOLERANCE: f64 = 0.01;
/// Two ensembles that differ only in their draws measure about 1.
const BAGGED_TOLERANCE: f64 = 1.5;

/// The part of the work that the peer runs, and the most memory that genebag aims to use.
pub(super) struct Setting {
    peer_splits: usize,
    peer_bags: usize,
    megabytes: Option<f64>,
}

pub(super) const COLON: Setting =
    Setting { peer_splits: 10, peer_bags: 100, megabytes: Some(100.0) };
pub(super) const LARGE: Setting = Setting { peer_splits: 1, peer_bags: 10, megabytes: None };

#[derive(serde::Deserialize)]
struct Peer {
    /// The splits of the whole work.
    splits: usize,
    /// Preprocessing, selection and the single classifiers.
    other_seconds: f64,
    bagging_seconds: f64,
    single_difference: f64,
    bagged_difference: f64,
}

pub(super) fn compare(
    programs: &Programs,
    work: &Work,
    setting: &Setting,
) -> anyhow::Result<Times> {
    let Setting { peer_splits, peer_bags, megabytes } = *setting;
    work.print_command(1);
    let runs = (0..work.repeats).map(|_| work.run(programs, 1)).collect::<Result<Vec<_>, _>>()?;
    println!("  the last of {} runs: {}", runs.len(), runs[runs.len() - 1]);
    if let Some(target) = megabytes {
        let peak = runs.iter().map(|usage| usage.peak_megabytes).fold(0.0, f64::max);
        let verdict = if peak < target { "reached" } else { "missed" };
        println!("  peak memory {peak:.0} MB, target under {target} MB: {verdict}");
    }

    let mut script = programs.script("bagging.py");
    script.args([&work.matrix, &work.samples, &Work::results(1)]);
    script.args(["--prep", work.prep, "--genes", work.genes]);
    script.arg(format!("--splits={peer_splits}")).arg(format!("--bags={peer_bags}"));
    let peer: Peer = programs::json(script.arg(format!("--genebag-bags={}", work.bags)))?;
    let Peer { splits, single_difference, bagged_difference, .. } = peer;
    println!(
        "  the peer ran {peer_splits} of {splits} splits with {peer_bags} of {} bags in {:.1} s, \
         without start-up, reading or output; its time is scaled to the whole",
        work.bags,
        peer.other_seconds + peer.bagging_seconds
    );
    println!(
        "  single scores differ by {single_difference:.1e} (root mean square), and bagged ones by \
         {bagged_difference:.2} times what other draws explain"
    );
    ensure!(
        single_difference <= SINGLE_TOLERANCE && bagged_difference <= BAGGED_TOLERANCE,
        "genebag and scikit-learn disagree; the limits are {SINGLE_TOLERANCE} and {BAGGED_TOLERANCE}"
    );

    let all_bags = peer.bagging_seconds * work.bags as f64 / peer_bags as f64;
    let times = Times {
        genebag: median(runs.iter().map(|usage| usage.seconds)),
        peer: (peer.other_seconds + all_bags) * splits as f64 / peer_splits as f64,
        peer_name: "BaggingClassifier",
    };
    times.print_per_fit(splits * work.genes.split(',').count() * (1 + work.bags));
    Ok(times)
}
