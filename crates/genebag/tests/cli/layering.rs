//! The crates depend on each other as docs/architecture.md says.

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::Value;

use crate::sandbox::checkout;

const LAYERS: [&[&str]; 8] = [
    &["core"],
    &["linalg", "prep", "options"],
    &[
        "cohort",
        "select",
        "svm",
        "lda",
        "enet",
        "pam",
        "tsp",
        "reduce",
        "bagging",
        "cv",
        "metrics",
        "stability",
    ],
    &["io", "mica", "audit"],
    &["pipeline"],
    &["study"],
    &["report"],
    &["genebag", "xtask"],
];

/// Dependencies from outside that only these crates may name.
const CONFINED: [(&str, &[&str]); 10] = [
    ("hdf5-reader", &["io"]),
    ("parquet", &["io"]),
    ("faer", &["linalg"]),
    ("calamine", &["io"]),
    ("flate2", &["io"]),
    ("askama", &["report"]),
    ("ron", &["pipeline", "study"]),
    ("clap", &["genebag", "xtask"]),
    ("indicatif", &["genebag", "xtask"]),
    ("anyhow", &["genebag", "xtask"]),
];

/// Each crate with what it depends on outside its tests, without the prefix `genebag-`.
fn dependencies() -> BTreeMap<String, Vec<String>> {
    let arguments = ["metadata", "--no-deps", "--format-version", "1"];
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(checkout()).output();
    let metadata: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    let name =
        |item: &Value| item["name"].as_str().unwrap().trim_start_matches("genebag-").to_string();
    let entry = |package: &Value| {
        let all = package["dependencies"].as_array().unwrap().iter();
        (name(package), all.filter(|dependency| dependency["kind"] != "dev").map(name).collect())
    };
    metadata["packages"].as_array().unwrap().iter().map(entry).collect()
}

fn layer(name: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&name))
}

#[test]
fn a_crate_depends_only_on_lower_layers() {
    let crates = dependencies();
    assert_eq!(crates.len(), LAYERS.concat().len(), "every crate needs a layer");
    for (name, dependencies) in &crates {
        for dependency in dependencies {
            assert!(layer(dependency) < layer(name), "{name} depends on {dependency}");
        }
    }
}

#[test]
fn numerical_crates_pull_in_no_files_pages_or_command_line() {
    for (name, dependencies) in &dependencies() {
        for (confined, users) in CONFINED {
            let uses = dependencies.iter().any(|dependency| dependency == confined);
            assert!(!uses || users.contains(&&**name), "{name} depends on {confined}");
        }
        let reads_files = dependencies.iter().any(|dependency| dependency == "io");
        assert!(!reads_files || layer(name) >= layer("study"), "{name} depends on io");
    }
}

#[test]
fn the_readers_of_binary_formats_stay_out_of_xtasks_build() {
    let tree_of = |package: &str| {
        let arguments = ["tree", "--offline", "--edges", "normal,build", "--prefix", "none"];
        let mut cargo = Command::new(env!("CARGO"));
        let output = cargo.args(arguments).args(["--package", package]).current_dir(checkout());
        String::from_utf8(output.output().unwrap().stdout).unwrap()
    };
    let (xtask, command) = (tree_of("xtask"), tree_of("genebag"));
    assert!(xtask.contains("\ngenebag-io "));
    for reader in ["\nparquet ", "\nhdf5-reader ", "\nzrip-decode "] {
        assert!(command.contains(reader) && !xtask.contains(reader), "{reader}");
    }
    // The README's commands need only the Rust toolchain.
    assert!(!command.contains("\ncc "));
}
