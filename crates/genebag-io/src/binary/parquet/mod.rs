//! Apache Parquet: a table whose columns of numbers are the values, and whose others are text.

mod column;
mod file;
mod kind;
mod nesting;
mod pages;
mod pandas;

use genebag_core::quoted;

use self::file::ParquetFile;
use self::kind::Kind;
use self::pandas::Index;
use super::cells::Allowance;
use super::handing_over::{as_lines, as_matrix, data_frame};
use crate::error::Fault;
use crate::file::bytes::Bytes;
use crate::file::reader::{LineSource, Opening, Reader};
use crate::file::signature::is_parquet;
use crate::format::name::Format;
use crate::hints::Hints;
use crate::holdings::Holdings;
use crate::object::frame::Frame;
use crate::object::matrix::Object;
use crate::object::values::Values;
use crate::parsed::Parsed;

pub(super) const READER: Reader = Reader { recognises: is_parquet, read_matrix, open_lines };

fn read_matrix(bytes: Bytes, _: Opening<'_>, hints: &Hints<'_>) -> Result<(Format, Parsed), Fault> {
    let object = read_object(&ParquetFile::open(bytes)?)?;
    Ok((Format::Parquet, as_matrix(object, Holdings::plain("a table"), hints)?))
}

fn open_lines(bytes: Bytes, _: Opening<'_>) -> Result<Box<dyn LineSource>, Fault> {
    let file = ParquetFile::open(bytes)?;
    let mut table = texts(&file, &Index::of(&file), (0..file.width()).collect())?;
    // Under its name, the index is among the columns already.
    table.ids = table.ids.filter(|ids| table.columns.iter().all(|(_, cells)| cells != ids));
    as_lines(table)
}

fn read_object(file: &ParquetFile) -> Result<Object, Fault> {
    let index = Index::of(file);
    let (numeric, others): (Vec<usize>, _) = (0..file.width()).partition(|&place| {
        Kind::of(file.column(place)).is_numeric() && !index.has(file.column(place).name())
    });
    if numeric.is_empty() {
        let nested = others.iter().find(|&&place| Kind::of(file.column(place)) == Kind::Nested);
        return Err(Fault::new(match nested {
            Some(&place) => format!(
                "column {} holds lists or records; give each gene or sample a column of its own",
                quoted(&file.column(place).path().parts()[0])
            ),
            None => "no column of the table holds numbers".into(),
        }));
    }
    let mut values = Values::for_file((file.height(), numeric.len()), true)?;
    values.fill(1, |line, out| column::read_numbers(file, numeric[line.start], out))?;
    let names = numeric.iter().map(|&place| file.column(place).name().to_owned()).collect();
    Ok(data_frame(values, names, texts(file, &index, others)?))
}

/// pandas puts its index last, and here it comes first, as in a table of text.
fn texts(file: &ParquetFile, index: &Index, mut places: Vec<usize>) -> Result<Frame, Fault> {
    let (allowance, mut columns) = (Allowance::default(), Vec::new());
    places.sort_by_key(|&place| !index.has(file.column(place).name()));
    for place in places {
        if let Some(cells) = column::read_cells(file, place, &allowance)? {
            columns.push((file.column(place).name().to_owned(), cells));
        }
    }
    allowance.charge(file.height(), 0)?;
    Ok(index.frame(columns, file.height()))
}
