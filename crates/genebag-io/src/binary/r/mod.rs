//! What R's `saveRDS` and `save` write, as R Internals describes it in "Serialization Formats".
//!
//! The file becomes a tree of plain values. Functions and calls in it are stepped over, never run.

mod atoms;
mod builder;
mod choice;
mod codes;
mod compact;
mod experiment;
mod frame;
mod header;
mod matrix;
mod parser;
mod stream;
mod table;
mod tree;
mod vector;

use self::builder::{Builder, Keep};
use self::choice::Chosen;
use self::parser::parse;
use super::handing_over::{as_lines, as_matrix};
use crate::error::Fault;
use crate::file::bytes::Bytes;
use crate::file::reader::{LineSource, Opening, Reader};
use crate::file::signature::{is_rdata, is_rds};
use crate::format::name::Format;
use crate::hints::Hints;
use crate::holdings::Holdings;
use crate::object::matrix::Object;
use crate::parsed::Parsed;

pub(super) const READER: Reader =
    Reader { recognises: |start| is_rds(start) || is_rdata(start), read_matrix, open_lines };

/// A vector of more numbers than this is a matrix, since no table may have so many rows.
const LARGE: usize = genebag_cohort::MOST_GENES;

fn read_matrix(
    mut bytes: Bytes,
    opening: Opening<'_>,
    hints: &Hints<'_>,
) -> Result<(Format, Parsed), Fault> {
    let format = if is_rdata(bytes.start()?) { Format::RData } else { Format::Rds };
    let (object, holdings) = read_object(bytes, opening, hints, LARGE)?;
    Ok((format, as_matrix(object, holdings, hints)?))
}

/// The names of the assays follow their values. To hold no more than two large vectors, which is
/// what a sparse matrix has, the file is read again if a later one turns out to be meant.
fn read_object(
    bytes: Bytes,
    opening: Opening<'_>,
    hints: &Hints<'_>,
    large: usize,
) -> Result<(Object, Holdings), Fault> {
    let keep = if hints.path.is_file() { Keep::First(2) } else { Keep::First(usize::MAX) };
    let mut tree = parse(bytes, opening.decoding, Builder::new(large, keep))?;
    if let Some(nodes) = Chosen::among(&tree, hints.assay)?.nodes_to_read_again() {
        drop(tree);
        let builder = Builder::new(large, Keep::Within(nodes));
        tree = parse(Bytes::open(hints.path)?, opening.decoding, builder)?;
    }
    Chosen::among(&tree, hints.assay)?.into_object()
}

fn open_lines(bytes: Bytes, opening: Opening<'_>) -> Result<Box<dyn LineSource>, Fault> {
    let tree = parse(bytes, opening.decoding, Builder::new(LARGE, Keep::First(0)))?;
    as_lines(table::choose(&tree, opening)?)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::orientation::Orientation::SamplesInColumns;
    use crate::source::Source;

    #[test]
    fn an_assay_that_was_stepped_over_is_read_again() {
        let saved = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/saved");
        for assay in ["logged", "sparse", "counts"] {
            let mut source = Source::new(saved.join("experiment.rds"));
            source.assay = Some(assay.into());
            let hints = Hints::new(&source, std::iter::empty());
            let values = |large| {
                let bytes = Bytes::open(hints.path).unwrap();
                let (object, _) = read_object(bytes, Opening::default(), &hints, large).unwrap();
                let matrix = object.values.into_grid().into_matrix(SamplesInColumns).unwrap();
                Vec::from_iter(matrix.as_slice().iter().map(|value| value.to_bits()))
            };
            assert_eq!(values(50), values(LARGE));
        }
    }
}
