//! Large matrices of log intensities with three decimals, in two classes of equal size.
//!
//! As in real data, genes are correlated: each follows a few programmes that differ from sample
//! to sample, beside noise of its own.

use std::io::Write;
use std::path::PathBuf;

use genebag_core::{Matrix, Seed};
use genebag_io::{Table, write_whole};
use genebag_linalg::dot;
use tempfile::NamedTempFile;

const PROGRAMMES: usize = 10;
const LOADING_SD: f64 = 0.25;
/// The first genes differ between the classes, alternately up and down.
const MARKERS: usize = 100;
/// In standard deviations of the noise.
const SHIFT: f64 = 0.5;
/// What an array's software takes off each intensity. It leaves some of them negative.
const BACKGROUND: f64 = 100.0;

/// The matrix, with genes in rows, and its sample sheet.
pub(super) fn files(samples: usize, genes: usize) -> anyhow::Result<[PathBuf; 2]> {
    files_of("sim", samples, genes, |log| (log * 1000.0).round() / 1000.0)
}

/// As [`files`], with raw intensities of one decimal in place of their logs.
pub(super) fn raw_files(samples: usize, genes: usize) -> anyhow::Result<[PathBuf; 2]> {
    files_of("raw", samples, genes, |log| ((log.exp2() - BACKGROUND) * 10.0).round() / 10.0)
}

fn files_of(
    name: &str,
    samples: usize,
    genes: usize,
    written: fn(f64) -> f64,
) -> anyhow::Result<[PathBuf; 2]> {
    let folder = super::programs::folder();
    std::fs::create_dir_all(&folder)?;
    let [matrix, sheet] =
        ["tsv", "samples.tsv"].map(|end| folder.join(format!("{name}-{samples}x{genes}.{end}")));
    if !(matrix.exists() && sheet.exists()) {
        eprintln!("Writing {}", matrix.display());
        let mut file = NamedTempFile::new_in(&folder)?;
        write_matrix(samples, genes, written, &mut file)?;
        // Otherwise the disk would still be catching up during the first measurement.
        file.persist(&matrix)?.sync_all()?;
        write_whole(&sheet, sample_sheet(samples).as_bytes())?;
    }
    Ok([matrix, sheet])
}

fn id(sample: usize) -> String {
    format!("S{:05}", sample + 1)
}

fn is_tumour(sample: usize) -> bool {
    sample % 2 == 1
}

fn sample_sheet(samples: usize) -> Table {
    let mut table = Table::with_header(&["sample", "label"]);
    for sample in 0..samples {
        table.text(&id(sample)).text(if is_tumour(sample) { "tumour" } else { "normal" }).end_row();
    }
    table
}

fn write_matrix(
    samples: usize,
    genes: usize,
    written: fn(f64) -> f64,
    file: &mut impl Write,
) -> std::io::Result<()> {
    let mut draws = Seed::new(1).draws();
    let activities = Matrix::from_fn(samples, PROGRAMMES, |_, _| draws.normal());
    let mut row = Table::new();
    (0..samples).fold(row.text("gene"), |row, sample| row.text(&id(sample))).end_row();
    file.write_all(row.as_bytes())?;
    for gene in 0..genes {
        let level = 6.0 + 4.0 * draws.uniform();
        let loadings: [f64; PROGRAMMES] = std::array::from_fn(|_| LOADING_SD * draws.normal());
        let shift = if gene < MARKERS { [SHIFT, -SHIFT][gene % 2] } else { 0.0 };
        row.clear().text(&format!("G{:06}", gene + 1));
        for (sample, activity) in activities.iter_rows().enumerate() {
            let mean = if is_tumour(sample) { level + shift } else { level };
            let value = mean + dot(&loadings, activity) + draws.normal();
            row.number(written(value));
        }
        file.write_all(row.end_row().as_bytes())?;
    }
    Ok(())
}
