//! R's matrices, and those of the package Matrix.

use genebag_core::quoted;

use super::frame::{self, is_frame};
use super::stream::damaged;
use super::tree::{Item, Value};
use super::vector::{ids, is_numeric, numbers, widened};
use crate::binary::sparse::{self, Starts};
use crate::error::Fault;
use crate::object::frame::Frame;
use crate::object::matrix::{Container, Object};
use crate::object::values::Values;
use crate::orientation::Orientation;

/// The general matrices of numbers: dense, and sparse by column, by row and by entry.
const OF_MATRIX: [&str; 4] = ["dgeMatrix", "dgCMatrix", "dgRMatrix", "dgTMatrix"];
const LINES_TOGETHER: usize = 16;

pub(super) fn is_matrix(item: Item<'_>) -> bool {
    OF_MATRIX.contains(&item.class()) || (is_numeric(item) && shape(item).is_some())
}

/// An assay may also be a data frame.
pub(super) fn as_object(matrix: Item<'_>) -> Result<Object, Fault> {
    if is_frame(matrix) {
        return frame::as_object(matrix);
    }
    let Some(shape) = shape(matrix).filter(|_| is_matrix(matrix)) else {
        return Err(Fault::new(format!(
            "the values are of class {}, and no matrix of numbers that is held in the file; \
             convert them with as.matrix, and save the object again",
            quoted(matrix.class())
        )));
    };
    // Before a sparse matrix is written out to a size that may be false.
    let (rows, columns) = (side(matrix, 0)?, side(matrix, 1)?);
    rows.check_length(shape.0).and(columns.check_length(shape.1)).map_err(|it| damaged(&it))?;
    let slot = |name| matrix.attribute(name).ok_or_else(|| damaged("a matrix lacks a slot"));
    let values = match matrix.class() {
        "dgeMatrix" => dense(slot("x")?, shape)?,
        "dgCMatrix" => by_line(slot("p")?, slot("i")?, slot("x")?, shape, true)?,
        "dgRMatrix" => by_line(slot("p")?, slot("j")?, slot("x")?, shape, false)?,
        "dgTMatrix" => by_entry(slot("i")?, slot("j")?, slot("x")?, shape)?,
        _ => dense(matrix, shape)?,
    };
    let (container, usual) = (Container::Array, Orientation::SamplesInColumns);
    Ok(Object { values, rows, columns, container, usual })
}

/// The names of the rows (0) or the columns (1).
pub(super) fn side(matrix: Item<'_>, side: usize) -> Result<Frame, Fault> {
    let names = matrix.attribute("dimnames").or(matrix.attribute("Dimnames"));
    let names = names.and_then(|both| both.elements().get(side)?.1.unless_null());
    Ok(Frame { ids: ids(names)?, columns: Vec::new() })
}

fn shape(matrix: Item<'_>) -> Option<(usize, usize)> {
    match numbers(matrix.attribute("dim").or(matrix.attribute("Dim"))?).ok()??[..] {
        [rows, columns] => Some((rows as usize, columns as usize)),
        _ => None,
    }
}

fn dense(vector: Item<'_>, shape: (usize, usize)) -> Result<Values, Fault> {
    let fits = |length: usize| shape.0.checked_mul(shape.1) == Some(length);
    let from_places = |value_at: &(dyn Fn(usize) -> f64 + Sync)| {
        let mut values = Values::for_file(shape, true)?;
        values.fill(LINES_TOGETHER, |columns, out| {
            let places = columns.start * shape.0..;
            out.iter_mut().zip(places).for_each(|(slot, place)| *slot = value_at(place));
            Ok::<(), Fault>(())
        })?;
        Ok(values)
    };
    match vector.value() {
        Value::Doubles(_) if vector.inherits("integer64") => {
            Err(Fault::new("the matrix is of class `integer64`; convert it with as.numeric"))
        }
        Value::Doubles(all) if fits(all.borrow().len()) => {
            Ok(Values::of_columns(shape, all.take()))
        }
        Value::Integers(all) | Value::Logicals(all) if fits(all.len()) => {
            from_places(&|place| widened(all[place]))
        }
        &Value::Sequence { length, first, step } if fits(length) => {
            from_places(&|place| first + step * place as f64)
        }
        _ => Err(damaged("a matrix has more or fewer values than its shape")),
    }
}

fn by_line(
    starts: Item<'_>,
    places: Item<'_>,
    entries: Item<'_>,
    shape: (usize, usize),
    is_by_column: bool,
) -> Result<Values, Fault> {
    let mut values = Values::for_file(shape, is_by_column)?;
    let (places, entries) = (integers(places)?, doubles(entries)?);
    let lines = if is_by_column { shape.1 } else { shape.0 };
    let count = places.len().min(entries.len());
    let starts = Starts::new(&numbers(starts)?.unwrap_or_default(), lines, count)?;
    values.fill(LINES_TOGETHER, |lines, zeros| {
        let own = starts.entries_of(&lines).map(|entry| (places[entry].into(), entries[entry]));
        starts.write_out(lines, own, zeros)
    })?;
    Ok(values)
}

/// Entries for one place add up.
fn by_entry(
    rows: Item<'_>,
    columns: Item<'_>,
    entries: Item<'_>,
    shape: (usize, usize),
) -> Result<Values, Fault> {
    let mut values = Values::for_file(shape, true)?;
    let (rows, columns, entries) = (integers(rows)?, integers(columns)?, doubles(entries)?);
    let are_within = |places: &[i32], count: usize| {
        let is_within = |&place: &i32| usize::try_from(place).is_ok_and(|place| place < count);
        places.len() == entries.len() && places.iter().all(is_within)
    };
    if !are_within(&rows, shape.0) || !are_within(&columns, shape.1) {
        return Err(sparse::damaged("an entry lies outside it"));
    }
    values.fill(shape.1, |_, zeros| {
        for ((&row, &column), entry) in rows.iter().zip(&*columns).zip(&entries) {
            zeros[column as usize * shape.0 + row as usize] += entry;
        }
        Ok::<(), Fault>(())
    })?;
    Ok(values)
}

fn integers(vector: Item<'_>) -> Result<std::borrow::Cow<'_, [i32]>, Fault> {
    Ok(match vector.value() {
        Value::Integers(all) => all.into(),
        _ => doubles(vector)?.into_iter().map(|number| number as i32).collect(),
    })
}

fn doubles(vector: Item<'_>) -> Result<Vec<f64>, Fault> {
    match vector.value() {
        Value::Doubles(all) => Ok(all.take()),
        _ => numbers(vector)?.ok_or_else(|| sparse::damaged("its entries are no numbers")),
    }
}
