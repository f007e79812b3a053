//! Models that choose their own genes, on new samples with gaps.

use genebag_pipeline::Model;

use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Outcome, Sandbox, assert_close};

fn intensities(classes: usize) -> Cohort {
    Cohort::noise(&vec![16; classes], 60, 1).with_signal(1.5).map_values(f64::exp2).with_split()
}

fn predict(sandbox: &Sandbox, new: &Cohort, options: &str) -> Outcome {
    sandbox.write("new.tsv", new.matrix());
    sandbox.run(&format!("predict model.ron new.tsv {options}"))
}

#[test]
fn a_saved_model_treats_missing_values_as_its_evaluation_does() {
    for (classes, column) in [(2, "score"), (3, "score:b")] {
        let mut cohort = intensities(classes);
        for (number, sample) in cohort.samples.iter_mut().enumerate() {
            sample.values[number % 15] = f64::NAN;
        }
        let sandbox = cohort.save();
        for method in ["pam", "enet", "tsp"] {
            let options =
                format!("{DATA} --method {method} --genes 8 --bags 3 --prep log2,sample-z,gene-z");
            sandbox.run(&format!("evaluate {options} --cv column:split --out {method}"));
            sandbox.run(&format!("fit {options} --where split=train --out model.ron"));
            let predicted = sandbox.run(&format!("predict model.ron {DATA} --where split=test"));
            let evaluated = sandbox.table(&format!("{method}/predictions.tsv")).only("rule=avg");
            assert_close(&predicted.table().numbers(column), &evaluated.numbers(column), 1e-8);
        }
    }
}

#[test]
fn only_the_chosen_genes_are_needed_and_an_absent_one_can_take_its_training_mean() {
    let cohort = intensities(2);
    let sandbox = cohort.save();
    let scores = |new: &Cohort, options| predict(&sandbox, new, options).table().numbers("score");
    for method in ["pam", "enet"] {
        let options = format!("--method {method} --genes 8 --prep log2,gene-z");
        sandbox.run(&format!("fit {DATA} {options} --out model.ron"));
        let genes = Model::from_ron(&sandbox.read("model.ron")).unwrap().selected_genes();
        assert_eq!(scores(&cohort.clone().pick_genes(genes.clone()), ""), scores(&cohort, ""));

        let logs = cohort.samples.iter().map(|sample| sample.values[genes[0]].log2());
        let (mut typical, mean) = (cohort.clone(), logs.sum::<f64>() / 32.0);
        typical.samples.iter_mut().for_each(|sample| sample.values[genes[0]] = mean.exp2());
        let lacking = cohort.clone().pick_genes(genes[1..].to_vec());
        assert_close(&scores(&lacking, "--fill-missing"), &scores(&typical, ""), 1e-8);
        sandbox.write("new.tsv", lacking.matrix());
        sandbox.refuse("predict model.ron new.tsv", &["1 of the", "--fill-missing"]);
    }
}

#[test]
fn a_model_that_found_no_gene_is_refused() {
    // Both classes have the same samples.
    let mut cohort = Cohort::noise(&[8, 8], 20, 1);
    for sample in 0..8 {
        cohort.samples[8 + sample].values = cohort.samples[sample].values.clone();
    }
    let sandbox = cohort.save();
    for method in ["pam", "enet", "tsp"] {
        let line = format!("fit {DATA} --method {method} --genes 4 --bags 2 --out model.ron");
        sandbox.refuse(&line, &["uses no gene"]);
    }
}
