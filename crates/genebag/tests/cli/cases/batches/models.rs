//! A saved model and its batches.

use super::{ADJUSTED, in_sites, in_three_sites, shifted, site, site_of};
use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Sandbox, assert_close};

const PREDICT: &str = "predict model.ron matrix.tsv --samples sheet.tsv --where split=test";

fn fitted(cohort: &Cohort, options: &str) -> Sandbox {
    let sandbox = cohort.save();
    sandbox.run(&format!("fit {ADJUSTED} --where split=train {options} --out model.ron"));
    sandbox
}

#[test]
fn it_scores_its_batches_as_evaluate_does() {
    let known = |sample| if site(sample) == "new" { "few" } else { site(sample) };
    for (sizes, options) in [
        (&[36, 36][..], "--prep log2,sample-z,gene-z --genes 8 --threshold tuned"),
        (&[36, 36], "--prep vary=1:9,gene-z,sample-z --genes all --kernel rbf"),
        (&[24, 24, 24], "--prep none --method pca-lda --genes 16"),
        (&[24, 24, 24], "--prep gene-z,rank --method pam --genes 16"),
    ] {
        let cohort = shifted(in_sites(sizes, known)).map_values(|value| value + 20.0);
        let options = format!("{options} --bags 3");
        let sandbox = fitted(&cohort, &options);
        assert!(sandbox.read("model.ron").contains("version: 2"));
        let outcome = sandbox.run(PREDICT);
        outcome.assert_no_warning();
        sandbox.run(&format!("evaluate {ADJUSTED} --cv column:split {options} --out out"));
        let expected = sandbox.table("out/predictions.tsv").only("rule=avg");
        assert_eq!(outcome.table().texts("call"), expected.texts("call"), "{options}");
        assert_close(&outcome.table().numbers("score"), &expected.numbers("score"), 1e-5);
    }
}

#[test]
fn the_batches_may_be_in_another_column_and_letter_case() {
    let sandbox = fitted(&shifted(in_three_sites()), "--genes 8");
    let expected = sandbox.run(PREDICT).table();
    let sheet = sandbox.read("sheet.tsv").replace("site", "place").replace("Oslo", "OSLO");
    sandbox.write("sheet.tsv", sheet);
    sandbox.refuse(PREDICT, &["no column `site`", "--batch", "genebag adapt"]);
    assert_eq!(sandbox.run(&format!("{PREDICT} --batch place")).table(), expected);
}

#[test]
fn a_column_of_numbered_batches_beside_the_genes_is_no_gene() {
    let cohort = shifted(in_sites(&[36, 36], |sample| ["1", "2"][sample / 4 % 2]));
    let sandbox = fitted(&cohort, "--genes 8");
    let mut table = format!("sample\tsite\t{}\n", cohort.genes.join("\t"));
    for sample in &cohort.samples {
        let values: Vec<String> = sample.values.iter().map(f64::to_string).collect();
        table += &format!("{}\t{}.0\t{}\n", sample.id, sample.notes[0].1, values.join("\t"));
    }
    sandbox.write("rows.tsv", table);
    let expected = sandbox.run(&format!("predict model.ron {DATA}")).table();
    let found = sandbox.run("predict model.ron rows.tsv").table();
    assert_eq!(found.texts("score"), expected.texts("score"));
}

#[test]
fn any_other_batch_is_refused() {
    let sandbox = fitted(&shifted(in_sites(&[36, 36], site)), "--genes 8");
    sandbox.refuse(PREDICT, &["does not know `new`", "genebag adapt"]);
    sandbox.refuse("predict model.ron matrix.tsv", &["no column `site`", "--samples"]);
    sandbox.write("sheet.tsv", sandbox.read("sheet.tsv").replace("new", ""));
    sandbox.refuse(PREDICT, &["`site` is empty for 3 samples"]);
}

#[test]
fn samples_are_compared_with_their_own_batch() {
    let sandbox = fitted(&shifted(in_three_sites()), "--genes 8");
    let oslo = format!("predict model.ron {DATA} --where site=Oslo");
    sandbox.run(&oslo).assert_no_warning();
    sandbox
        .write("sheet.tsv", sandbox.read("sheet.tsv").replace("Oslo", "x").replace("Lund", "Oslo"));
    sandbox.run(&oslo).assert_says("warning:", &["in batch `Oslo`", "shifted"]);
}

#[test]
fn an_absent_gene_takes_its_batch_s_mean() {
    let cohort = shifted(in_three_sites());
    let sandbox = fitted(&cohort, "--prep gene-z --genes all");
    let mut with_gap = cohort.clone();
    with_gap.samples.iter_mut().for_each(|sample| sample.values[0] = f64::NAN);
    with_gap.save_in(&sandbox);
    let expected = sandbox.run(PREDICT).table();
    cohort.pick_genes(1..40).save_in(&sandbox);
    assert_eq!(sandbox.run(&format!("{PREDICT} --fill-missing")).table(), expected);
}

#[test]
fn adapted_to_a_new_batch_it_gives_what_evaluate_does_with_that_batch_left_out() {
    for (sizes, options) in [
        (&[48, 24][..], "--prep gene-z --genes 4,16,blend --threshold tuned"),
        (&[48, 24], "--prep none --method pam --genes tuned"),
        (&[24, 24, 24], "--prep sample-z,gene-z --genes tuned"),
    ] {
        let is_new = |sample: usize| sample.is_multiple_of(4);
        let cohort = in_sites(sizes, |at| if is_new(at) { "new" } else { ["A", "B"][at % 2] });
        let options = format!("{options} --bags 3");
        let sandbox = fitted(&shifted(cohort), &options);
        sandbox.run(&format!("adapt model.ron {DATA} --where site=new --out new.ron"));
        let found = sandbox.run(&format!("predict new.ron {DATA} --where site=new")).table();
        sandbox.run(&format!("evaluate {ADJUSTED} --cv column:split {options} --out out"));
        let genes = if options.contains("blend") { "blend" } else { "tuned" };
        let expected =
            sandbox.table("out/predictions.tsv").only(&format!("rule=avg genes={genes}"));
        assert_eq!(found.texts("call"), expected.texts("call"), "{options}");
        for column in ["score", "probability"] {
            assert_close(&found.numbers(column), &expected.numbers(column), 1e-4);
        }
        sandbox.run("predict new.ron matrix.tsv");
        assert!(!sandbox.run("show new.ron").stdout.contains("batch"));
    }
}

#[test]
fn the_rows_that_show_prints_for_a_sample_s_batch_give_its_score() {
    let cohort = shifted(in_three_sites());
    let sandbox = fitted(&cohort, "--prep gene-z --genes 8 --bags 3");
    let table = sandbox.run("show model.ron").table();
    let json: serde_json::Value =
        serde_json::from_str(&sandbox.run("show model.ron --json").stdout).unwrap();
    assert_eq!(json["genes"][0]["batch"], table.texts("batch")[0]);

    let mut scores = Vec::new();
    for sample in &cohort.samples {
        let rows = table.only(&format!("batch={}", site_of(sample)));
        let [weights, means, sds] = ["weight", "mean", "sd"].map(|column| rows.numbers(column));
        let mut score = json["intercept"].as_f64().unwrap();
        for (row, gene) in rows.texts("gene").iter().enumerate() {
            let x = sample.values[gene[1..].parse::<usize>().unwrap()];
            score += weights[row] * (x - means[row]) / sds[row];
        }
        scores.push(score);
    }
    let predicted = sandbox.run(&format!("predict model.ron {DATA}")).table();
    assert_close(&scores, &predicted.numbers("score"), 1e-9);
}

#[test]
fn with_several_matrices_the_file_is_the_batch() {
    let (cohort, sandbox) = (shifted(in_three_sites()), Sandbox::new());
    cohort.save_in(&sandbox);
    for site in ["Oslo", "Lund", "Bonn"] {
        let mut own = cohort.clone();
        own.samples.retain(|sample| site_of(sample) == site);
        sandbox.write(&format!("{site}.tsv"), own.matrix());
    }
    let options = "--adjust-batch --prep gene-z --genes 8";
    sandbox.run(&format!("fit Oslo.tsv Lund.tsv --samples sheet.tsv {options} --out files.ron"));
    let chosen = "--batch site --where site=Oslo --where site=Lund";
    sandbox.run(&format!("fit {DATA} {chosen} {options} --out sites.ron"));
    let found = sandbox.run("predict files.ron Lund.tsv").table();
    let expected = sandbox.run("predict sites.ron Lund.tsv --samples sheet.tsv").table();
    assert_close(&found.numbers("score"), &expected.numbers("score"), 1e-9);
    sandbox.refuse("predict files.ron Bonn.tsv", &["does not know `Bonn`", "genebag adapt"]);
}
