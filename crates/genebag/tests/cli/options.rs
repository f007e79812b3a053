//! Options and study files that are wrong.

use crate::cohort::{Cohort, DATA};

#[test]
fn an_option_that_does_not_parse_exits_with_2_and_is_named() {
    let sandbox = Cohort::easy().save();
    for option in [
        "--genes 0",
        "--genes 4,,8",
        "--cv kfold:1x1",
        "--cv holdout:1.5x10",
        "--cv column:",
        "--cv random",
        "--prep log3",
        "--prep clip=9:1",
        "--c -1",
        "--c NaN",
        "--gamma 0",
        "--bags many",
        "--method forest",
        "--filter best",
        "--kernel sigmoid",
        "--where split",
        "--threads 0",
    ] {
        let outcome = sandbox.attempt(&format!("evaluate {DATA} {option} --out out"));
        assert_eq!(outcome.status, 2, "{option}");
        outcome.assert_says("error:", &[option.split(' ').next().unwrap()]);
    }
    assert_eq!(sandbox.attempt("run study.ron --shard 0/3 --out out").status, 2);
    assert!(!sandbox.path("out").exists());
}

#[test]
fn an_option_that_does_not_suit_the_data_exits_with_1() {
    let sandbox = Cohort::easy().save();
    for (option, words) in [
        ("--label stage", &["stage", "label"][..]),
        ("--positive c", &["`c`", "`a`, `b`"]),
        ("--group patient", &["patient"]),
        ("--where label=c", &["label", "c"]),
        ("--where label=a", &["class"]),
        ("--cv column:label", &["train", "test"]),
        ("--cv by:label", &["no training sample", "class a"]),
        ("--cv file:absent.tsv", &["absent.tsv"]),
        ("--cv holdout:0.01x5", &["holdout"]),
        ("--cv kfold:5x999999999", &["at most 1,000,000"]),
        ("--prep vary=100:100", &["vary"]),
        ("--method svm,svm", &["svm", "twice"]),
        ("--bags 999999999", &["limit"]),
        ("--permutations 999999999", &["limit"]),
    ] {
        let outcome = sandbox.attempt(&format!("evaluate {DATA} {option} --out out"));
        assert!(matches!(outcome.status, 1 | 2), "{option}");
        outcome.assert_says("error:", words);
        assert!(!sandbox.path("out").exists());
    }
}

#[test]
fn a_malformed_matrix_is_refused_with_the_place() {
    let cohort = Cohort::easy();
    let sandbox = cohort.save();
    sandbox.write(
        "matrix.tsv",
        cohort.matrix().replace(&cohort.samples[4].values[30].to_string(), "high"),
    );
    sandbox.refuse(&format!("evaluate {DATA} --out out"), &["matrix.tsv", "line 32", "high"]);
    assert!(!sandbox.path("out").exists());
}

#[test]
fn a_wrong_study_file_is_refused_with_the_cause() {
    let sandbox = Cohort::easy().save();
    let profiles = r#"profiles: [(matrix: "matrix.tsv", samples: "sheet.tsv")]"#;
    for (rest, words) in [
        ("\nmethods: [(bgas: 5)]", &["study.ron", "line 2", "bgas"][..]),
        ("methods: [(c: NaN)]", &["C"]),
        ("methods: [(gamma: inf)]", &["gamma"]),
        (r#"methods: [(method: "pca-svm", variance: 2.0)]"#, &["variance"]),
        (r#"methods: [(method: "pca-tree")]"#, &["pca-tree", "pca-svm"]),
        ("methods: []", &["at least one"]),
        (r#"reference: "lda""#, &["reference", "lda"]),
        ("version: 2, novelty: 1", &["study.ron", "newer"]),
    ] {
        sandbox.write("study.ron", format!("({profiles}, {rest})"));
        sandbox.refuse("run study.ron --out out", words);
    }
}

#[test]
fn a_study_file_may_come_from_a_windows_editor() {
    let sandbox = Cohort::easy().save();
    let study = "\u{feff}(profiles: [(matrix: \"matrix.tsv\", samples: \"sheet.tsv\")],\r\n methods: [(method: \"SVM\", c: 1, genes: \"4, All\")])\r\n";
    sandbox.write("utf-8.ron", study);
    sandbox
        .write("utf-16.ron", study.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    sandbox.run("run utf-8.ron --out 8");
    sandbox.run("run utf-16.ron --out 16");
    sandbox.assert_same_files("8", "16");
}

#[test]
fn a_control_character_in_a_file_does_not_reach_the_terminal() {
    let mut cohort = Cohort::easy();
    cohort.samples[..20].iter_mut().for_each(|sample| sample.label = "z\u{1b}[2J".into());
    let sandbox = cohort.save();
    for command in ["inspect", "evaluate --genes 2 --out out", "fit --genes 2 --out model.ron"] {
        let outcome = sandbox.run(&format!("{command} {DATA}"));
        let printed = outcome.stdout + &outcome.stderr;
        assert!(printed.contains("[2J") && !printed.contains('\u{1b}'), "{printed}");
    }
}
