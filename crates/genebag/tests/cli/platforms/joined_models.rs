//! A model of several cohorts.

use super::{QUICK, laboratory, save, scores};
use crate::sandbox::{Sandbox, assert_close};

const BOTH: &str = "logged.tsv raw.tsv --samples logged.sheet --samples raw.sheet";

fn two_scales() -> Sandbox {
    let sandbox = Sandbox::new();
    save(&sandbox, "logged", &laboratory("a", 1).pick_genes(0..35));
    save(&sandbox, "raw", &laboratory("b", 2).pick_genes((0..40).rev()).map_values(f64::exp2));
    save(&sandbox, "new", &laboratory("c", 3));
    save(&sandbox, "new-raw", &laboratory("c", 3).map_values(f64::exp2));
    sandbox
}

#[test]
fn it_equals_the_model_of_one_matrix_and_takes_raw_or_logged_values() {
    let sandbox = two_scales();
    let mut whole = laboratory("a", 1);
    whole.samples.extend(laboratory("b", 2).samples);
    save(&sandbox, "whole", &whole.pick_genes(0..35));
    sandbox.run(&format!("fit whole.tsv --samples whole.sheet {QUICK} --out whole.ron"));
    sandbox.run(&format!("fit {BOTH} {QUICK} --out model.ron")).assert_no_warning();

    let expected = scores(&sandbox, "whole.ron new.tsv");
    for matrix in ["new.tsv", "new-raw.tsv"] {
        let outcome = sandbox.run(&format!("predict model.ron {matrix}"));
        outcome.assert_no_warning();
        assert_close(&outcome.table().numbers("score"), &expected, 1e-4);
    }
    sandbox.run("predict model.ron raw.tsv").assert_says("warning:", &["a cohort named `raw`"]);
    sandbox.run("adapt whole.ron new.tsv --out whole-new.ron");
    sandbox.run("adapt model.ron new-raw.tsv --out model-new.ron");
    let expected = scores(&sandbox, "whole-new.ron new.tsv");
    assert_close(&scores(&sandbox, "model-new.ron new-raw.tsv"), &expected, 1e-4);
}

#[test]
fn a_model_that_adjusts_for_the_files_knows_each_by_its_name() {
    let sandbox = two_scales();
    sandbox.run(&format!("fit {BOTH} {QUICK} --adjust-batch --out model.ron"));
    let table = sandbox.run("predict model.ron raw.tsv --samples raw.sheet").table();
    assert_eq!(table.texts("call"), table.texts("truth"));
    sandbox.refuse("predict model.ron new.tsv", &["`new`", "adapt"]);
}

#[test]
fn steps_that_take_a_logarithm_get_the_raw_values() {
    let sandbox = two_scales();
    let raw = "raw.tsv new-raw.tsv --samples raw.sheet --samples new-raw.sheet";
    sandbox.run(&format!("fit {raw} {QUICK} --out auto.ron"));
    sandbox.run(&format!("fit {raw} {QUICK} --prep log10,gene-z --out own.ron"));
    assert_close(&scores(&sandbox, "own.ron raw.tsv"), &scores(&sandbox, "auto.ron raw.tsv"), 1e-4);
    sandbox.refuse(
        &format!("fit {BOTH} --prep log2,gene-z --out no.ron"),
        &["`raw` but not `logged`"],
    );
}

#[test]
fn the_order_of_the_cohorts_changes_no_score() {
    let sandbox = two_scales();
    sandbox.run(&format!("fit {BOTH} --genes 8 --bags 5 --out one.ron"));
    let turned = "raw.tsv logged.tsv --samples raw.sheet --samples logged.sheet";
    sandbox.run(&format!("fit {turned} --genes 8 --bags 5 --out other.ron"));
    assert_eq!(scores(&sandbox, "one.ron new.tsv"), scores(&sandbox, "other.ron new.tsv"));
}
