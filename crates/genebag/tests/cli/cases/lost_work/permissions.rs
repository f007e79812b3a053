//! Replacing a file keeps its permissions, and a write-protected one is not replaced.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use super::runs::{EVALUATE, FIT, PREDICT, assert_spares_out, project};
use crate::sandbox::Sandbox;

fn set_mode(sandbox: &Sandbox, name: &str, mode: u32) {
    fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
}

fn mode(sandbox: &Sandbox, name: &str) -> u32 {
    sandbox.path(name).metadata().unwrap().permissions().mode() & 0o777
}

#[test]
fn a_private_model_stays_private() {
    let sandbox = project();
    set_mode(&sandbox, "model.ron", 0o600);
    symlink("model.ron", sandbox.path("link.ron")).unwrap();
    for (name, seed) in [("model.ron", 2), ("link.ron", 3)] {
        sandbox.run(&format!("{FIT} --seed {seed} --out {name}"));
        assert!(sandbox.read("model.ron").contains(&format!("seed: {seed}")));
        assert_eq!(mode(&sandbox, "model.ron"), 0o600);
    }
}

#[test]
fn each_table_keeps_its_own_permissions() {
    let sandbox = project();
    sandbox.run(&format!("{EVALUATE} --out out"));
    let ordinary = mode(&sandbox, "out/genes.tsv");
    set_mode(&sandbox, "out/predictions.tsv", 0o600);
    set_mode(&sandbox, "out/report.html", 0o660);
    sandbox.run(&format!("{EVALUATE} --seed 2 --out out"));
    let modes = ["predictions.tsv", "report.html", "genes.tsv"];
    assert_eq!(modes.map(|name| mode(&sandbox, &format!("out/{name}"))), [0o600, 0o660, ordinary]);
}

#[test]
fn a_write_protected_file_is_refused() {
    for (command, name) in [
        (EVALUATE, "summary.tsv"),
        (PREDICT, "predictions.tsv"),
        ("run study.ron --shard 1/2", "shard.bin"),
    ] {
        let sandbox = project();
        sandbox.run(&format!("{command} --out out"));
        set_mode(&sandbox, &format!("out/{name}"), 0o444);
        assert_spares_out(&sandbox, &format!("{command} --seed 2"), &[name, "write-protected"]);
    }
}

#[test]
fn a_write_protected_model_is_refused_before_the_data_are_read() {
    let sandbox = project();
    set_mode(&sandbox, "model.ron", 0o400);
    sandbox.refuse("fit absent.tsv --out model.ron", &["model.ron", "write-protected"]);
    assert!(genebag_io::write_whole(&sandbox.path("model.ron"), b"").is_err());
    sandbox.run(PREDICT);
}

#[test]
fn the_example_leaves_its_own_protected_files_alone() {
    let sandbox = Sandbox::new();
    sandbox.run("example demo");
    set_mode(&sandbox, "demo/samples.tsv", 0o400);
    sandbox.run("example demo");
    assert_eq!(mode(&sandbox, "demo/samples.tsv"), 0o400);
}
