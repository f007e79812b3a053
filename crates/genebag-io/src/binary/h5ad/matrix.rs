//! A layer's values, dense or sparse, read a block of lines at a time.

use hdf5_reader::Dataset;
use hdf5_reader::group::Group;

use super::array;
use super::hdf5::{damaged, malformed};
use crate::binary::sparse::{self, Starts};
use crate::error::Fault;
use crate::object::values::Values;

/// hdf5-reader makes two buffers for each call. Larger ones would come fresh from the system.
const PIECE_VALUES: usize = 1 << 12;
/// Larger blocks leave the cache, and smaller ones take more calls.
const BLOCK_VALUES: usize = 1 << 16;
/// A sparse block shares the chunks at its ends with its neighbours, so it spans several.
const CHUNKS_IN_A_BLOCK: usize = 16;

/// `shape` is the number of samples and of genes, by their tables.
pub(super) fn read(parent: &Group, name: &str, shape: (usize, usize)) -> Result<Values, Fault> {
    match parent.group(name) {
        Ok(group) => read_sparse(&group, shape),
        Err(_) => read_dense(&parent.dataset(name).map_err(damaged)?, shape),
    }
}

fn read_dense(matrix: &Dataset, shape: (usize, usize)) -> Result<Values, Fault> {
    check_shape(matrix.shape(), shape)?;
    let mut values = Values::for_file(shape, false)?;
    if matrix.chunks().is_some() {
        let write = |rows, out: &mut [f64]| array::read_into(matrix, &[rows, 0..shape.1], out);
        return values.fill(chunk_length(matrix), write).map(|()| values);
    }
    values.fill(1, |row, out| {
        let mut pieces = (0..).step_by(PIECE_VALUES).zip(out.chunks_mut(PIECE_VALUES));
        pieces.try_for_each(|(start, out)| {
            array::read_into(matrix, &[row.clone(), start..start + out.len()], out)
        })
    })?;
    Ok(values)
}

fn read_sparse(group: &Group, shape: (usize, usize)) -> Result<Values, Fault> {
    let kind = group.attribute("encoding-type").and_then(|it| it.read_string());
    let is_by_column = match kind.map_err(damaged)?.as_str() {
        "csr_matrix" => false,
        "csc_matrix" => true,
        _ => return Err(Fault::new("the layer is no matrix; choose another with --assay")),
    };
    let stated = group.attribute("shape").map_err(damaged)?;
    // R's writers store it in 32 bits.
    let narrow = |_| stated.read_1d::<i32>().map(|it| it.into_iter().map(i64::from).collect());
    let stated = stated.read_1d::<i64>().or_else(narrow).map_err(damaged)?;
    check_shape(&Vec::from_iter(stated.into_iter().map(i64::cast_unsigned)), shape)?;
    let mut values = Values::for_file(shape, is_by_column)?;

    let part = |name| group.dataset(name).map_err(damaged);
    let (entries, places, starts) = (part("data")?, part("indices")?, part("indptr")?);
    let count = array::length(&entries)?.min(array::length(&places)?);
    let lines = if is_by_column { shape.1 } else { shape.0 };
    if array::length(&starts)? != lines + 1 || count > 2 * shape.0 * shape.1 {
        return Err(sparse::damaged("its parts do not fit its shape"));
    }
    let starts = Starts::new(&array::numbers(&starts, 0..lines + 1)?, lines, count)?;
    let block = BLOCK_VALUES.max(CHUNKS_IN_A_BLOCK * chunk_length(&entries));
    let together = lines.div_ceil(count.div_ceil(block).max(2 * rayon::current_num_threads()));
    values.fill(together, |lines, zeros| {
        let own = starts.entries_of(&lines);
        let (places, entries) =
            (array::numbers(&places, own.clone())?, array::numbers(&entries, own)?);
        starts.write_out(lines, places.into_iter().zip(entries), zeros)
    })?;
    Ok(values)
}

/// Along the first dimension.
fn chunk_length(array: &Dataset) -> usize {
    array.chunks().and_then(|chunk| chunk.first().copied()).map_or(1, |rows| rows.max(1) as usize)
}

fn check_shape(stated: &[u64], (samples, genes): (usize, usize)) -> Result<(), Fault> {
    if stated == [samples as u64, genes as u64] {
        return Ok(());
    }
    Err(malformed(format!(
        "the matrix has the shape {stated:?}, but `obs` and `var` have {samples} and {genes} rows"
    )))
}
