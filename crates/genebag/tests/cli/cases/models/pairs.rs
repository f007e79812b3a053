//! Saved models of top-scoring pairs, on cohorts that are not like their training data.

use genebag_pipeline::Model;

use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Outcome, Sandbox, assert_close};

/// As on an array, most genes have a level of their own.
fn cohort(classes: usize) -> Cohort {
    let mut cohort = Cohort::noise(&vec![16; classes], 400, 1).with_signal(1.5).with_split();
    for sample in &mut cohort.samples {
        for (gene, value) in sample.values.iter_mut().enumerate().skip(15) {
            *value += (gene % 9) as f64 - 4.0;
        }
    }
    cohort
}

/// A sandbox with a model of 10 pairs, and the model's genes, pair by pair.
fn fitted() -> (Sandbox, Vec<usize>) {
    let sandbox = cohort(2).save();
    sandbox.run(&format!("fit {DATA} --method tsp --genes 20 --where split=train --out model.ron"));
    let genes = Model::from_ron(&sandbox.read("model.ron")).unwrap().selected_genes();
    (sandbox, genes)
}

fn predict(sandbox: &Sandbox, new: &Cohort) -> Outcome {
    sandbox.write("new.tsv", new.matrix());
    sandbox.run("predict model.ron new.tsv")
}

#[test]
fn fit_and_predict_give_the_first_split_of_an_evaluation() {
    for (classes, options, rule) in [
        (2, "--genes tuned", "single"),
        (2, "--genes 10 --bags 300 --threshold tuned --probabilities", "vote"),
        (3, "--genes smallest --bags 7", "avg"),
    ] {
        let sandbox = cohort(classes).save();
        let method = format!("{DATA} --method tsp {options}");
        sandbox.run(&format!("evaluate {method} --cv column:split --out out"));
        sandbox.run(&format!("fit {method} --rule {rule} --where split=train --out model.ron"));
        let text = sandbox.read("model.ron");
        assert!(text.contains("version: 2,") && text.contains("members: Pairs("));
        assert!(Model::from_ron(&text).unwrap().to_ron().unwrap() == text);

        let predicted =
            sandbox.run(&format!("predict model.ron {DATA} --where split=test")).table();
        let evaluated = sandbox.table("out/predictions.tsv").only(&format!("rule={rule}"));
        assert_eq!(predicted.texts("call"), evaluated.texts("call"), "{options}");
        for column in [if classes == 2 { "score" } else { "score:c" }, "probability"] {
            assert_close(&predicted.numbers(column), &evaluated.numbers(column), 1e-9);
        }
    }
}

#[test]
fn another_scale_or_only_the_models_genes_change_nothing_and_get_no_warning() {
    let (sandbox, genes) = fitted();
    let expected = predict(&sandbox, &cohort(2)).stdout;
    let mut ranks = cohort(2);
    for sample in &mut ranks.samples {
        let rank = |value: &f64| sample.values.iter().filter(|it| *it <= value).count() as f64;
        sample.values = sample.values.iter().map(rank).collect();
    }
    let panel = cohort(2).pick_genes(genes.into_iter().rev());
    for new in [cohort(2).map_values(f64::exp2), cohort(2).map_values(|it| it - 99.0), ranks, panel]
    {
        let outcome = predict(&sandbox, &new);
        outcome.assert_no_warning();
        assert_eq!(outcome.stdout, expected);
    }
}

#[test]
fn a_pair_abstains_if_a_gene_is_absent_or_missing_or_its_values_are_equal() {
    let (sandbox, genes) = fitted();
    let absent = predict(&sandbox, &cohort(2).pick_genes((0..400).filter(|&it| it != genes[0])));
    absent.assert_says("note:", &["1 of the 20 genes", "1 of its 10 pairs abstain"]);
    absent.assert_no_warning();
    assert_ne!(absent.stdout, predict(&sandbox, &cohort(2)).stdout);

    let (mut missing, mut equal) = (cohort(2), cohort(2));
    missing.samples[1..].iter_mut().for_each(|it| it.values[genes[1]] = f64::NAN);
    missing.samples[0].values[genes[0]] = f64::NAN;
    equal.samples.iter_mut().for_each(|it| it.values[genes[1]] = it.values[genes[0]]);
    for new in [missing, equal] {
        assert_eq!(predict(&sandbox, &new).stdout, absent.stdout);
    }
}

#[test]
fn many_abstentions_get_a_warning_and_no_pair_is_an_error() {
    let (sandbox, genes) = fitted();
    predict(&sandbox, &cohort(2).pick_genes(genes[5..].to_vec()))
        .assert_says("warning:", &["5 of the 20 genes", "3 of its 10 pairs abstain"]);

    let mut gappy = cohort(2);
    genes[..8].iter().for_each(|&gene| gappy.samples[3].values[gene] = f64::NAN);
    predict(&sandbox, &gappy).assert_says("warning: 1 of 32 samples", &["s003 (4)", "abstain"]);

    sandbox.write("new.tsv", cohort(2).pick_genes(genes.into_iter().step_by(2)).matrix());
    sandbox.refuse("predict model.ron new.tsv", &["10 of the 20 genes", "No pair is left"]);
    sandbox.write("new.tsv", cohort(2).matrix().replace("\ng", "\nprobe"));
    sandbox.refuse("predict model.ron new.tsv", &["another kind of gene id"]);
}

#[test]
fn values_that_run_the_other_way_get_a_warning() {
    let (sandbox, _) = fitted();
    let cycles = cohort(2).map_values(|value| 35.0 - value);
    predict(&sandbox, &cycles).assert_says("warning: in 32 of 32 samples", &["reverse the sign"]);

    // A model of cycles reads cycles, whatever the prep says.
    let expected = predict(&sandbox, &cohort(2)).stdout;
    cycles.save_in(&sandbox);
    let options = "--method tsp --genes 20 --prep negate --where split=train";
    sandbox.run(&format!("fit {DATA} {options} --out model.ron"));
    let outcome = predict(&sandbox, &cycles);
    outcome.assert_no_warning();
    assert_eq!(outcome.stdout, expected);
}
