//! `rank` beyond two classes.

use genebag_metrics::Mean;

use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Sandbox, Table, assert_close};

#[test]
fn each_score_sets_the_named_class_against_the_rest() {
    let sandbox = Sandbox::with_case("markers-by-class");
    let values = Table::parse(&sandbox.read("m.csv").replace(',', "\t"));
    let mean_and_sd = |gene: &str, is_counted: &dyn Fn(&str) -> bool| {
        let samples = values.numbers(gene).into_iter().zip(values.texts("label"));
        let own: Mean = samples.filter(|(_, label)| is_counted(label)).map(|it| it.0).collect();
        (own.mean().unwrap(), own.sd().unwrap())
    };
    let table = sandbox.run("rank m.csv --filter golub --genes all").table();
    assert_eq!(table.header, ["rank", "gene", "score", "occurrence", "class"]);
    let mut expected = Vec::new();
    for (gene, class) in table.texts("gene").into_iter().zip(table.texts("class")) {
        let own = mean_and_sd(gene, &|label| label == class);
        let rest = mean_and_sd(gene, &|label| label != class);
        expected.push((own.0 - rest.0) / (own.1 + rest.1));
    }
    assert_close(&table.numbers("score"), &expected, 1e-9);
    assert_eq!(table.texts("class")[..3], ["basal", "luminal", "other"]);
}

#[test]
fn the_markers_of_each_class_lead() {
    let sandbox = Sandbox::with_case("markers-by-class");
    let table = sandbox.run("rank m.csv --filter welch --genes 9").table();
    for gene in 0..9 {
        let (class, sign) = [("basal", 1.0), ("luminal", 1.0), ("other", -1.0)][gene / 3];
        let row = table.only(&format!("gene=g{}", gene + 1));
        assert_eq!((row.texts("class")[0], row.numbers("score")[0].signum()), (class, sign));
    }
}

#[test]
fn the_class_does_not_depend_on_which_comes_first() {
    let mut cohort = Cohort::noise(&[10, 10, 10], 60, 1).with_signal(4.0);
    for (sample, number) in cohort.samples.iter_mut().rev().zip(0..) {
        sample.id = format!("t{number:02}");
    }
    let table = cohort.save().run(&format!("rank {DATA} --filter welch --genes 9")).table();
    for (gene, class) in table.texts("gene").into_iter().zip(table.texts("class")) {
        assert_eq!(class, ["a", "b", "c"][gene[1..].parse::<usize>().unwrap() / 5]);
    }
}

#[test]
fn a_score_for_all_classes_names_none_and_two_classes_need_none() {
    let sandbox = Sandbox::with_case("markers-by-class");
    for filter in ["bw", "rfe"] {
        let outcome = sandbox.run(&format!("rank m.csv --filter {filter} --genes 2"));
        assert_eq!(outcome.table().texts("class"), ["NA", "NA"]);
        outcome.assert_says("note:", &[filter, "--filter golub"]);
    }
    let two = Cohort::easy().save().run(&format!("rank {DATA}"));
    assert_eq!(two.table().header, ["rank", "gene", "score", "occurrence"]);
}
