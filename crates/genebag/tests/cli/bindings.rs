//! The bindings are outside the workspace, so cargo does not keep them in step with it.

use std::collections::BTreeSet;
use std::fs;

use crate::sandbox::checkout;

const CRATES: [&str; 2] = ["crates/genebag-python", "crates/genebag-r/src/rust"];

fn read(path: &str) -> String {
    fs::read_to_string(checkout().join(path)).unwrap()
}

/// Each package's name and version.
fn locked(folder: &str) -> BTreeSet<(String, String)> {
    let text = read(&format!("{folder}/Cargo.lock"));
    let lines: Vec<&str> = text.lines().collect();
    let packages = lines.windows(2).filter(|pair| pair[0].starts_with("name = "));
    packages.map(|pair| (pair[0].into(), pair[1].into())).collect()
}

#[test]
fn a_binding_knows_no_crate_of_the_workspace_but_the_commands() {
    for folder in CRATES {
        let manifest = read(&format!("{folder}/Cargo.toml"));
        let own = manifest.lines().filter(|line| line.contains("path = "));
        assert_eq!(Vec::from_iter(own.filter_map(|line| line.split(' ').next())), ["genebag"]);
    }
}

#[test]
fn a_binding_has_the_workspaces_version_of_every_shared_crate() {
    let workspace = locked(".");
    for folder in CRATES {
        let own = locked(folder);
        for (name, version) in own.difference(&workspace) {
            let is_locked_otherwise = |other: &&(String, String)| other.0 == *name;
            let theirs = workspace.iter().filter(is_locked_otherwise).collect::<Vec<_>>();
            assert!(
                theirs.is_empty() || theirs.iter().any(|&other| own.contains(other)),
                "{folder} has {name}, {version}; copy Cargo.lock there, and run `cargo check` in it"
            );
        }
    }
}

#[test]
fn the_packages_have_the_commands_version() {
    let version = env!("CARGO_PKG_VERSION");
    for folder in CRATES {
        assert!(
            read(&format!("{folder}/Cargo.toml")).contains(&format!("\nversion = \"{version}\""))
        );
    }
    assert!(read("crates/genebag-r/DESCRIPTION").contains(&format!("\nVersion: {version}\n")));
}

#[test]
fn the_r_package_links_to_every_crate() {
    let names = |folder: &str| -> BTreeSet<String> {
        let entries = fs::read_dir(checkout().join(folder)).unwrap();
        entries.map(|entry| entry.unwrap().file_name().display().to_string()).collect()
    };
    let mut linked = names("crates/genebag-r/src/workspace/crates");
    linked.extend(["genebag-python".into(), "genebag-r".into()]);
    assert_eq!(linked, names("crates"));
}
