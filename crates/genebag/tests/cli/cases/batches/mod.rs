//! `--adjust-batch`.

mod arithmetic;
mod leaks;
mod messages;
mod models;
mod shards;

use genebag_core::Seed;

use crate::cohort::{Cohort, Sample};
use crate::sandbox::{Sandbox, Table};

const ADJUSTED: &str = "matrix.tsv --samples sheet.tsv --batch site --adjust-batch";

/// Of 72 samples, `split` tests every fourth. `large` trains on 30, `ten` on 10, `nine` on 9,
/// `few` on 4 and `one` on 1, and `new` is only tested.
fn site(sample: usize) -> &'static str {
    if sample.is_multiple_of(4) {
        return ["large", "ten", "nine", "few", "one", "new"][sample / 4 % 6];
    }
    // A step that shares no factor with 54 deals the classes out to the sites.
    match (sample - sample / 4 - 1) * 7 % 54 {
        0..30 => "large",
        30..40 => "ten",
        40..49 => "nine",
        49..53 => "few",
        _ => "one",
    }
}

/// 72 samples in classes of these sizes, with no batch effect yet.
fn in_sites(sizes: &[usize], site: impl Fn(usize) -> &'static str) -> Cohort {
    let cohort = Cohort::noise(sizes, 40, 3).with_signal(1.2);
    cohort.with_column("site", |sample| site(sample).into()).with_split()
}

/// Three sites of 24 that each hold both classes.
fn in_three_sites() -> Cohort {
    in_sites(&[42, 30], |sample| ["Oslo", "Lund", "Bonn"][sample % 3])
}

fn site_of(sample: &Sample) -> &str {
    &sample.notes[0].1
}

fn is_tested(sample: &Sample) -> bool {
    sample.notes[1].1 == "test"
}

/// Each site moves each gene by an amount of its own.
fn shifted(mut cohort: Cohort) -> Cohort {
    for sample in &mut cohort.samples {
        let mut draws = Seed::new(5).child(site_of(sample), 0).draws();
        sample.values.iter_mut().for_each(|value| *value += 3.0 * draws.normal());
    }
    cohort
}

fn predictions(cohort: &Cohort, options: &str) -> Table {
    let sandbox: Sandbox = cohort.save();
    sandbox.run(&format!("evaluate {options} --out out"));
    sandbox.table("out/predictions.tsv")
}
