//! What `inspect --json` says of a case.

use serde_json::Value;

use crate::sandbox::{Outcome, Sandbox};

/// Runs `inspect` with `arguments`, and expects these numbers of samples and genes, and classes.
#[track_caller]
pub(super) fn inspect(case: &str, arguments: &str, size: [u64; 2], classes: &Value) -> Outcome {
    let outcome = Sandbox::with_case(case).run(&format!("inspect {arguments} --json"));
    let found: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!([&found["samples"], &found["genes"]].map(Value::as_u64), size.map(Some), "{found}");
    assert_eq!(&found["classes"], classes, "{found}");
    outcome
}

pub(super) fn six_of_each() -> Value {
    serde_json::json!({"normal": 6, "tumor": 6})
}
