//! The data frames `obs` and `var`, as text.

use hdf5_reader::group::Group;
use hdf5_reader::{Dataset, Datatype};

use super::array;
use super::hdf5::{damaged, malformed};
use crate::binary::cells::{Allowance, short_number_text, truth_text};
use crate::error::Fault;
use crate::object::frame::{Frame, number_text};

/// The member that holds an index without a name.
const UNNAMED: &str = "_index";

pub(super) fn read(table: &Group, allowance: &Allowance) -> Result<Frame, Fault> {
    let index = table.attribute("_index").and_then(|it| it.read_string()).map_err(damaged)?;
    let order = table.attribute("column-order").map_err(damaged)?;
    // An empty list is stored as numbers.
    let mut names = match order.num_elements().map_err(damaged)? {
        0 => Vec::new(),
        _ => order.read_strings().map_err(damaged)?,
    };
    // An index such as `patient` may also be asked for as a column.
    if index != UNNAMED && !names.contains(&index) {
        names.push(index.clone());
    }
    let ids = column(table, &index, allowance)?.ok_or_else(|| malformed("a table has no index"))?;
    let mut frame = Frame { ids: Some(ids), columns: Vec::new() };
    for name in names {
        if let Some(cells) = column(table, &name, allowance)? {
            frame.columns.push((name, cells));
        }
    }
    Ok(frame)
}

/// `None` for a kind that has no text.
fn column(table: &Group, name: &str, allowance: &Allowance) -> Result<Option<Vec<String>>, Fault> {
    // HDF5 takes a name such as `BCR/ABL` for a path.
    let (mut parent, mut member) = (table.clone(), name);
    while let Some((group, rest)) = member.split_once('/') {
        (parent, member) = (parent.group(group).map_err(damaged)?, rest);
    }
    let Ok(group) = parent.group(member) else {
        let array = parent.dataset(member).map_err(damaged)?;
        // anndata 0.7 keeps the categories apart from their codes.
        return match table.group("__categories").and_then(|all| all.dataset(name)) {
            Ok(categories) => categorical(&array, &categories, allowance),
            Err(_) => cells(&array, allowance),
        };
    };
    let part = |name| group.dataset(name).map_err(damaged);
    let kind = group.attribute("encoding-type").and_then(|it| it.read_string()).map_err(damaged)?;
    match kind.as_str() {
        "categorical" => match group.group("categories") {
            Ok(nullable) => {
                let categories = nullable.dataset("values").map_err(damaged)?;
                categorical(&part("codes")?, &categories, allowance)
            }
            Err(_) => categorical(&part("codes")?, &part("categories")?, allowance),
        },
        _ if kind.starts_with("nullable-") => {
            let Some(mut cells) = cells(&part("values")?, allowance)? else { return Ok(None) };
            for (cell, is_missing) in cells.iter_mut().zip(truths(&part("mask")?)?) {
                if is_missing {
                    cell.clear();
                }
            }
            Ok(Some(cells))
        }
        _ => Ok(None),
    }
}

/// A missing value has the code -1.
fn categorical(
    codes: &Dataset,
    categories: &Dataset,
    allowance: &Allowance,
) -> Result<Option<Vec<String>>, Fault> {
    let Some(categories) = cells(categories, allowance)? else { return Ok(None) };
    allowance.charge(array::length(codes)?, 0)?;
    let codes = array::numbers(codes, 0..array::length(codes)?)?;
    let places = codes.into_iter().map(|code| (code >= 0.0).then_some(code as usize));
    allowance.levels_at(&categories, places).map(Some)
}

fn cells(list: &Dataset, allowance: &Allowance) -> Result<Option<Vec<String>>, Fault> {
    let length = array::length(list)?;
    allowance.charge(length, 0)?;
    let as_text = |text: fn(f64) -> String| {
        array::numbers(list, 0..length).map(|all| all.into_iter().map(text).collect())
    };
    Ok(Some(match list.dtype() {
        Datatype::String { .. } | Datatype::VarLen { .. } => {
            list.read_strings().map_err(damaged)?
        }
        Datatype::Enum { .. } => truths(list)?.into_iter().map(truth_text).collect(),
        Datatype::FloatingPoint { size: 4, .. } => as_text(short_number_text)?,
        _ if array::holds_numbers(list) => as_text(number_text)?,
        _ => return Ok(None),
    }))
}

/// h5py stores each as an enum of one byte.
fn truths(list: &Dataset) -> Result<Vec<bool>, Fault> {
    let bytes = list.read_raw_bytes().map_err(damaged)?;
    let size = list.raw_element_size().map_err(damaged)?.max(1);
    Ok(bytes.chunks(size).map(|element| element.iter().any(|&byte| byte != 0)).collect())
}
