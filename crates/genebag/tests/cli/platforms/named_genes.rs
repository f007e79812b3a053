//! A model names a new cohort's genes as its own were named.

use super::{QUICK, as_probes, laboratory, save, scores};
use crate::sandbox::{Sandbox, assert_close};

/// A model of probes with a map, and what a model of the genes themselves scores on `new`.
fn trained() -> (Sandbox, Vec<f64>) {
    let (sandbox, old, new) = (Sandbox::new(), laboratory("old", 1), laboratory("new", 2));
    save(&sandbox, "genes", &old);
    save(&sandbox, "new", &new);
    sandbox.run(&format!("fit genes.tsv --samples genes.sheet {QUICK} --out plain.ron"));
    let (probes, map) = as_probes(&old, "p");
    save(&sandbox, "old", &probes);
    sandbox.write("old.map", map);
    let data = "old.tsv --samples old.sheet --gene-map old.map --gene-id symbol";
    let outcome = sandbox.run(&format!("fit {data} {QUICK} --out model.ron"));
    outcome.assert_says("note:", &["mapped 80 of 80 probes to 40 genes"]);
    outcome.assert_no_warning();
    let expected = scores(&sandbox, "plain.ron new.tsv");
    (sandbox, expected)
}

#[test]
fn new_samples_come_as_genes_as_the_same_probes_or_with_their_own_map() {
    let (sandbox, expected) = trained();
    assert!(sandbox.read("plain.ron").contains("version: 1"));
    assert!(sandbox.read("model.ron").contains("version: 2"));
    std::fs::remove_file(sandbox.path("old.map")).unwrap();
    let new = laboratory("new", 2);
    save(&sandbox, "same", &as_probes(&new, "p").0);
    let (other, map) = as_probes(&new, "q");
    save(&sandbox, "other", &other);
    sandbox.write("other.map", map.replace("symbol", "HGNC"));
    let mut repeated = other.clone();
    repeated.genes = new.genes.iter().flat_map(|gene| [gene.clone(), gene.clone()]).collect();
    save(&sandbox, "repeated", &repeated);
    let mut with_column = other.clone();
    for (id, symbol) in with_column.genes.iter_mut().zip(&repeated.genes) {
        *id = format!("{id}\t{symbol}");
    }
    sandbox.write("column.tsv", with_column.matrix().replacen("gene", "probe\tSymbol", 1));

    for data in
        ["new.tsv", "same.tsv", "other.tsv --gene-map other.map", "repeated.tsv", "column.tsv"]
    {
        let outcome = sandbox.run(&format!("predict model.ron {data}"));
        outcome.assert_no_warning();
        assert_close(&outcome.table().numbers("score"), &expected, 1e-4);
    }
    sandbox.refuse(
        "predict model.ron other.tsv",
        &["another kind of gene id", "column `symbol` of `old.map`", "--gene-map"],
    );
    let outcome = sandbox.run("predict model.ron old.tsv");
    outcome.assert_says("warning:", &["training set"]);
}

#[test]
fn adapting_names_the_genes_too() {
    let (sandbox, _) = trained();
    save(&sandbox, "same", &as_probes(&laboratory("new", 2), "p").0);
    sandbox.run("adapt plain.ron new.tsv --out plain-new.ron");
    sandbox.run("adapt model.ron same.tsv --out model-new.ron");
    let expected = scores(&sandbox, "plain-new.ron new.tsv");
    assert_close(&scores(&sandbox, "model-new.ron same.tsv"), &expected, 1e-4);

    // The adapted model keeps the new cohort's map.
    let (other, map) = as_probes(&laboratory("new", 2), "q");
    save(&sandbox, "other", &other);
    sandbox.write("other.map", map);
    sandbox.run("adapt plain.ron other.tsv --gene-map other.map --out other.ron");
    assert_close(&scores(&sandbox, "other.ron other.tsv"), &expected, 1e-4);
}

#[test]
fn numbers_of_another_platform_are_not_taken_for_the_probes_of_the_model() {
    let (sandbox, cohort) = (Sandbox::new(), laboratory("old", 1));
    let numbered = |step: usize| {
        let mut numbered = cohort.clone();
        numbered.genes = (0..40).map(|gene| (100 + step * gene).to_string()).collect();
        numbered
    };
    save(&sandbox, "old", &numbered(1));
    save(&sandbox, "other", &numbered(2));
    sandbox
        .write("map", String::from_iter((0..40).map(|gene| format!("{},g{gene}\n", 100 + gene))));
    sandbox.run(&format!("fit old.tsv --samples old.sheet --gene-map map {QUICK} --out model.ron"));
    sandbox.run("predict model.ron old.tsv");
    sandbox.refuse("predict model.ron other.tsv --fill-missing", &["another kind of gene id"]);
}

#[test]
fn a_gene_that_lacks_one_of_its_probes_gets_a_warning() {
    let (sandbox, _) = trained();
    save(
        &sandbox,
        "fewer",
        &as_probes(&laboratory("new", 2), "p").0.pick_genes((0..80).step_by(2)),
    );
    sandbox
        .run("predict model.ron fewer.tsv")
        .assert_says("warning:", &["fewer probes", "8 genes"]);
}

#[test]
fn a_few_counts_are_summed_if_the_training_counts_were() {
    let sandbox = Sandbox::new();
    let (probes, map) = as_probes(&laboratory("old", 1), "t");
    let mut counts = probes.map_values(|value| (value - 3.0).exp2().round());
    counts.samples[0].values[79] = 0.0;
    save(&sandbox, "old", &counts);
    sandbox.write("map", map);
    let data = "old.tsv --samples old.sheet --gene-map map --gene-id symbol";
    sandbox
        .run(&format!("fit {data} {QUICK} --out model.ron"))
        .assert_says("note:", &["their sum"]);
    // Without the sample that has a zero, these look like intensities.
    counts.samples.remove(0);
    save(&sandbox, "rest", &counts);
    assert_close(
        &scores(&sandbox, "model.ron rest.tsv"),
        &scores(&sandbox, "model.ron old.tsv")[1..],
        1e-9,
    );
}
