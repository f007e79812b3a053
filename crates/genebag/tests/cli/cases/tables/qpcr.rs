use super::sizes;
use crate::sandbox::Sandbox;

#[test]
fn a_marker_that_is_mostly_undetermined_is_never_dropped() {
    let sandbox = Sandbox::with_case("ct-column-dropped");
    for word in ["Undetermined", "ND", "<LOD"] {
        sandbox.write("word.csv", sandbox.read("m.csv").replace("Undetermined", word));
        sandbox.refuse("evaluate word.csv --out out", &["`assay1`", word, "--undetected"]);
        assert_eq!(sizes(&sandbox, "word.csv --undetected 40"), [40, 12]);
    }
}

#[test]
fn undetected_gives_the_result_of_the_last_cycle() {
    let sandbox = Sandbox::with_case("ct-undetermined");
    let refusal = sandbox.attempt("evaluate m.csv --out out");
    refusal.assert_says("error:", &["`assay1`", "--undetected"]);
    assert!(!refusal.stderr.contains("write NA"), "{}", refusal.stderr);

    let options = "--positive fusion --cv kfold:5 --genes 4 --bags 5";
    sandbox.run(&format!("evaluate m.csv --undetected 40 {options} --out words"));
    sandbox.run(&format!("evaluate forty.csv {options} --out numbers"));
    let scores =
        |folder: &str| sandbox.table(&format!("{folder}/predictions.tsv")).numbers("score");
    assert_eq!(scores("words"), scores("numbers"));
}

#[test]
fn a_table_of_wells_is_refused_as_long_form() {
    let words = ["long form", "(column 2)", "(column 5)", "pivot"];
    Sandbox::with_case("qpcr-well-table").refuse("inspect m.csv", &words);
}
