use genebag_core::Seed;
use genebag_cv::{Error, Scheme};

use crate::designs::sized;

#[test]
fn schemes_are_read_and_written() {
    for (text, scheme) in [
        ("kfold:5x10", Scheme::KFold { folds: 5, repeats: 10 }),
        ("kfold:5", Scheme::KFold { folds: 5, repeats: 1 }),
        ("holdout:0.29x1000000", Scheme::Holdout { share: 0.29, trials: 1_000_000 }),
        ("loo", Scheme::LeaveOneOut),
        ("bootstrap:200", Scheme::Bootstrap { draws: 200 }),
    ] {
        assert_eq!(text.to_uppercase().parse(), Ok(scheme));
        assert_eq!(scheme.to_string(), text);
    }
}

#[test]
fn a_bad_scheme_is_quoted_with_advice() {
    for (text, advice) in [
        ("", "such as kfold:5x10"),
        ("kfold", "kfold:FOLDSxREPEATS"),
        ("kfold:5x", "kfold:FOLDSxREPEATS"),
        ("kfold:-2", "whole numbers"),
        ("kfold:1", "at least 2 folds"),
        ("kfold:5x0", "at least 1 repeat"),
        ("kfold:4294967295x4294967295", "at most 1,000,000"),
        ("holdout:50x100", "between 0 and 1"),
        ("holdout:NaN", "between 0 and 1"),
        ("holdout:half", "holdout:0.5x100"),
        ("loo:3", "nothing after it"),
        ("bootstrap", "bootstrap:200"),
        ("bootstrap:1000001", "at most 1,000,000"),
    ] {
        let message = text.parse::<Scheme>().unwrap_err().to_string();
        assert!(message.contains(&format!("`{text}`")) && message.contains(advice), "{message}");
    }
}

#[test]
fn a_scheme_built_in_code_is_checked_too() {
    let splits = Scheme::KFold { folds: 0, repeats: 1 }.splits(&sized(&[5, 5]), Seed::new(1));
    assert!(matches!(splits, Err(Error::Scheme { .. })));
}
