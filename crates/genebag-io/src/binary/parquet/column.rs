//! One column as numbers or as text.

use parquet::basic::Type;
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{
    BoolType, ByteArrayType, DataType, DoubleType, FixedLenByteArrayType, FloatType, Int32Type,
    Int64Type, Int96Type,
};

use super::file::{ParquetFile, damaged, guarded};
use super::kind::{Kind, half, whole};
use super::pages::Pages;
use crate::binary::cells::{Allowance, days_text, short_number_text, truth_text};
use crate::error::Fault;
use crate::object::frame::number_text;

/// `out` has a place for each row. A missing value is NaN.
pub(super) fn read_numbers(file: &ParquetFile, place: usize, out: &mut [f64]) -> Result<(), Fault> {
    let (column, source) = (file.column(place), Column { file, place });
    let (kind, missing) = (Kind::of(column), f64::NAN);
    match (column.physical_type(), kind) {
        (Type::DOUBLE, _) => source.read::<DoubleType, _>(out, missing, |&number| number),
        (Type::FLOAT, _) => source.read::<FloatType, _>(out, missing, |&number| number.into()),
        (Type::INT32, Kind::Unsigned) => {
            source.read::<Int32Type, _>(out, missing, |number| number.cast_unsigned().into())
        }
        (Type::INT64, Kind::Unsigned) => {
            source.read::<Int64Type, _>(out, missing, |number| number.cast_unsigned() as f64)
        }
        (Type::INT32, _) => source.read::<Int32Type, _>(out, missing, |&number| number.into()),
        (Type::INT64, _) => source.read::<Int64Type, _>(out, missing, |&number| number as f64),
        (Type::INT96, _) => source.read::<Int96Type, _>(out, missing, |it| it.to_millis() as f64),
        (Type::BOOLEAN, _) => source.read::<BoolType, _>(out, missing, |&truth| truth.into()),
        (Type::FIXED_LEN_BYTE_ARRAY, Kind::Half) => {
            source.read::<FixedLenByteArrayType, _>(out, missing, |it| half(it.data()))
        }
        (Type::FIXED_LEN_BYTE_ARRAY, _) => {
            source.read::<FixedLenByteArrayType, _>(out, missing, |it| whole(it.data()))
        }
        (Type::BYTE_ARRAY, _) => {
            source.read::<ByteArrayType, _>(out, missing, |it| whole(it.data()))
        }
    }?;
    if let Kind::Number { parts: units } | Kind::Moment { in_a_day: units } = kind
        && units != 1.0
    {
        out.iter_mut().for_each(|number| *number /= units);
    }
    Ok(())
}

/// `None` for a kind that has no text.
pub(super) fn read_cells(
    file: &ParquetFile,
    place: usize,
    allowance: &Allowance,
) -> Result<Option<Vec<String>>, Fault> {
    let column = file.column(place);
    let text: fn(f64) -> String = match Kind::of(column) {
        Kind::Nested | Kind::Other => return Ok(None),
        Kind::Text => return read_texts(file, place, allowance).map(Some),
        Kind::Moment { .. } => days_text,
        Kind::Truth => |truth| if truth.is_nan() { String::new() } else { truth_text(truth > 0.0) },
        _ if column.physical_type() == Type::FLOAT => short_number_text,
        _ => number_text,
    };
    allowance.charge(file.height(), 0)?;
    let mut numbers = vec![0.0; file.height()];
    read_numbers(file, place, &mut numbers)?;
    Ok(Some(numbers.into_iter().map(text).collect()))
}

fn read_texts(
    file: &ParquetFile,
    place: usize,
    allowance: &Allowance,
) -> Result<Vec<String>, Fault> {
    allowance.charge(file.height(), 0)?;
    // These share the bytes of their page, so a long text that recurs is not yet copied.
    let mut cells = vec![None; file.height()];
    Column { file, place }.read::<ByteArrayType, _>(&mut cells, None, |it| Some(it.clone()))?;
    let text = |cell: &Option<parquet::data_type::ByteArray>| {
        let text = cell.as_ref().map_or(Ok(""), |cell| cell.as_utf8()).map_err(damaged)?;
        allowance.charge(0, text.len()).map(|()| text.to_owned())
    };
    cells.iter().map(text).collect()
}

struct Column<'a> {
    file: &'a ParquetFile,
    place: usize,
}

impl Column<'_> {
    /// Only the values that are present are stored, and a level for each row says which those are.
    fn read<T: DataType, V: Clone>(
        &self,
        mut out: &mut [V],
        missing: V,
        convert: impl Fn(&T::T) -> V,
    ) -> Result<(), Fault> {
        guarded(|| {
            for (chunk, rows) in self.file.chunks(self.place) {
                let pages = Box::new(Pages::open(self.file, chunk, rows)?);
                let mut reader = ColumnReaderImpl::<T>::new(chunk.column_descr_ptr(), pages);
                let (mut levels, mut present) = (Vec::new(), Vec::new());
                let counts = reader.read_records(rows, Some(&mut levels), None, &mut present);
                let slots = out.split_off_mut(..rows).unwrap_or_default();
                if counts.map_err(damaged)?.0 != slots.len() {
                    return Err(damaged("a column is shorter than the table"));
                }
                let mut values = present.iter().map(&convert);
                if present.len() == rows {
                    slots.iter_mut().zip(values).for_each(|(slot, value)| *slot = value);
                    continue;
                }
                for (slot, level) in slots.iter_mut().zip(levels) {
                    let value = if level > 0 { values.next() } else { None };
                    *slot = value.unwrap_or_else(|| missing.clone());
                }
            }
            Ok(())
        })
    }
}
