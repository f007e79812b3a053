//! Reads a matrix, with a sample sheet if one is given, and prints what was understood.
//!
//! `cargo run --release -p genebag-io --example read -- MATRIX [SHEET [LABEL]]`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use genebag_io::{Contents, Source};

/// Larger matrices are only summarised.
const PRINTED_VALUES: usize = 1000;

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let Some(matrix) = arguments.next() else {
        eprintln!("usage: read MATRIX [SHEET [LABEL]]");
        return ExitCode::from(2);
    };
    let mut source = Source::new(matrix);
    source.samples = arguments.next().map(PathBuf::from);
    source.label = arguments.next();

    let start = Instant::now();
    let contents = match source.read() {
        Ok(contents) => contents,
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    };
    eprintln!("read {} in {:.1?}", contents.format().description(), start.elapsed());
    // The notes say what was guessed or left out, so a program should always show them.
    for note in contents.notes() {
        eprintln!("{note}");
    }

    print_summary(&contents);
    if contents.dataset().values().as_slice().len() <= PRINTED_VALUES {
        print_samples(&contents);
    }
    ExitCode::SUCCESS
}

fn print_summary(contents: &Contents) {
    let samples = contents.dataset().sample_ids().len();
    let genes = contents.dataset().gene_ids().len();
    println!("{samples} samples, {genes} genes, {} missing", contents.missing());

    // A file needs no labels to be read, as new samples have none.
    let class_sizes = match contents.label_column() {
        Some(label) => label.levels(),
        None => Vec::new(),
    };
    println!("classes: {class_sizes:?}");
}

/// The gene ids, then each sample's id, class and values.
fn print_samples(contents: &Contents) {
    let dataset = contents.dataset();
    println!("{:?}", dataset.gene_ids());
    for (sample, id) in dataset.sample_ids().iter().enumerate() {
        let class = match contents.label_column() {
            Some(label) => label.values()[sample].as_deref(),
            None => None,
        };
        println!("{id:?} {class:?} {:?}", dataset.values().row(sample));
    }
}
