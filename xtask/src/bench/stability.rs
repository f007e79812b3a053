//! The stability study against the same pipelines in scikit-learn and PyWavelets.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};

use super::programs::{self, Programs};
use super::ratio::Times;
use super::work::Work;

const METHODS: &str = "svm,pca-svm,nmf-svm,ica-svm,mica-svm,pca-lda,mica-lda,lda";
const SPLITS: usize = 100;

/// Each profile, its prep, and how many splits the peer runs. Where it runs all, the means are
/// compared.
const PROFILES: [(&str, &str, usize); 6] = [
    ("colon", "log10,sample-z,gene-z", SPLITS),
    ("leukemia", "clip=100:16000,log10,gene-z", 5),
    ("prostate", "gene-z", 5),
    ("lymphoma", "gene-z", 5),
    ("breast", "gene-z", 5),
    ("bcr-abl", "gene-z", 5),
];

#[derive(serde::Deserialize)]
struct Peer {
    seconds: f64,
    splits: usize,
    success: BTreeMap<String, f64>,
}

pub(super) fn compare(programs: &Programs) -> anyhow::Result<Times> {
    let mut total = Times { genebag: 0.0, peer: 0.0, peer_name: "scikit-learn" };
    for (name, prep, peer_splits) in PROFILES {
        let work = Work { methods: METHODS, bags: 0, ..Work::bundled(name, prep) };
        work.print_command(1);
        let usage = work.run(programs, 1)?;

        let mut script = programs.script("stability.py");
        script.args([&work.matrix, &work.samples, &Work::results(1)]);
        script.args(["--prep", prep, "--splits", &peer_splits.to_string()]);
        let peer: Peer = programs::json(&mut script)?;
        let scaled = peer.seconds * SPLITS as f64 / peer.splits as f64;
        println!("    {usage}; the peer {scaled:.1} s, from {} of {SPLITS} splits", peer.splits);
        if peer_splits == SPLITS {
            check_means(&peer.success)?;
        }
        total.genebag += usage.seconds;
        total.peer += scaled;
    }
    Ok(total)
}

fn check_means(peer: &BTreeMap<String, f64>) -> anyhow::Result<()> {
    let summary = Work::results(1).join("summary.tsv");
    let rows = genebag_io::read_columns(&summary, &["method", "metric", "mean"], &[])?;
    for method in METHODS.split(',') {
        let key =
            [Some(method.to_string()), Some(genebag_metrics::Metric::SUCCESS.name.to_string())];
        let row = rows.iter().find(|(_, cells)| cells[..2] == key);
        let means = row.and_then(|(_, cells)| cells[2].as_ref()).zip(peer.get(method));
        let (ours, theirs) = means.with_context(|| format!("{method} has no mean success"))?;
        let [ours, theirs] = [ours.parse()?, *theirs].map(|rate| 100.0 * rate);
        println!("    {method:<9} {ours:.2}% against {theirs:.2}%");
        // The optimum of NMF is not unique.
        let points = if method == "nmf-svm" { 3.0 } else { 1.0 };
        ensure!((ours - theirs).abs() <= points, "{method} differs by over {points} points");
    }
    Ok(())
}
