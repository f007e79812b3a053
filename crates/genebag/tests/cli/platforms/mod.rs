//! Cohorts from other platforms: gene maps, and several matrices.

mod in_memory;
mod joined_models;
mod named_genes;
mod studies;

use crate::cohort::Cohort;
use crate::sandbox::Sandbox;

const QUICK: &str = "--genes 8 --bags 0";

/// 24 samples with the same signal in every laboratory, and ids that start with its name.
fn laboratory(name: &str, seed: u64) -> Cohort {
    let mut cohort = Cohort::noise(&[12, 12], 40, seed).with_signal(2.0);
    cohort.samples.iter_mut().for_each(|sample| sample.id.insert_str(0, name));
    cohort
}

fn save(sandbox: &Sandbox, name: &str, cohort: &Cohort) {
    sandbox.write(&format!("{name}.tsv"), cohort.matrix());
    sandbox.write(&format!("{name}.sheet"), cohort.sheet());
}

/// Two probes for each gene, whose mean is the gene's value, and their map.
fn as_probes(cohort: &Cohort, prefix: &str) -> (Cohort, String) {
    let mut probes = cohort.clone().pick_genes((0..cohort.genes.len()).flat_map(|gene| [gene; 2]));
    let mut map = String::from("probe\tentrez\tsymbol\n");
    for (row, id) in probes.genes.iter_mut().enumerate() {
        map += &format!("{prefix}{row}_at\t{}\t{id}\n", 1000 + row / 2);
        *id = format!("{prefix}{row}_at");
    }
    for sample in &mut probes.samples {
        for (value, offset) in sample.values.iter_mut().zip([-0.5, 0.5].iter().cycle()) {
            *value += offset;
        }
    }
    (probes, map)
}

fn scores(sandbox: &Sandbox, line: &str) -> Vec<f64> {
    sandbox.run(&format!("predict {line}")).table().numbers("score")
}
