//! What a run may do to its output folder.

use std::process::Stdio;
use std::time::Duration;

use crate::cohort::{Cohort, DATA};
use crate::sandbox::Sandbox;

const QUICK: &str = "--genes 4 --bags 0 --cv kfold:2x1";

#[test]
fn the_tables_start_with_their_promised_columns() {
    let sandbox = Cohort::easy().save();
    sandbox.write("other.tsv", Cohort::noise(&[20, 20], 60, 2).matrix());
    sandbox.write(
        "study.ron",
        r#"(profiles: [(matrix: "matrix.tsv", samples: "sheet.tsv"), (matrix: "other.tsv", samples: "sheet.tsv")],
            methods: [(genes: "4", bags: 0)], cv: "holdout:0.5x5")"#,
    );
    sandbox.run("run study.ron --out out");
    let tables = sandbox.files("out").into_keys().filter(|name| name.ends_with(".tsv"));
    let headers = tables.map(|name| {
        format!("{name}: {}\n", sandbox.table(&format!("out/{name}")).header.join(" "))
    });
    insta::assert_snapshot!("columns", headers.collect::<String>());
}

#[test]
fn a_run_replaces_only_the_files_of_an_earlier_one() {
    let sandbox = Cohort::easy().save();
    sandbox.run(&format!("fit {DATA} --out model.ron"));
    sandbox.run(&format!("predict model.ron {DATA} --out out"));
    sandbox.write("out/notes.txt", "mine");
    assert!(sandbox.path("out/summary.tsv").exists());
    sandbox.run("predict model.ron matrix.tsv --out out");
    assert_eq!(sandbox.read("out/notes.txt"), "mine");
    assert!(!sandbox.path("out/summary.tsv").exists());
    assert_eq!(sandbox.table("out/predictions.tsv").rows.len(), 40);
}

#[test]
fn a_clash_with_another_file_stops_the_run() {
    for name in ["summary.tsv", "study.ron", "report.html"] {
        let sandbox = Cohort::easy().save();
        sandbox.write(&format!("out/{name}"), "mine");
        sandbox.refuse(&format!("evaluate {DATA} {QUICK} --out out"), &[name, "overwritten"]);
        assert_eq!(std::fs::read_dir(sandbox.path("out")).unwrap().count(), 1);
        assert_eq!(sandbox.read(&format!("out/{name}")), "mine");
    }
}

#[test]
fn a_failure_leaves_no_output_and_keeps_the_earlier_run() {
    let mut cohort = Cohort::easy();
    cohort.samples[9].values[3] = -100.0;
    let sandbox = cohort.save();
    let failing = format!("evaluate {DATA} {QUICK} --prep vary=1:0,log2 --out out");
    sandbox.refuse(&failing, &["s009", "g3", "floor"]);
    assert!(!sandbox.path("out").exists());

    sandbox.run(&format!("evaluate {DATA} {QUICK} --out out"));
    let earlier = sandbox.files("out");
    sandbox.refuse(&failing, &["s009"]);
    assert!(sandbox.files("out") == earlier);
}

/// Kills the command once it has stored some of its work.
fn interrupt(sandbox: &Sandbox, line: &str) {
    let mut child =
        sandbox.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let journal = sandbox.path("out/.genebag-unfinished/journal");
    while !journal.metadata().is_ok_and(|file| file.len() > 20_000) {
        assert!(child.try_wait().unwrap().is_none(), "the run ended before it could be killed");
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!sandbox.path("out/summary.tsv").exists());
}

#[test]
fn a_killed_run_resumes_to_the_same_bytes() {
    let sandbox = Cohort::easy().save();
    let line = format!("evaluate {DATA} --bags 20 --cv kfold:5x2 --permutations 60 --threads 1");
    sandbox.run(&format!("{line} --out whole"));
    interrupt(&sandbox, &format!("{line} --out out"));
    sandbox.run(&format!("{line} --out out")).assert_says("note:", &["resuming"]);
    sandbox.assert_same_files("whole", "out");
    assert!(!sandbox.path("out/.genebag-unfinished").exists());
}

#[test]
fn a_killed_run_is_not_resumed_on_other_data() {
    let mut cohort = Cohort::easy();
    let sandbox = cohort.save();
    let line = format!("evaluate {DATA} --bags 20 --cv kfold:5x2 --permutations 60 --threads 1");
    interrupt(&sandbox, &format!("{line} --out out"));
    cohort.samples[0].values[0] += 1.0;
    cohort.save_in(&sandbox);
    assert!(!sandbox.run(&format!("{line} --out out")).stderr.contains("resuming"));
}

#[test]
fn ids_stay_text_in_tables_and_on_the_page() {
    let mut cohort = Cohort::easy();
    for (sample, id) in cohort.samples.iter_mut().zip(["=1+1", "<script>", "01005"]) {
        sample.id = id.into();
    }
    cohort.genes[0] = "@SUM(A1)".into();
    let sandbox = cohort.save();
    sandbox.run(&format!("evaluate {DATA} --genes 16 --cv kfold:2x1 --out out"));
    let predictions = sandbox.table("out/predictions.tsv");
    assert!(
        ["'=1+1", "<script>", "01005"].iter().all(|id| predictions.texts("sample").contains(id))
    );
    assert!(sandbox.table("out/genes.tsv").texts("gene").contains(&"'@SUM(A1)"));
    assert!(!sandbox.read("out/report.html").contains("<script>"));
    sandbox.run(&format!("evaluate {DATA} --genes 16 --cv file:out/splits.tsv --out again"));
    assert_eq!(sandbox.table("again/predictions.tsv"), predictions);
}
