//! A test that no files of a crate import each other in a circle, so that they can be read in order.

mod circles;
mod graph;
mod paths;

use std::fs;
use std::path::Path;

use crate::{root, source};

/// The circles of the crate that starts at `first_file`, as in `a.rs -> b.rs -> a.rs`.
fn circles_of(first_file: &Path) -> Vec<String> {
    let graph = graph::of(&source::modules(first_file).unwrap());
    let folder = first_file.parent().unwrap();
    let mut found = Vec::new();
    for circle in circles::find(&graph) {
        let name = |file: &&Path| file.strip_prefix(folder).unwrap().display().to_string();
        found.push(circle.iter().map(name).collect::<Vec<_>>().join(" -> "));
    }
    found
}

#[test]
fn no_files_of_a_crate_import_each_other_in_a_circle() {
    let mut folders = vec![root().join("xtask")];
    folders.extend(fs::read_dir(root().join("crates")).unwrap().map(|entry| entry.unwrap().path()));
    folders.sort();
    let mut report = String::new();
    for folder in folders {
        let first_files = ["src/lib.rs", "src/main.rs"].map(|name| folder.join(name));
        for circle in
            first_files.iter().filter(|file| file.exists()).flat_map(|file| circles_of(file))
        {
            report += &format!("\n  {}: {circle}", folder.file_name().unwrap().display());
        }
    }
    assert!(report.is_empty(), "move what these files share into a file below them:{report}");
}

/// The circles of a small crate with these two files.
fn circles_with(a: &str, b: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("a")).unwrap();
    let files = [
        ("lib.rs", "mod a; mod b; pub use a::A; pub use b::{B as Bee, b};"),
        ("a.rs", &format!("mod child; pub struct A; {a}")),
        ("a/child.rs", "use super::A; pub fn run() {}"),
        ("b.rs", &format!("pub struct B; pub fn b() {{}} {b}")),
    ];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    circles_of(&folder.path().join("lib.rs"))
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    for back in [
        "use crate::a::A;",
        "use crate::{A as Other, Bee};",
        "use super::a::*;",
        "use crate::a::{self}; fn f(_: a::A) {}",
        "fn f() { use crate::{A}; }",
        "fn f() { println!(\"{}\", crate::A::name()); }",
        "#[error(\"{}\", crate::A::name())] struct Error;",
        "mod inner { use super::super::A; }",
    ] {
        assert_eq!(circles_with("use crate::Bee;", back), ["a.rs -> b.rs -> a.rs"], "{back}");
    }
    assert_eq!(circles_with("use crate::b;", "use crate::A;"), ["a.rs -> b.rs -> a.rs"]);
    assert_eq!(circles_with("fn f() { child::run() }", ""), ["a/child.rs -> a.rs -> a/child.rs"]);
}

#[test]
fn exports_comments_and_tests_make_no_circle() {
    for back in [
        "/// See [`crate::A`].\nstruct C;",
        "#[cfg(test)] mod tests { use crate::A; }",
        "use other::a::A;",
    ] {
        assert_eq!(circles_with("use crate::Bee; pub use child::run;", back), [""; 0], "{back}");
    }
}
