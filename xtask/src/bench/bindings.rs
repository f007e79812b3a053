//! A call from Python and from R, beside the command that does the same work.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::ensure;

use super::programs::{self, Programs, output};
use super::simulated;
use super::timing::median;
use super::work::Work;

const ROUNDS: usize = 5;
const TARGET: f64 = 1.1;

/// What xtask/peers/bindings.py and bindings.R print.
#[derive(serde::Deserialize)]
struct Measured {
    seconds: f64,
    /// How far the call raises the process's peak of memory, in matrices of doubles.
    copies: f64,
}

pub(super) fn run(programs: &Programs) -> anyhow::Result<()> {
    let fronts = Fronts::install()?;
    let Work { matrix, samples, .. } = Work::colon();
    let (colon, large) = ([matrix, samples], simulated::files(1000, 20_000)?);
    println!("\n{:<32} {:>10} {:>7} {:>7}  target {TARGET}", "work", "command, s", "Python", "R");
    for (name, command, files) in [
        ("evaluate, Colon", "evaluate", &colon),
        ("evaluate, 180 x 12,500", "evaluate", &simulated::files(180, 12_500)?),
        ("fit, 1,000 x 20,000", "fit", &large),
    ] {
        let [own, python, r] = compare(programs, &fronts, command, files)?;
        let verdict = if python.max(r) <= TARGET * own { "reached" } else { "missed" };
        println!("{name:<32} {own:>10.2} {:>7.2} {:>7.2}  {verdict}", python / own, r / own);
    }

    println!("\n{:<32} {:>10}", "inspect, 1,000 x 20,000", "copies");
    let in_python = ["array", "fortran", "float32", "sparse", "pandas", "polars"];
    let in_r = ["matrix", "integer", "sparse", "frame", "tidy-frame"];
    for (language, objects) in [("Python", &in_python[..]), ("R", &in_r)] {
        for object in objects {
            let Measured { copies, .. } = fronts.call(language, "inspect", object, &large, "")?;
            println!("{:<32} {copies:>10.2}", format!("{language}, {object}"));
        }
    }
    Ok(())
}

/// The median seconds of the command, Python and R, which take turns and must write the same.
fn compare(
    programs: &Programs,
    fronts: &Fronts,
    command: &str,
    files: &[PathBuf; 2],
) -> anyhow::Result<[f64; 3]> {
    let mut seconds = [const { Vec::new() }; 3];
    for _ in 0..ROUNDS {
        let scratch = tempfile::tempdir_in(programs::folder())?;
        let out = |front: &str| scratch.path().join(front);
        let mut line = Command::new(&programs.genebag);
        line.arg(command).arg(&files[0]).arg("--samples").arg(&files[1]);
        let start = Instant::now();
        ensure!(
            line.arg("--out").arg(out("command")).output()?.status.success(),
            "{line:?} failed"
        );
        seconds[0].push(start.elapsed().as_secs_f64());

        for (place, language, object) in [(1, "Python", "pandas"), (2, "R", "matrix")] {
            seconds[place]
                .push(fronts.call(language, command, object, files, out(language))?.seconds);
            ensure!(numbers(&out(language))? == numbers(&out("command"))?, "{language} differs");
        }
    }
    Ok(seconds.map(median))
}

/// A model, or a folder's predictions without the profile's name.
fn numbers(out: &Path) -> anyhow::Result<String> {
    if out.is_file() {
        return Ok(fs::read_to_string(out)?);
    }
    let table = fs::read_to_string(out.join("predictions.tsv"))?;
    Ok(table.lines().filter_map(|line| Some(line.split_once('\t')?.1)).collect())
}

struct Fronts {
    python: PathBuf,
    r_library: PathBuf,
}

impl Fronts {
    /// R is the system's own, since the package is compiled with its tools.
    fn install() -> anyhow::Result<Self> {
        let (folder, target) = (programs::folder(), crate::root().join("target/bindings"));
        let python = programs::install_python("python-genebag", "requirements.txt")?;
        eprintln!("Building the Python and R packages");
        let pip = ["-m", "pip", "install", "--force-reinstall", "--no-deps", "."];
        output(Command::new(&python).args(pip).env("CARGO_TARGET_DIR", &target))?;
        let r_library = folder.join("r-genebag");
        fs::create_dir_all(&r_library)?;
        let mut r = Command::new("R");
        r.args(["CMD", "INSTALL", "--preclean", "--clean", "crates/genebag-r", "-l"])
            .arg(&r_library);
        output(r.env("CARGO_TARGET_DIR", &target))?;
        Ok(Self { python, r_library })
    }

    fn call(
        &self,
        language: &str,
        command: &str,
        object: &str,
        files: &[PathBuf; 2],
        out: impl AsRef<Path>,
    ) -> anyhow::Result<Measured> {
        let (program, script) = match language {
            "Python" => (self.python.as_os_str(), "xtask/peers/bindings.py"),
            _ => ("Rscript".as_ref(), "xtask/peers/bindings.R"),
        };
        let mut call = Command::new(program);
        call.args([script, command, object]).args(files).arg(out.as_ref());
        programs::json(call.env("R_LIBS", &self.r_library))
    }
}
