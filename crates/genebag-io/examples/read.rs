//! Reads a matrix, with a sample sheet if one is given, and prints what was understood.
//!
//! `cargo run --release -p genebag-io --example read -- MATRIX [SHEET [LABEL]]`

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
    source.samples = arguments.next().map(Into::into);
    source.label = arguments.next();

    let start = Instant::now();
    match source.read() {
        Ok(contents) => {
            eprintln!("read {} in {:.1?}", contents.format().description(), start.elapsed());
            contents.notes().iter().for_each(|note| eprintln!("{note}"));
            print(&contents);
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn print(contents: &Contents) {
    let (dataset, label) = (contents.dataset(), contents.label_column());
    let (samples, genes) = (dataset.sample_ids(), dataset.gene_ids());
    println!("{} samples, {} genes, {} missing", samples.len(), genes.len(), contents.missing());
    println!("classes: {:?}", label.map(|label| label.levels()).unwrap_or_default());
    if samples.len() * genes.len() <= PRINTED_VALUES {
        println!("{genes:?}");
        for (sample, id) in samples.iter().enumerate() {
            let class = label.and_then(|label| label.values()[sample].as_ref());
            println!("{id:?} {class:?} {:?}", dataset.values().row(sample));
        }
    }
}
