//! `--prep reference=`.

use super::{REFERENCES, new_samples, with_references};
use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Sandbox, assert_close};

fn fitted() -> Sandbox {
    let sandbox = with_references(Cohort::easy()).save();
    let options = format!("--genes 8 --bags 5 --prep {REFERENCES},gene-z");
    sandbox.run(&format!("fit {DATA} {options} --out model.ron")).assert_no_warning();
    sandbox
}

#[test]
fn it_equals_subtracting_the_references_beforehand() {
    let mut cohort = with_references(Cohort::easy());
    let sandbox = cohort.save();
    let options = "--genes 4,tuned --bags 3 --cv kfold:3x1";
    sandbox.run(&format!("evaluate {DATA} {options} --prep {REFERENCES},gene-z --out step"));
    sandbox.run("run step/study.ron --out again");
    sandbox.assert_same_files("step", "again");

    for sample in &mut cohort.samples {
        let level = sample.values[20..23].iter().sum::<f64>() / 3.0;
        sample.values.iter_mut().for_each(|value| *value -= level);
    }
    cohort.save_in(&sandbox);
    sandbox.run(&format!("evaluate {DATA} {options} --prep gene-z --out before"));
    let scores = |dir| sandbox.table(&format!("{dir}/predictions.tsv")).numbers("score");
    assert_close(&scores("step"), &scores("before"), 1e-9);
}

#[test]
fn a_samples_level_changes_no_score_and_draws_no_warning() {
    let (sandbox, new) = (fitted(), with_references(new_samples()));
    assert!(sandbox.read("model.ron").contains("version: 2"));
    sandbox.write("new.tsv", new.matrix());
    sandbox.write("higher.tsv", new.map_values(|value| value + 7.0).matrix());
    let [new, higher] =
        ["new", "higher"].map(|it| sandbox.run(&format!("predict model.ron {it}.tsv")));
    higher.assert_no_warning();
    assert_close(&higher.table().numbers("score"), &new.table().numbers("score"), 1e-9);
}

#[test]
fn an_absent_reference_is_an_error_everywhere() {
    let sandbox = fitted();
    for command in ["evaluate --out out", "fit --out other.ron", "rank"] {
        let line = format!("{command} {DATA} --prep reference=g20:Actb,gene-z");
        sandbox.refuse(&line, &["reference gene", "Actb", "--prep"]);
    }
    let without = with_references(new_samples()).pick_genes((0..60).filter(|&gene| gene != 21));
    sandbox.write("new.tsv", without.matrix());
    for option in ["", "--fill-missing"] {
        sandbox.refuse(&format!("predict model.ron new.tsv {option}"), &["reference gene", "g21"]);
    }
    sandbox.refuse("adapt model.ron new.tsv --out adapted.ron", &["reference gene", "g21"]);
}

#[test]
fn an_empty_reference_is_estimated_and_a_sample_with_none_is_refused() {
    let (sandbox, mut new) = (fitted(), with_references(new_samples()));
    sandbox.write("new.tsv", new.matrix());
    let whole = sandbox.run("predict model.ron new.tsv").table().numbers("score");

    new.samples[3].values[22] = f64::NAN;
    sandbox.write("new.tsv", new.matrix());
    let outcome = sandbox.run("predict model.ron new.tsv");
    outcome.assert_says("warning:", &["reference gene", "s003 (g22)"]);
    assert_close(&outcome.table().numbers("score"), &whole, 0.1);

    new.samples[3].values[20..22].fill(f64::NAN);
    new.save_in(&sandbox);
    sandbox.refuse("predict model.ron matrix.tsv", &["s003", "no reference gene has a value"]);
    let evaluate = format!("evaluate {DATA} --prep {REFERENCES},gene-z --out out");
    sandbox.refuse(&evaluate, &["s003", "no reference gene has a value"]);
}

#[test]
fn references_on_raw_values_draw_a_warning() {
    let sandbox = with_references(Cohort::easy()).map_values(f64::exp2).save();
    let rank = |prep: &str| sandbox.run(&format!("rank {DATA} --prep {prep}{REFERENCES}"));
    rank("").assert_says("warning:", &["log scale", "floor,log2"]);
    rank("floor,log2,").assert_no_warning();
}
