//! Samples from before and after a treatment.

use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Sandbox, assert_close};

#[test]
fn pairing_is_suggested_and_gives_the_result_of_centred_values() {
    let sandbox = Sandbox::with_case("paired-within-patient");
    let options = "--group patient --prep gene-z --cv kfold:4x2 --genes 4 --bags 5 --out out";
    sandbox
        .run(&format!("evaluate m.csv {options}"))
        .assert_says("note:", &["is paired", "--paired"]);
    let scores = |data: &str| {
        sandbox.run(&format!("evaluate {data} {options}"));
        sandbox.table("out/predictions.tsv").numbers("score")
    };
    // The centred file is rounded.
    assert_close(&scores("centred.csv"), &scores("m.csv --paired"), 0.02);
    assert!(sandbox.read("out/report.html").contains("compared within each patient"));

    let ranking = sandbox.run("rank m.csv --group patient --paired --filter bw").table();
    let mut first = ranking.texts("gene")[..4].to_vec();
    first.sort_unstable();
    assert_eq!(first, ["g1", "g2", "g3", "g4"]);
}

/// Each patient has a level of their own in every gene, which hides the signal.
fn patients(seed: u64) -> Cohort {
    let mut cohort = Cohort::noise(&[12, 12], 30, seed).with_signal(2.5);
    let levels = Cohort::noise(&[12], 30, seed + 100).map_values(|value| 4.0 * (value - 8.0));
    for (at, sample) in cohort.samples.iter_mut().enumerate() {
        sample.id = format!("s{seed}-{at}");
        sample
            .values
            .iter_mut()
            .zip(&levels.samples[at % 12].values)
            .for_each(|(own, level)| *own += level);
    }
    cohort.with_column("patient", |sample| format!("p{seed}-{}", sample % 12))
}

#[test]
fn a_paired_model_asks_for_groups() {
    let sandbox = patients(1).save();
    sandbox
        .run(&format!("fit {DATA} --group patient --paired --prep gene-z --genes 8 --out m.ron"));
    patients(2).save_in(&sandbox);
    let calls = sandbox.run(&format!("predict m.ron {DATA}")).table();
    assert_eq!(calls.texts("call"), calls.texts("truth"));
    sandbox.refuse("predict m.ron matrix.tsv", &["patient", "--group"]);
    sandbox.refuse(&format!("predict m.ron {DATA} --where label=a"), &["patient", "one sample"]);
}

#[test]
fn pairing_needs_groups_of_several_samples() {
    let mut cohort = patients(1);
    cohort.samples.pop();
    let sandbox = cohort.save();
    sandbox.refuse(&format!("rank {DATA} --paired"), &["--paired", "--group"]);
    sandbox.refuse(&format!("rank {DATA} --paired --group patient"), &["`patient`", "`p1-11`"]);
    sandbox.run(&format!("rank {DATA} --paired --group patient --where patient!=p1-11"));
}

#[test]
fn paired_shards_with_subgroups_merge_to_the_bytes_of_a_single_run() {
    let sandbox = patients(1).with_column("sex", |sample| ["f", "m"][sample % 2].into()).save();
    let study = r#"(
        profiles: [(matrix: "matrix.tsv", samples: "sheet.tsv", prep: "gene-z", group: "patient",
                    paired: true, by: ["sex"], merge_classes: ["after=b"], where: ["patient!=p1-3"])],
        methods: [(genes: "4,tuned", bags: 3)], cv: "kfold:3x2", permutations: 2,
    )"#;
    sandbox.assert_shards_and_saved_study_agree(study);
    assert_eq!(sandbox.table("merged/subgroups.tsv").number("value=m metric=success", "n"), 10.0);
}
