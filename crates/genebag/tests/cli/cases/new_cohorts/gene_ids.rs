//! Gene ids that are spelt differently, or that repeat.

use super::{FIT_CASE, fitted, new_samples, predict};
use crate::cohort::{Cohort, DATA};
use crate::sandbox::Sandbox;

type Spelling = fn(usize) -> String;

fn named(mut cohort: Cohort, id: Spelling) -> Cohort {
    cohort.genes = (0..cohort.genes.len()).map(id).collect();
    cohort
}

#[test]
fn ensembl_ids_of_another_release_are_matched() {
    let sandbox = Sandbox::with_case("ensembl-versions");
    sandbox.run(FIT_CASE);
    let outcome = sandbox.run("predict model.ron new.tsv");
    outcome.assert_says("note:", &["version", "`ENSG00000000001.6` with `ENSG00000000001.7`"]);
    assert_eq!(outcome.stdout, sandbox.run("predict model.ron m.tsv").stdout);
}

#[test]
fn respelled_ids_give_the_same_scores_in_any_order() {
    let spellings: [(Spelling, Spelling); 4] = [
        (|gene| format!("ENSG{gene:011}.4"), |gene| format!("ENSG{gene:011}")),
        (|gene| format!("C{gene}orf1"), |gene| format!("C{gene}ORF1")),
        (|gene| format!("HLA-{gene}"), |gene| format!("HLA.{gene}")),
        (|gene| format!("{gene}_s_at"), |gene| format!("X{gene}_s_at")),
    ];
    for (trained, given) in spellings {
        let sandbox = fitted(&named(Cohort::easy(), trained), "--genes 8");
        let plain = predict(&sandbox, &named(new_samples(), trained), "");
        assert!(!plain.stderr.contains("matched"));
        let respelled = named(new_samples(), given).pick_genes((0..60).rev());
        let outcome = predict(&sandbox, &respelled, "");
        outcome.assert_says("note:", &["matched 60 gene ids"]);
        outcome.assert_no_warning();
        assert_eq!(outcome.stdout, plain.stdout);
    }
}

#[test]
fn an_id_with_two_candidates_is_missing() {
    let sandbox = fitted(&Cohort::easy(), "--genes all");
    let mut cohort = new_samples().pick_genes((0..60).chain([1]));
    (cohort.genes[0], cohort.genes[60]) = ("g0.1".into(), "g0.2".into());
    sandbox.write("new.tsv", cohort.matrix());
    sandbox.refuse("predict model.ron new.tsv", &["1 of the 60", "g0"]);
}

#[test]
fn a_gene_list_is_matched_likewise() {
    let sandbox = named(Cohort::easy(), |gene| format!("ENSG{:011}.4", gene % 59)).save();
    sandbox.write("list.txt", "ENSG00000000000\nensg00000000001.3\nENSG00000000002.4\nMYC\n");
    let outcome = sandbox.run(&format!("fit {DATA} --gene-list list.txt --out model.ron"));
    outcome.assert_says("note:", &["matched 2 gene ids that the list"]);
    outcome.assert_says("warning:", &["1 of the 4 listed", "MYC"]);
    assert!((outcome.stdout + &outcome.stderr).contains("on 4 of 60 genes"));
}

#[test]
fn repeated_ids_upside_down_get_a_warning() {
    let sandbox = Sandbox::with_case("repeated-ids-reordered");
    sandbox.run(FIT_CASE);
    assert!(!sandbox.run("predict model.ron m.tsv").stderr.contains("mixed up"));
    let outcome = sandbox.run("predict model.ron new.tsv --samples s.tsv");
    outcome.assert_says("warning:", &["repeated ids: A, B", "another order"]);
}

#[test]
fn repeats_matter_only_among_the_genes_in_use() {
    let repeated = |cohort| named(cohort, |gene| format!("g{}", gene.min(58)));
    let sandbox = fitted(&repeated(Cohort::easy()), "--genes 4");
    predict(&sandbox, &repeated(new_samples()).pick_genes((0..60).rev()), "").assert_no_warning();
}

#[test]
fn a_further_or_a_lost_copy_gets_a_warning() {
    let sandbox = fitted(&Cohort::easy(), "--genes all");
    let further = new_samples().pick_genes((0..60).chain([7]));
    predict(&sandbox, &further, "").assert_says("warning:", &["ids: g7.", "another number"]);

    let repeated = |cohort| named(cohort, |gene| format!("g{}", gene.max(1)));
    let sandbox = fitted(&repeated(Cohort::easy()), "--genes all");
    let lost = repeated(new_samples()).pick_genes(1..60);
    predict(&sandbox, &lost, "--fill-missing").assert_says("warning:", &["repeated ids: g1."]);
}
