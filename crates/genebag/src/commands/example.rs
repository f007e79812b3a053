use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, ensure};
use genebag_core::Seed;
use genebag_io::{Table, write_whole};

use crate::terminal;

const GENES: usize = 500;
/// The first genes differ between the classes, alternately up and down.
const MARKERS: usize = 20;
const SHIFT: f64 = 0.9;
const TRAINING: Range<usize> = 0..60;
const NEW: Range<usize> = 60..72;

pub(crate) fn run(dir: &Path, seed: u64) -> anyhow::Result<()> {
    let seed = Seed::new(seed);
    let files = [
        ("expression.tsv", matrix(TRAINING, seed).as_bytes().to_vec()),
        ("samples.tsv", sheet(TRAINING).as_bytes().to_vec()),
        ("new-cohort.tsv", matrix(NEW, seed).as_bytes().to_vec()),
        ("study.ron", include_bytes!("example.ron").to_vec()),
    ];
    for (name, bytes) in &files {
        let path = dir.join(name);
        ensure!(
            !path.exists() || fs::read(&path).is_ok_and(|old| old == *bytes),
            "{}: this would be overwritten; move it, or choose another folder",
            path.display()
        );
    }
    fs::create_dir_all(dir).with_context(|| dir.display().to_string())?;
    for (name, bytes) in files.iter().filter(|(name, _)| !dir.join(name).exists()) {
        write_whole(&dir.join(name), bytes)?;
    }
    let text = format!(
        "Wrote {} simulated samples of {GENES} genes, of which the first {MARKERS} differ between the classes.
In {}, try:

genebag evaluate expression.tsv --samples samples.tsv --out results
genebag fit expression.tsv --samples samples.tsv --out model.ron
genebag predict model.ron new-cohort.tsv
genebag run study.ron --out study-results
",
        TRAINING.len(),
        dir.display()
    );
    terminal::say(text)
}

fn id(sample: usize) -> String {
    format!("S{:02}", sample + 1)
}

fn is_tumour(sample: usize) -> bool {
    sample % 2 == 1
}

fn sheet(samples: Range<usize>) -> Table {
    let mut table = Table::with_header(&["sample", "label", "batch"]);
    for sample in samples {
        let label = if is_tumour(sample) { "tumour" } else { "normal" };
        table.text(&id(sample)).text(label).text(["A", "B", "C"][sample % 3]).end_row();
    }
    table
}

/// Log intensities: each gene's own level, plus normal noise.
fn matrix(samples: Range<usize>, seed: Seed) -> Table {
    let mut table = Table::new();
    samples.clone().fold(table.text("gene"), |table, sample| table.text(&id(sample))).end_row();
    for gene in 0..GENES {
        let seed = seed.child("gene", gene);
        let level = 6.0 + 4.0 * seed.draws().uniform();
        table.text(&format!("GENE{:03}", gene + 1));
        for sample in samples.clone() {
            let shift =
                if gene < MARKERS && is_tumour(sample) { [SHIFT, -SHIFT][gene % 2] } else { 0.0 };
            let value = level + shift + seed.child("sample", sample).draws().normal();
            table.number((value * 1000.0).round() / 1000.0);
        }
        table.end_row();
    }
    table
}
