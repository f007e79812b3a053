//! `genebag adapt`: its files, its errors, and the warning that leads to it.

use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Sandbox, checkout};

const ADAPT: &str = "adapt model.ron new.tsv --out new.ron";

/// Raw intensities, of which each gene has a level of its own.
fn other_laboratory(sizes: &[usize]) -> Cohort {
    let mut cohort = Cohort::noise(sizes, 60, 7).with_signal(1.5);
    for sample in &mut cohort.samples {
        for (gene, value) in sample.values.iter_mut().enumerate() {
            *value = (*value + if gene < 5 { 4.0 } else { (gene % 3) as f64 }).exp2();
        }
    }
    cohort
}

/// Holds model.ron, and the other laboratory's new.tsv and new-sheet.tsv.
fn with_model(options: &str) -> Sandbox {
    let sandbox = Cohort::easy().save();
    sandbox.run(&format!("fit {DATA} --bags 5 {options} --out model.ron"));
    sandbox.write("new.tsv", other_laboratory(&[15, 15]).matrix());
    sandbox.write("new-sheet.tsv", other_laboratory(&[15, 15]).sheet());
    sandbox
}

#[test]
fn the_warning_of_a_shift_gives_a_command_that_cures_it() {
    let sandbox = with_model("--genes 10");
    sandbox.copy(&sandbox.path("model.ron"), "my model.ron");
    sandbox.copy(&sandbox.path("new.tsv"), "it's $new.tsv");
    sandbox.write("adapted-to-it's $new.ron", "taken");
    let data = r#""it's \$new.tsv" --samples new-sheet.tsv --exclude 'g5?'"#;

    let before = sandbox.run(&format!("predict 'my model.ron' {data} --out before"));
    let warning = before.stderr.lines().find(|line| line.contains("cohort is shifted")).unwrap();
    let command = warning.split_once(": genebag ").unwrap().1;
    let words = shlex::split(command).unwrap();
    let out = "adapted-to-it's $new-2.ron";
    assert_eq!(words[..3], ["adapt", "my model.ron", "it's $new.tsv"]);
    assert_eq!(words[3..], ["--samples", "new-sheet.tsv", "--exclude", "g5?", "--out", out]);

    sandbox.run(command).assert_says("note:", &["both classes are present"]);
    sandbox.copy(&sandbox.path(out), "new.ron");
    sandbox.run(&format!("predict new.ron {data} --out after")).assert_no_warning();
    let accuracy = |dir| sandbox.table(&format!("{dir}/summary.tsv")).mean("metric=success");
    assert!(accuracy("before") < 0.6 && accuracy("after") > 0.9);
    assert!(sandbox.read("after/report.html").contains("adapted to 30 samples"));
}

#[test]
fn changing_the_labels_changes_no_call() {
    let sandbox = with_model("--genes 10");
    sandbox.run(ADAPT);
    let unlabelled = sandbox.run("predict new.ron new.tsv").table();
    for labels in [["a", "b", "b"], ["b", "b", "b"], ["a", "NA", "c"]] {
        let mut cohort = other_laboratory(&[15, 15]);
        for (sample, label) in cohort.samples.iter_mut().zip(labels.iter().cycle()) {
            sample.label = (*label).into();
        }
        sandbox.write("other.tsv", cohort.sheet());
        sandbox.run("adapt model.ron new.tsv --samples other.tsv --out other.ron");
        assert!(sandbox.read("other.ron") == sandbox.read("new.ron"));
        let labelled = sandbox.run("predict other.ron new.tsv --samples other.tsv").table();
        assert_eq!(labelled.texts("call"), unlabelled.texts("call"));
    }
}

#[test]
fn no_input_is_overwritten() {
    let sandbox = with_model("--genes 10");
    std::fs::hard_link(sandbox.path("model.ron"), sandbox.path("link.ron")).unwrap();
    let before = sandbox.files(".");
    let start = "adapt model.ron new.tsv --samples new-sheet.tsv --out";
    for out in ["model.ron", "./model.ron", "link.ron", "absent/../model.ron"] {
        sandbox.refuse(&format!("{start} {out}"), &["never overwritten"]);
    }
    for out in ["new.tsv", "new-sheet.tsv"] {
        sandbox.refuse(&format!("{start} {out}"), &["not a model"]);
    }
    assert!(sandbox.files(".") == before);
}

#[test]
fn bad_input_gets_its_cause_and_leaves_no_file() {
    let sandbox = with_model("--genes 10");
    for share in ["0", "1", "15", "-0.2", "NaN"] {
        sandbox.refuse(&format!("{ADAPT} --prevalence {share}"), &["above 0 and below 1"]);
    }
    let refuse = |cohort: Cohort, words: &[&str]| {
        sandbox.write("new.tsv", cohort.matrix());
        sandbox.refuse(ADAPT, words);
    };
    let cohort = || other_laboratory(&[15, 15]);
    refuse(other_laboratory(&[5, 4]), &["at least 10 samples", "has 9"]);
    refuse(cohort().pick_genes(10..60), &["of its weight remains", "needs 20%", "--only-genes"]);
    refuse(cohort().map_values(|_| 7.0), &["do not vary"]);
    let genes = (0..60).map(|gene| format!("probe{gene}")).collect();
    refuse(Cohort { genes, ..cohort() }, &["another kind of gene id"]);
    assert!(!sandbox.path("new.ron").exists());
}

#[test]
fn a_model_of_pairs_is_saved_as_it_is() {
    let sandbox = with_model("--method tsp --genes 6");
    sandbox.run(ADAPT).assert_says("note:", &["needs no adapting"]);
    assert!(sandbox.read("new.ron") == sandbox.read("model.ron"));
}

#[test]
fn released_models_are_adapted() {
    let (sandbox, stored) = (Sandbox::new(), checkout().join("fixtures/stored/1"));
    sandbox.copy(&stored.join("training.tsv"), "own.tsv");
    let mut shifted = sandbox.table("own.tsv");
    for (gene, row) in shifted.rows.iter_mut().enumerate() {
        for cell in row[1..].iter_mut() {
            let factor = 2.0 + (gene % 4) as f64;
            *cell = cell.parse().map_or(cell.clone(), |value: f64| (factor * value).to_string());
        }
    }
    let lines = [&shifted.header].into_iter().chain(&shifted.rows);
    sandbox.write("new.tsv", lines.map(|line| line.join("\t") + "\n").collect::<String>());

    for name in ["linear", "gaussian", "nmf-polynomial", "mica-three-classes"] {
        sandbox.copy(&stored.join(format!("models/{name}.ron")), "model.ron");
        sandbox.run(ADAPT);
        let adapted = sandbox.run("predict new.ron new.tsv");
        assert!(!adapted.stderr.contains("shifted"), "{}", adapted.stderr);
        let (found, own) = (adapted.table(), sandbox.run("predict model.ron own.tsv").table());
        let (found, own) = (found.texts("call"), own.texts("call"));
        let same = found.iter().zip(&own).filter(|(found, own)| found == own).count();
        assert!(4 * same >= 3 * own.len(), "{name}: {same} of {}", own.len());
    }
}
