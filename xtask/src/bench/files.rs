//! Reading each kind of file, beside the tool that it comes from. Both may use all cores.
//!
//! xtask is built without these readers, so it runs genebag-io's example program.

use std::path::Path;
use std::process::Command;

use anyhow::ensure;

use super::programs::{self, python_script};
use super::simulated;
use super::timing::{REPEATS, median};
use super::work::Usage;

const MOST_TIMES: f64 = 2.0;
const MOST_COPIES: f64 = 3.0;
const GENES: usize = 20_000;

/// Each file, with its tool and its number of samples. The scripts write it by its name.
const FILES: [(&str, &str, usize); 19] = [
    ("salmon", "tximport", 1000),
    ("matrix.rds", "R", 1000),
    ("plain.rds", "R", 1000),
    ("matrix.RData", "R", 1000),
    ("frame.rds", "R", 1000),
    ("sparse.rds", "R", 1000),
    ("experiment.rds", "R", 1000),
    ("dense.h5ad", "anndata", 1000),
    ("gzip.h5ad", "anndata", 1000),
    ("csr.h5ad", "anndata", 1000),
    ("csc.h5ad", "anndata", 1000),
    ("pandas.parquet", "pandas", 1000),
    ("pandas-wide.parquet", "pandas", 1000),
    ("polars.parquet", "polars", 1000),
    ("matrix.tsv.bz2", "pandas", 1000),
    ("matrix.tsv.xz", "pandas", 1000),
    ("matrix.tsv.zst", "pandas", 1000),
    ("workbook.xls", "LibreOffice", 250),
    ("workbook.ods", "LibreOffice", 250),
];

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Only the files whose names hold one of these, such as h5ad [default: all]
    #[arg(value_name = "PART")]
    parts: Vec<String>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let python = programs::install_python("python-files", "files-requirements.txt")?;
    let reader = programs::build(&["--package", "genebag-io", "--example", "read"])?;
    let [matrix, _] = simulated::files(1000, GENES)?;
    let folder = programs::folder().join("files");
    std::fs::create_dir_all(&folder)?;

    let is_asked =
        |name: &str| args.parts.is_empty() || args.parts.iter().any(|it| name.contains(it));
    let files = Vec::from_iter(FILES.into_iter().filter(|(name, ..)| is_asked(name)));
    ensure!(!files.is_empty(), "no file's name holds any of these");
    println!(
        "{:<20} {:<12} {:>7} {:>10} {:>6} {:>7}",
        "file", "tool", "tool, s", "genebag, s", "times", "copies"
    );
    for (name, tool, samples) in files {
        let file = folder.join(name);
        let peer = median(time_tool(&python, tool, &matrix, &file)?);
        let mut runs = Vec::new();
        for _ in 0..REPEATS {
            let mut usage = python_script(&python, "usage.py");
            runs.push(programs::json::<Usage>(usage.arg(&reader).arg(&file))?);
        }
        let own = median(runs.iter().map(|run| run.seconds));
        let copies =
            median(runs.iter().map(|run| run.peak_megabytes)) / (8e-6 * (samples * GENES) as f64);
        let times = own / peer;
        let verdict =
            if times <= MOST_TIMES && copies <= MOST_COPIES { "reached" } else { "missed" };
        println!(
            "{name:<20} {tool:<12} {peer:>7.2} {own:>10.2} {times:>6.2} {copies:>7.2}  {verdict}"
        );
    }
    Ok(())
}

fn time_tool(python: &Path, tool: &str, matrix: &Path, file: &Path) -> anyhow::Result<Vec<f64>> {
    let (program, script) = match tool {
        "R" | "tximport" => (Path::new("Rscript"), "xtask/peers/files.R"),
        _ => (python, "xtask/peers/files.py"),
    };
    // The slowest tools need half a minute, and their lead is in no doubt.
    let is_slow = matches!(tool, "tximport" | "LibreOffice");
    let repeats = if is_slow { 1 } else { REPEATS };
    programs::json(Command::new(program).arg(script).args([matrix, file]).arg(repeats.to_string()))
}
