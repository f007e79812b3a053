//! The default nested analysis beside the released binary, which must write the same tables.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, ensure};

use super::programs::{self, output};
use super::ratio::Times;
use super::timing::median;

/// The commit of the first release.
const RELEASE: &str = "56bbf89";
/// Odd, as a median needs.
const TURNS: usize = 5;

/// Runs `evaluate` on a matrix and its sample sheet. Builds the release unless a binary is given.
pub(super) fn compare(
    genebag: &Path,
    released: Option<&Path>,
    files: &[PathBuf; 2],
    options: &[&str],
) -> anyhow::Result<Times> {
    let released = match released {
        Some(path) => path.canonicalize().with_context(|| path.display().to_string())?,
        None => build_release()?,
    };
    let [matrix, sheet] = files.each_ref().map(|file| file.display().to_string());
    let arguments =
        [&["evaluate", &matrix, "--samples", &sheet, "--threads", "1"], options].concat();
    println!("  genebag {}", arguments.join(" "));

    let [ours, theirs] = ["results-1", "results-released"].map(|it| programs::folder().join(it));
    let (mut our_seconds, mut their_seconds) = (Vec::new(), Vec::new());
    // In turns, so that a change in the machine's speed falls on both.
    for _ in 0..TURNS {
        our_seconds.push(seconds(genebag, &arguments, &ours)?);
        their_seconds.push(seconds(&released, &arguments, &theirs)?);
    }
    check_tables(&ours, &theirs)?;
    println!("  the predictions, splits and genes have the release's bytes");
    Ok(Times {
        genebag: median(our_seconds),
        peer: median(their_seconds),
        peer_name: "the release",
    })
}

fn build_release() -> anyhow::Result<PathBuf> {
    let source = programs::folder().join(format!("release-{RELEASE}"));
    let binary = source.join("target/release/genebag");
    if !binary.exists() {
        eprintln!("Building the release in {}", source.display());
        fs::create_dir_all(&source)?;
        let archive = source.join("source.tar");
        output(Command::new("git").args(["archive", RELEASE, "--output"]).arg(&archive)).context(
            "the release is built from the git history; or name a binary with --released",
        )?;
        output(Command::new("tar").arg("-xf").arg(&archive).arg("-C").arg(&source))?;
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--release", "--locked", "--package", "genebag"]);
        cargo.arg("--manifest-path").arg(source.join("Cargo.toml"));
        output(cargo.arg("--target-dir").arg(source.join("target")))?;
    }
    Ok(binary)
}

/// Runs a binary once, into an empty folder.
fn seconds(binary: &Path, arguments: &[&str], results: &Path) -> anyhow::Result<f64> {
    if results.exists() {
        fs::remove_dir_all(results)?;
    }
    let start = Instant::now();
    let run = Command::new(binary).args(arguments).arg("--out").arg(results).output();
    let seconds = start.elapsed().as_secs_f64();
    let run = run.with_context(|| format!("starting {}", binary.display()))?;
    let messages = String::from_utf8_lossy(&run.stderr);
    ensure!(run.status.success(), "{} failed: {messages}", binary.display());
    Ok(seconds)
}

/// The summary and the comparisons follow from these. They have gained metrics, and the AUC's
/// interval is corrected.
fn check_tables(ours: &Path, theirs: &Path) -> anyhow::Result<()> {
    for name in ["predictions.tsv", "splits.tsv", "genes.tsv", "confusion.tsv"] {
        let is_same = fs::read(ours.join(name))? == fs::read(theirs.join(name))?;
        ensure!(is_same, "{name} differs from the release's");
    }
    Ok(())
}
