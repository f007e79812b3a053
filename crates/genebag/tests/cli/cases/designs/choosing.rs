//! The operators of `--where`.

use crate::cohort::{Cohort, DATA};
use crate::sandbox::Sandbox;

/// The ages run from 0 to 9 four times over, and the first is missing.
fn with_ages(spell: impl Fn(usize) -> String) -> Sandbox {
    let age = |sample: usize| if sample == 0 { "NA".into() } else { spell(sample % 10) };
    let stage = |sample: usize| ["I", "II", "III", ""][sample % 4].into();
    let odd = |sample: usize| ["x", "y"][sample % 2].into();
    Cohort::easy()
        .with_column("age", age)
        .with_column("stage", stage)
        .with_column("CD4>", odd)
        .save()
}

#[test]
fn each_operator_keeps_its_samples_and_a_missing_value_meets_none() {
    let sandbox = with_ages(|age| age.to_string());
    for (conditions, kept) in [
        ("'age>7'", 8),
        ("'AGE >= 7'", 12),
        ("'age<2'", 7),
        ("'age<=2'", 11),
        ("'age>=2' --where 'age<4.5'", 12),
        ("stage!=i", 20),
        ("stage!=I --where stage!=II", 10),
        ("stage=I --where stage=II --where 'age<5'", 9),
        ("'CD4>=x'", 20),
    ] {
        let outcome = sandbox.run(&format!("rank {DATA} --where {conditions}"));
        outcome.assert_says("note:", &[&format!("keeps {kept} of 40")]);
    }
    let with_commas = with_ages(|age| format!("{age},5"));
    with_commas.run(&format!("rank {DATA} --where 'age>7'")).assert_says("note:", &["keeps 12 of"]);
}

#[test]
fn a_condition_that_cannot_hold_names_its_column() {
    let sandbox = with_ages(|age| age.to_string());
    let refuse =
        |conditions, words| sandbox.refuse(&format!("rank {DATA} --where {conditions}"), words);
    refuse("'age>9'", &["`age`", "runs from 0 to 9"]);
    refuse("'age>5' --where 'age<5'", &["no sample", "age>5", "age<5"]);
    refuse("'age>old'", &["`age`", "no number"]);
    refuse("'stage>2'", &["`stage`", "not plain numbers"]);
    let with_a_unit = with_ages(|age| format!("{age}{}", if age == 3 { " y" } else { "" }));
    with_a_unit.refuse(&format!("rank {DATA} --where 'age>5'"), &["`age`", "`3 y`", "unit"]);
    sandbox.run(&format!("rank {DATA} --where stage!=IV")).assert_says("warning:", &["`IV`"]);
}
