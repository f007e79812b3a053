//! Reading a TSV file against polars. Both read it from the system's cache.

use std::num::Wrapping;
use std::path::Path;

use anyhow::ensure;
use genebag_io::Source;

use super::programs::{self, Programs};
use super::ratio::Times;
use super::timing::{REPEATS, median, repeated};

#[derive(serde::Deserialize)]
struct Peer {
    seconds: Vec<f64>,
    checksum: u64,
}

pub(super) fn compare(programs: &Programs, matrix: &Path) -> anyhow::Result<Times> {
    let (seconds, contents) = repeated(|| Ok(Source::new(matrix).read()?))?;
    let mut script = programs.script("reading.py");
    let peer: Peer = programs::json(script.arg(matrix).arg(REPEATS.to_string()))?;

    let values = contents.dataset().values().as_slice();
    ensure!(checksum(values) == peer.checksum, "genebag and polars read different values");
    println!(
        "  both read the same bits: {} values from {} MB",
        values.len(),
        matrix.metadata()?.len() / 1_000_000
    );
    Ok(Times { genebag: seconds, peer: median(peer.seconds), peer_name: "polars" })
}

/// Each value's bits times an odd number that stands for its place.
fn checksum(values: &[f64]) -> u64 {
    let places = (1_u64..).step_by(2).map(Wrapping);
    let terms = values.iter().zip(places).map(|(value, place)| Wrapping(value.to_bits()) * place);
    terms.sum::<Wrapping<u64>>().0
}
