//! Work that does not fit in memory.
#![cfg(target_os = "linux")]

mod models;
mod refusals;
mod threads;

use std::process::Command;

use genebag_core::Seed;

use crate::sandbox::{Outcome, Sandbox};

/// Holds m.tsv, with a sample in each row and two classes that lie far apart.
fn with_matrix(samples: usize, genes: usize) -> Sandbox {
    let mut draws = Seed::new(1).draws();
    let mut text = String::from("sample\tlabel");
    text.extend((0..genes).map(|gene| format!("\tg{gene}")));
    for sample in 0..samples {
        let (label, mean) = [("a", 5.0), ("b", 11.0)][sample % 2];
        text += &format!("\ns{sample:05}\t{label}");
        text.extend((0..genes).map(|_| format!("\t{:.4}", mean + draws.normal())));
    }
    let sandbox = Sandbox::new();
    sandbox.write("m.tsv", text + "\n");
    sandbox
}

/// Runs the command on two threads under `ulimit -v`, where a failed allocation would abort it.
#[track_caller]
fn within_4_gb(sandbox: &Sandbox, line: &str) -> Outcome {
    let output = Command::new("sh")
        .args(["-c", "ulimit -v 4000000 && exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_genebag")])
        .args(shlex::split(line).unwrap())
        .env("RAYON_NUM_THREADS", "2")
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    let Some(status) = output.status.code() else { panic!("genebag {line} died:\n{stderr}") };
    Outcome { status, stdout, stderr }
}

/// Expects an error that gives the need, the memory that is free, and all of `words`.
#[track_caller]
fn refuse(sandbox: &Sandbox, line: &str, words: &[&str]) {
    let outcome = within_4_gb(sandbox, line);
    assert_eq!(outcome.status, 1, "genebag {line}\n{}", outcome.stderr);
    outcome.assert_says("error:", &[&["needs about", "GB of memory", "are free"], words].concat());
}

#[track_caller]
fn succeed(sandbox: &Sandbox, line: &str) -> Outcome {
    let outcome = within_4_gb(sandbox, line);
    assert_eq!(outcome.status, 0, "genebag {line}\n{}", outcome.stderr);
    outcome
}
