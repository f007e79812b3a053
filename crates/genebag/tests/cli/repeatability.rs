//! The same study gives the same bytes.

use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Sandbox, assert_close};

const OPTIONS: &str =
    "--method svm,pca-lda,nmf-svm --genes 4,all,tuned --bags 10 --cv kfold:3x2 --permutations 2";

#[test]
fn on_any_number_of_threads() {
    let sandbox = Cohort::easy().save();
    for threads in [1, 2, 8] {
        sandbox.run(&format!("evaluate {DATA} {OPTIONS} --threads {threads} --out {threads}"));
    }
    sandbox.assert_same_files("1", "2");
    sandbox.assert_same_files("1", "8");
}

#[test]
fn when_threads_share_one_large_split() {
    let sandbox = Cohort::noise(&[300, 300], 1200, 1).with_signal(0.5).with_split().save();
    for threads in [1, 3] {
        let options = format!("--genes 16,all --bags 12 --cv column:split --threads {threads}");
        sandbox.run(&format!("evaluate {DATA} {options} --out {threads}"));
    }
    sandbox.assert_same_files("1", "3");
}

#[test]
fn with_the_samples_in_another_order() {
    let mut cohort = Cohort::easy();
    let sandbox = cohort.save();
    sandbox.run(&format!("evaluate {DATA} {OPTIONS} --out sorted"));
    cohort.samples.rotate_left(7);
    sandbox.write("matrix.tsv", cohort.matrix());
    cohort.samples.reverse();
    sandbox.write("sheet.tsv", cohort.sheet());
    sandbox.run(&format!("evaluate {DATA} {OPTIONS} --out shuffled"));
    sandbox.assert_same_files("sorted", "shuffled");
}

#[test]
fn from_the_resolved_study_in_another_folder() {
    let sandbox = Cohort::easy().save();
    sandbox.run(&format!("evaluate {DATA} {OPTIONS} --seed 7 --out first"));
    let elsewhere = Sandbox::new();
    let run = elsewhere.command("run --out out").arg(sandbox.path("first/study.ron")).output();
    assert!(run.unwrap().status.success());
    let tables = sandbox.files("first").into_iter().filter(|(name, _)| name != "report.html");
    for (name, bytes) in tables {
        assert!(elsewhere.files("out")[&name] == bytes, "{name} differs");
    }
}

#[test]
fn from_the_splits_of_an_earlier_run() {
    let sandbox = Cohort::easy().save();
    for scheme in ["kfold:4x3", "bootstrap:12"] {
        sandbox.run(&format!("evaluate {DATA} --genes 8 --cv {scheme} --out first"));
        sandbox.run(&format!("evaluate {DATA} --genes 8 --cv file:first/splits.tsv --out second"));
        assert!(sandbox.read("first/predictions.tsv") == sandbox.read("second/predictions.tsv"));
    }
}

#[test]
fn other_gene_counts_and_methods_leave_the_draws_alone_but_a_seed_does_not() {
    let sandbox = Cohort::easy().save();
    let scores = |options: &str| {
        sandbox.run(&format!("evaluate {DATA} {options} --cv kfold:4x2 --out out"));
        sandbox.table("out/predictions.tsv").only("method=svm genes=16").numbers("score")
    };
    let alone = scores("--genes 16");
    assert_close(&scores("--genes 2,16,all --method lda,svm"), &alone, 1e-4);
    assert_ne!(scores("--genes 16 --seed 2"), alone);
}
