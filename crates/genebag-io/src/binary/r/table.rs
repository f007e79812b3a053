//! Which object of an R file is the sample sheet, the gene map or the list.

use genebag_cohort::{DEFAULT_LABEL, fold};
use genebag_core::{quoted, some_quoted};

use super::experiment::Experiment;
use super::frame::{as_table, is_frame, is_mostly_numbers};
use super::tree::{Item, Tree};
use super::vector::{cells, ids};
use crate::error::Fault;
use crate::file::reader::Opening;
use crate::object::frame::Frame;

pub(super) fn choose(tree: &Tree, opening: Opening<'_>) -> Result<Frame, Fault> {
    let root = tree.item(tree.root);
    let objects = if tree.is_workspace { root.elements() } else { vec![("", root)] };
    if let [(_, object)] = objects[..] {
        return table_of(object, opening)?.ok_or_else(|| {
            let class = quoted(object.class());
            Fault::new(format!("this holds an R object of class {class}; save a data frame"))
        });
    }
    let is_heading = |name: &str| opening.headings.iter().any(|own| fold(own) == fold(name));
    let (mut headed, mut others) = (Vec::new(), Vec::new());
    for &(name, object) in &objects {
        let has_heading = || object.elements().iter().any(|(name, _)| is_heading(name));
        let is_sheet = is_frame(object) && (has_heading() || !is_mostly_numbers(object));
        if (is_sheet || Experiment::of(object).is_some())
            && let Some(table) = table_of(object, opening)?
        {
            let is_headed = table.columns.iter().any(|(name, _)| is_heading(name));
            if is_headed { &mut headed } else { &mut others }.push((name, table));
        }
    }
    let mut tables = if headed.is_empty() { others } else { headed };
    match tables.len() {
        1 => Ok(tables.remove(0).1),
        0 => Err(Fault::new(format!(
            "none of its objects is a table of samples or genes: {}; save a data frame",
            some_quoted(objects.iter().map(|(name, _)| name))
        ))),
        _ => Err(Fault::new(format!(
            "several of its tables could be meant: {}; save the one with saveRDS",
            some_quoted(tables.iter().map(|(name, _)| name))
        ))),
    }
}

/// A vector holds labels that are named by their samples, or genes that may be named by probes.
fn table_of(object: Item<'_>, opening: Opening<'_>) -> Result<Option<Frame>, Fault> {
    if let Some(experiment) = Experiment::of(object) {
        return experiment.table(opening.is_sheet).map(Some);
    }
    if is_frame(object) {
        return as_table(object).map(Some);
    }
    if object.attribute("dim").is_some() {
        return Ok(None);
    }
    let heading = if opening.is_sheet { DEFAULT_LABEL } else { "gene" };
    let ids = ids(object.attribute("names"))?;
    Ok(cells(object)?.map(|cells| Frame { ids, columns: vec![(heading.into(), cells)] }))
}
