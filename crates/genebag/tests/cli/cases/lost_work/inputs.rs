//! A run overwrites neither what it reads nor what the user has edited.

use genebag_study::{Control, Output};

use super::runs::{
    EVALUATE, PREDICT, STUDY, assert_spares_out, edit, forget_checksums, plan, project,
};
use crate::sandbox::Sandbox;

fn evaluated() -> Sandbox {
    let sandbox = project();
    sandbox.run(&format!("{EVALUATE} --out out"));
    sandbox
}

#[test]
fn an_edited_output_is_refused_by_name() {
    let sandbox = evaluated();
    for name in ["study.ron", "summary.tsv", "report.html"] {
        let path = format!("out/{name}");
        let written = sandbox.read(&path);
        sandbox.write(&path, format!("{written}\n"));
        assert_spares_out(&sandbox, EVALUATE, &[name, "edited"]);
        sandbox.write(&path, written);
    }
    sandbox.run(&format!("{EVALUATE} --out out"));
}

#[test]
fn an_edited_output_that_would_only_be_removed_is_refused_too() {
    let sandbox = project();
    sandbox.run(&format!("{PREDICT} --samples sheet.tsv --out out"));
    sandbox.write("out/summary.tsv", "mine");
    assert_spares_out(&sandbox, PREDICT, &["summary.tsv", "edited"]);
}

#[test]
fn a_file_that_is_edited_or_added_during_the_run_is_kept_and_so_is_the_work() {
    for name in ["out/summary.tsv", "out/new.txt"] {
        let sandbox = evaluated();
        let mut output = Output::open(&sandbox.path("out"), &[]).unwrap();
        plan(&sandbox).evaluate_in(&mut output, &Control::default()).unwrap();
        output.add("new.txt", b"the run's").unwrap();
        sandbox.write(name, "mine");
        assert!(output.finish().unwrap_err().to_string().contains("overwritten"));
        assert_eq!(sandbox.read(name), "mine");
        std::fs::remove_file(sandbox.path(name)).unwrap();
        sandbox.run("run study.ron --out out").assert_says("note:", &["8 of 8"]);
    }
}

#[test]
fn a_folder_without_checksums_counts_as_unedited() {
    let sandbox = evaluated();
    forget_checksums(&sandbox);
    sandbox.write("out/summary.tsv", "nobody can tell");
    sandbox.run(&format!("{EVALUATE} --out out"));
    assert!(sandbox.read("out/summary.tsv").starts_with("profile"));
}

#[test]
fn a_gene_list_in_place_of_a_table_is_refused() {
    let sandbox = evaluated();
    sandbox.write("out/genes.tsv", "g0\ng1\ng5\ng6\n");
    let command = format!("{EVALUATE} --gene-list out/genes.tsv");
    assert_spares_out(&sandbox, &command, &["genes.tsv", "overwritten"]);
    forget_checksums(&sandbox);
    assert_spares_out(&sandbox, &command, &["genes.tsv", "reads this file"]);
}

#[test]
fn an_input_is_refused_where_no_checksum_tells_of_it() {
    let sandbox = evaluated();
    forget_checksums(&sandbox);
    sandbox.write("out/summary.tsv", sandbox.read("matrix.tsv"));
    sandbox.write("out/genes.tsv", sandbox.read("sheet.tsv"));
    sandbox.write(
        "out/report.html",
        STUDY.replace("matrix.", "../matrix.").replace("sheet", "../sheet"),
    );
    for (command, name) in [
        ("evaluate out/summary.tsv --samples sheet.tsv", "summary.tsv"),
        ("evaluate matrix.tsv --samples ./out/../out/genes.tsv", "genes.tsv"),
        ("evaluate matrix.tsv --samples sheet.tsv --cv file:out/splits.tsv", "splits.tsv"),
        ("run out/report.html", "report.html"),
    ] {
        assert_spares_out(&sandbox, command, &[name, "reads this file"]);
    }
}

#[test]
fn predict_spares_its_model_matrix_and_sheet() {
    let sandbox = project();
    sandbox.run(&format!("{PREDICT} --out out"));
    forget_checksums(&sandbox);
    let command = format!("{PREDICT} --samples sheet.tsv");
    for input in ["model.ron", "matrix.tsv", "sheet.tsv"] {
        sandbox.write("out/predictions.tsv", sandbox.read(input));
        let command = command.replace(input, "out/predictions.tsv");
        assert_spares_out(&sandbox, &command, &["predictions.tsv", "reads this file"]);
    }
}

#[test]
fn a_folder_s_own_study_runs_into_it_and_stays_as_it_is() {
    let sandbox = evaluated();
    let first = sandbox.files("out");
    sandbox.run("run out/study.ron --out out");
    assert!(sandbox.files("out") == first);

    edit(&sandbox, "out/study.ron", "cv: \"kfold:2\"", "cv: \"kfold:3\" /* mine */");
    let edited = sandbox.read("out/study.ron");
    sandbox.run("run out/study.ron --out out");
    assert_eq!(sandbox.read("out/study.ron"), edited);
    assert!(sandbox.table("out/splits.tsv").texts("split").contains(&"3"));
    assert_spares_out(&sandbox, EVALUATE, &["study.ron", "edited"]);
    assert_spares_out(&sandbox, "run out/study.ron --seed 2", &["study.ron", "--seed"]);
}

#[test]
fn a_study_that_the_user_wrote_runs_into_its_own_folder() {
    let sandbox = project();
    sandbox.run("run study.ron --out .");
    assert_eq!(sandbox.read("study.ron"), STUDY);
    sandbox.refuse(&format!("{EVALUATE} --out ."), &["study.ron", "no earlier run wrote it"]);
}
