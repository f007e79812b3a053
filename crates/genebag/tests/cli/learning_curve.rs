//! `--learning-curve`.

use genebag_core::Stop;
use genebag_study::{Control, Output, Plan, Study};

use crate::cohort::{Cohort, DATA};
use crate::sandbox::Sandbox;

#[test]
fn it_rises_to_the_headline_result_and_changes_no_other_table() {
    let sandbox = Cohort::noise(&[60, 40], 200, 1).with_signal(0.9).save();
    let options = "--genes 4,16,tuned --bags 5 --cv kfold:5x2";
    let outcome = sandbox.run(&format!("evaluate {DATA} {options} --learning-curve --out out"));
    assert!(outcome.stdout.contains("number of training samples"));
    let curve = sandbox.table("out/learning.tsv");
    assert_eq!(curve.header, ["profile", "training_samples", "metric", "mean", "sd"]);
    let auc = curve.only("metric=auc");
    assert_eq!(auc.numbers("training_samples"), [20.0, 40.0, 60.0, 80.0]);
    assert!(auc.numbers("mean")[0] + 0.1 < auc.numbers("mean")[3]);
    let summary = sandbox.table("out/summary.tsv").only("genes=tuned rule=avg");
    for metric in ["metric=auc", "metric=balanced_accuracy", "metric=success"] {
        assert_eq!(curve.only("training_samples=80").mean(metric), summary.mean(metric));
    }
    assert!(sandbox.read("out/learning.svg").contains("Training samples"));

    let with = sandbox.files("out");
    sandbox.run(&format!("evaluate {DATA} {options} --out out"));
    assert!(
        !sandbox.path("out/learning.tsv").exists() && !sandbox.path("out/learning.svg").exists()
    );
    for table in ["summary.tsv", "predictions.tsv", "splits.tsv", "genes.tsv"] {
        assert!(sandbox.files("out")[table] == with[table], "{table} differs");
    }
}

#[test]
fn noise_stays_at_chance_although_each_patient_has_three_equal_samples() {
    let mut cohort =
        Cohort::noise(&[60, 60], 100, 2).with_column("patient", |it| (it / 3).to_string());
    for sample in 0..120 {
        cohort.samples[sample].values = cohort.samples[sample / 3 * 3].values.clone();
    }
    let sandbox = cohort.save();
    let options = "--group patient --genes all --bags 0 --learning-curve";
    sandbox.run(&format!("evaluate {DATA} {options} --out out"));
    let curve = sandbox.table("out/learning.tsv").only("metric=balanced_accuracy");
    assert_eq!(curve.numbers("training_samples"), [24.0, 48.0, 72.0, 96.0]);
    assert!(curve.numbers("mean").iter().all(|&mean| mean < 0.7));
}

#[test]
fn every_learner_and_scheme_takes_the_smallest_sets() {
    let sandbox = Cohort::noise(&[6, 5, 4], 30, 3).with_signal(2.0).save();
    for options in [
        "--method lda --cv loo",
        "--method enet --cv bootstrap:3",
        "--method pam --cv holdout:0.3x1",
        "--method tsp --cv kfold:2x1",
        "--method pca-svm --components 8 --cv kfold:3x1",
    ] {
        sandbox.run(&format!("evaluate {DATA} {options} --bags 0 --learning-curve --out out"));
        let curve = sandbox.table("out/learning.tsv").only("metric=sensitivity:c");
        assert!(curve.numbers("training_samples").is_sorted_by(|a, b| a < b), "{options}");
    }
}

fn with_study() -> Sandbox {
    let cohort = Cohort::easy().with_column("patient", |sample| (sample / 2).to_string());
    let sandbox = cohort.with_column("age", |sample| (40 + sample * 7 % 23).to_string()).save();
    let study = r#"(
        profiles: [
            (matrix: "matrix.tsv", samples: "sheet.tsv", group: "patient", covariates: "age"),
            (name: "again", matrix: "matrix.tsv", samples: "sheet.tsv", cv: "bootstrap:2"),
        ],
        methods: [(genes: "4,all,tuned", bags: 3), (method: "dlda", genes: "8", bags: 0)],
        cv: "kfold:3x1",
        permutations: 1,
        learning_curve: true,
    )"#;
    sandbox.write("study.ron", study);
    sandbox.run("run study.ron --threads 3 --out whole");
    sandbox
}

#[test]
fn shards_merge_to_the_bytes_of_a_single_run() {
    let sandbox = with_study();
    for shard in 1..=2 {
        sandbox.run(&format!("run study.ron --shard {shard}/2 --threads {shard} --out {shard}"));
    }
    sandbox.run("merge 2 1 --out merged");
    assert!(sandbox.path("merged/learning.tsv").is_file());
    sandbox.assert_same_files("whole", "merged");
}

#[test]
fn a_run_that_stops_within_the_curve_resumes_to_the_same_bytes() {
    let sandbox = with_study();
    let plan = Plan::new(&Study::read(&sandbox.path("study.ron")).unwrap()).unwrap();
    let stop = Stop::new();
    // The first profile's splits and its permutation count for 6.
    let stop_at_ten = |done: usize, _| {
        if done >= 10 {
            stop.request();
        }
    };
    let control = Control::default().with_progress(&stop_at_ten).with_stop(&stop);
    let mut output = Output::open(&sandbox.path("resumed"), &[]).unwrap();
    assert!(plan.evaluate_in(&mut output, &control).is_err());
    drop(output);
    sandbox.run("run study.ron --out resumed").assert_says("note:", &["resuming"]);
    sandbox.assert_same_files("whole", "resumed");
}
