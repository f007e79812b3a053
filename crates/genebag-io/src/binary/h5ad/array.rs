//! HDF5's arrays of numbers, whatever their type.

use std::ops::Range;

use hdf5_reader::{Dataset, Datatype, H5Type, SliceInfo, SliceInfoElem};

use super::hdf5::{damaged, guarded, malformed};
use crate::error::Fault;

pub(super) fn holds_numbers(array: &Dataset) -> bool {
    matches!(
        array.dtype(),
        Datatype::FloatingPoint { size: 4 | 8, .. } | Datatype::FixedPoint { .. }
    )
}

/// The length of an array that has one dimension.
pub(super) fn length(array: &Dataset) -> Result<usize, Fault> {
    match *array.shape() {
        [length] => Ok(length as usize),
        _ => Err(malformed(format!("`{}` is no list", array.name().escape_debug()))),
    }
}

/// A range of the elements of a list.
pub(super) fn numbers(array: &Dataset, range: Range<usize>) -> Result<Vec<f64>, Fault> {
    let mut numbers = crate::limits::with_room(range.len())?;
    numbers.resize(range.len(), 0.0);
    read_into(array, &[range], &mut numbers)?;
    Ok(numbers)
}

/// A part of an array, with a range for each dimension.
pub(super) fn read_into(
    array: &Dataset,
    part: &[Range<usize>],
    out: &mut [f64],
) -> Result<(), Fault> {
    if out.is_empty() {
        return Ok(());
    }
    let selection = |range: &Range<usize>| SliceInfoElem::Slice {
        start: range.start as u64,
        end: range.end as u64,
        step: 1,
    };
    let slice = SliceInfo { selections: part.iter().map(selection).collect() };
    let reading = Reading { array, slice, out };
    guarded(|| match *array.dtype() {
        Datatype::FloatingPoint { size: 8, .. } => reading.of::<f64>(|number| number),
        Datatype::FloatingPoint { size: 4, .. } => reading.of::<f32>(f64::from),
        Datatype::FixedPoint { size, signed, .. } => match (size, signed) {
            (1, true) => reading.of::<i8>(f64::from),
            (1, false) => reading.of::<u8>(f64::from),
            (2, true) => reading.of::<i16>(f64::from),
            (2, false) => reading.of::<u16>(f64::from),
            (4, true) => reading.of::<i32>(f64::from),
            (4, false) => reading.of::<u32>(f64::from),
            (_, true) => reading.of::<i64>(|number| number as f64),
            (_, false) => reading.of::<u64>(|number| number as f64),
        },
        _ => Err(Fault::new(
            "its values are neither whole numbers nor float32 or float64; convert them with astype",
        )),
    })
}

struct Reading<'a> {
    array: &'a Dataset,
    slice: SliceInfo,
    out: &'a mut [f64],
}

impl Reading<'_> {
    fn of<T: H5Type + Copy>(self, widen: impl Fn(T) -> f64) -> Result<(), Fault> {
        let read = self.array.read_slice::<T>(&self.slice).map_err(damaged)?;
        let numbers = read.as_slice().filter(|numbers| numbers.len() == self.out.len());
        let numbers = numbers.ok_or_else(|| malformed("an array is shorter than it says"))?;
        self.out.iter_mut().zip(numbers).for_each(|(slot, &number)| *slot = widen(number));
        Ok(())
    }
}
