//! Which worksheet is meant.

use calamine::DataRef;
use genebag_cohort::fold;
use genebag_core::{Note, quoted, some_quoted};

use super::book::Workbook;
use crate::error::Fault;

pub(super) fn named(workbook: &dyn Workbook, wanted: &str) -> Result<String, Fault> {
    let names = Vec::from_iter(workbook.tabs().into_iter().map(|tab| tab.name));
    names.iter().find(|name| fold(name) == fold(wanted)).cloned().ok_or_else(|| {
        let all = some_quoted(&names);
        Fault::Setting(format!("there is no worksheet {}; it has {all}", quoted(wanted)))
    })
}

/// The first visible worksheet that has one of `headings`, or else the most cells near its top.
pub(super) fn likeliest(
    workbook: &mut dyn Workbook,
    headings: &[&str],
    note: &mut Option<Note>,
) -> Result<String, Fault> {
    const CELLS_SEEN: usize = 5000;
    let headings: Vec<String> = headings.iter().map(|name| fold(name)).collect();
    // One huge shared string can stand in every cell.
    let is_heading = |text: &str| text.len() < 1000 && headings.contains(&fold(text));
    let mut ranked = Vec::new();
    for sheet in workbook.tabs().into_iter().filter(|tab| tab.shows_cells) {
        let mut next_cell = workbook.cells(&sheet.name)?;
        let (mut headed, mut filled, mut numbers) = (false, 0, 0);
        while filled < CELLS_SEEN
            && let Some(cell) = next_cell()?
        {
            match cell.get_value() {
                DataRef::Empty => continue,
                DataRef::SharedString(text) => headed |= is_heading(text),
                DataRef::String(text) => headed |= is_heading(text),
                _ => numbers += 1,
            }
            filled += 1;
        }
        if filled > 0 {
            ranked.push(((headed, filled, 2 * numbers > filled), sheet.name));
        }
    }
    let best = ranked.iter().rev().max_by_key(|(rank, _)| rank);
    let (_, name) = best.ok_or_else(|| Fault::new("the workbook is empty"))?;
    if ranked.len() > 1 {
        let text = format!(
            "read worksheet {} out of {}; --worksheet picks another",
            quoted(name),
            some_quoted(ranked.iter().map(|(_, name)| name))
        );
        *note = Some(Note::info(text).with_kind("chosen-worksheet"));
    }
    Ok(name.clone())
}
