//! A folder is replaced only by the same kind of run.

use std::fs;

use genebag_study::{Control, Output};

use super::runs::{EVALUATE, PREDICT, assert_spares_out, forget_checksums, plan, project};
use crate::sandbox::Sandbox;

const SHARD: &str = "run study.ron --shard 1/2";
const MERGE: &str = "merge only";

#[test]
fn each_kind_replaces_its_own_and_no_other() {
    let sandbox = project();
    sandbox.run("run study.ron --shard 1/1 --out only");
    let kinds: [(&str, &[&str]); 3] = [
        ("evaluation", &[EVALUATE, "run study.ron", MERGE]),
        ("a shard", &[SHARD]),
        ("`predict`", &[PREDICT]),
    ];
    for has_checksums in [true, false] {
        for (held, own_commands) in kinds {
            sandbox.run(&format!("{} --out out", own_commands[0]));
            if !has_checksums {
                forget_checksums(&sandbox);
            }
            for (_, commands) in kinds.iter().filter(|(kind, _)| *kind != held) {
                for command in *commands {
                    assert_spares_out(&sandbox, command, &["out", held, "would be lost"]);
                }
            }
            for command in own_commands {
                sandbox.run(&format!("{command} --out out"));
            }
            fs::remove_dir_all(sandbox.path("out")).unwrap();
        }
    }
}

#[test]
fn a_shard_does_not_replace_another() {
    let sandbox = Sandbox::with_case("shard-over-shard");
    let study = r#"(profiles: [(matrix: "m.tsv", samples: "s.tsv")], cv: "kfold:5x2")"#;
    sandbox.write("study.ron", study);
    sandbox.run("run study.ron --shard 1/2 --out out");
    for other in ["2/2", "1/3", "2/2 --seed 2"] {
        assert_spares_out(&sandbox, &format!("run study.ron --shard {other}"), &["shard 1/2"]);
        assert!(!sandbox.path("out/.genebag-unfinished").exists(), "the work was begun");
    }
    sandbox.run("run study.ron --shard 2/2 --out second");
    sandbox.run("merge out second --out merged");
}

#[test]
fn a_damaged_or_deleted_shard_can_be_run_again() {
    let sandbox = project();
    sandbox.run(&format!("{SHARD} --out out"));
    let whole = sandbox.files("out");
    sandbox.write("out/shard.bin", &whole["shard.bin"][..40]);
    sandbox.run(&format!("{SHARD} --out out"));
    fs::remove_file(sandbox.path("out/shard.bin")).unwrap();
    sandbox.run(&format!("{SHARD} --out out"));
    assert!(sandbox.files("out") == whole);
}

#[test]
fn a_folder_that_was_emptied_takes_any_kind() {
    let sandbox = project();
    sandbox.run(&format!("{EVALUATE} --out out"));
    for name in sandbox.files("out").keys().filter(|name| !name.starts_with('.')) {
        fs::remove_file(sandbox.path(&format!("out/{name}"))).unwrap();
    }
    sandbox.run(&format!("{PREDICT} --out out"));
}

#[test]
fn a_program_s_own_files_replace_each_other_but_no_results() {
    let sandbox = project();
    let write = |dir: &str, name: &str| {
        let mut output = Output::open(&sandbox.path(dir), &[name.into()])?;
        output.add(name, b"mine")?;
        output.finish()
    };
    write("own", "first.txt").unwrap();
    write("own", "second.txt").unwrap();
    assert!(sandbox.files("own").keys().eq([".genebag-files", "second.txt"]));

    sandbox.run(&format!("{EVALUATE} --out out"));
    let results = sandbox.files("out");
    assert!(write("out", "first.txt").unwrap_err().to_string().contains("evaluation"));
    assert!(sandbox.files("out") == results);
}

#[test]
fn a_refusal_comes_before_the_first_split() {
    let sandbox = project();
    sandbox.run(&format!("{PREDICT} --out out"));
    let mut output = Output::open(&sandbox.path("out"), &[]).unwrap();
    let control = Control::default().with_progress(&|_, _| panic!("the work was begun"));
    assert!(plan(&sandbox).evaluate_in(&mut output, &control).is_err());
}
