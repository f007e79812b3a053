//! Plain tables as people and programs write them.

mod layouts;
mod one_sample;
mod qpcr;
mod suggestions;

use serde_json::Value;

use crate::sandbox::Sandbox;

fn inspect(sandbox: &Sandbox, data: &str) -> Value {
    serde_json::from_str(&sandbox.run(&format!("inspect {data} --json")).stdout).unwrap()
}

/// The numbers of samples and of genes.
fn sizes(sandbox: &Sandbox, data: &str) -> [Value; 2] {
    let found = inspect(sandbox, data);
    [found["samples"].clone(), found["genes"].clone()]
}
