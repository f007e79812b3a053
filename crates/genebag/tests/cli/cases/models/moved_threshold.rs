//! A moved threshold changes calls, and leaves the probabilities alone.

use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Sandbox, Table, assert_close};

const OPTIONS: &str = "--genes tuned --bags 11";

fn with_rare_class(sizes: &[usize]) -> Sandbox {
    Cohort::noise(sizes, 60, 3).with_signal(0.7).with_split().save()
}

fn evaluate(sandbox: &Sandbox, options: &str) -> Table {
    sandbox.run(&format!("evaluate {DATA} {OPTIONS} {options} --out out"));
    sandbox.table("out/predictions.tsv")
}

/// Compares the rows that make the same call, or all with two classes, unless the probability was
/// bounded to agree with the unmoved call.
#[track_caller]
fn assert_same_probabilities(moved: &Table, plain: &Table, classes: usize) {
    let (calls, plain_calls) = (moved.texts("call"), plain.texts("call"));
    assert_ne!(calls, plain_calls);
    let (found, expected) = (moved.numbers("probability"), plain.numbers("probability"));
    let bound = 1.0 / classes as f64;
    assert!(!found.contains(&bound));
    let comparable =
        |&row: &usize| expected[row] != bound && (classes == 2 || calls[row] == plain_calls[row]);
    let rows: Vec<usize> = (0..calls.len()).filter(comparable).collect();
    assert!(2 * rows.len() > calls.len());
    assert!(rows.iter().all(|&row| found[row] == expected[row]));
}

#[test]
fn probabilities_are_those_of_the_unmoved_threshold_under_every_rule() {
    for sizes in [&[60, 16][..], &[40, 28, 12]] {
        let sandbox = with_rare_class(sizes);
        let [moved, plain] = ["tuned", "zero"]
            .map(|how| evaluate(&sandbox, &format!("--cv kfold:3 --threshold {how}")));
        assert_same_probabilities(&moved, &plain, sizes.len());
    }
}

#[test]
fn only_a_moved_threshold_lets_call_and_probability_disagree() {
    let sandbox = with_rare_class(&[60, 16]);
    let disagreements = |how: &str| {
        let table = evaluate(&sandbox, &format!("--cv kfold:3 --positive b --threshold {how}"));
        let rows = table.texts("call").into_iter().zip(table.numbers("probability"));
        rows.filter(|&(call, p)| if call == "b" { p < 0.5 } else { p > 0.5 }).count()
    };
    assert!(disagreements("tuned") > 0);
    assert_eq!(disagreements("zero"), 0);
}

#[test]
fn a_saved_model_gives_the_numbers_of_its_split() {
    for sizes in [&[60, 16][..], &[40, 28, 12]] {
        let sandbox = with_rare_class(sizes);
        let evaluated = evaluate(&sandbox, "--cv column:split --threshold tuned");
        for rule in ["single", "vote", "avg", "win", "max"] {
            let options = format!("{OPTIONS} --threshold tuned --rule {rule}");
            sandbox.run(&format!("fit {DATA} {options} --where split=train --out model.ron"));
            let found =
                sandbox.run(&format!("predict model.ron {DATA} --where split=test")).table();
            let expected = evaluated.only(&format!("rule={rule}"));
            assert_eq!(found.texts("call"), expected.texts("call"), "{rule}");
            for column in ["score", "probability"] {
                assert_close(&found.numbers(column), &expected.numbers(column), 1e-6);
            }
            // The members vote by the moved threshold too.
            if (sizes.len(), rule) == (2, "vote") {
                let shares =
                    found.numbers("score").into_iter().map(|lead| (1.0 + lead.abs()) / 2.0);
                assert_close(&found.numbers("agreement"), &Vec::from_iter(shares), 1e-12);
            }
        }
    }
}
