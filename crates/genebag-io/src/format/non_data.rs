//! The lines of a table that are not rows of values: labels, units, comments and footnotes.

use genebag_core::{Note, list_some, quoted};

use super::layout::{Layout, Role};
use crate::error::Fault;
use crate::names::{Meaning, RawColumns};
use crate::orientation::Orientation;
use crate::text::header::is_remark;
use crate::text::line::Line;
use crate::text::number::Kind;
use crate::text::undetected::is_undetected;

/// A line below the header that holds no values.
pub(super) struct NonDataLine {
    number: u64,
    text: String,
    purpose: Purpose,
    /// What is wrong if it stands between rows of values, where it is more likely a damaged row.
    fault: Option<Fault>,
}

enum Purpose {
    Annotation(String),
    Remark,
    Closing,
}

impl NonDataLine {
    pub(super) fn into_fault(self) -> Option<Fault> {
        self.fault
    }
}

/// Judges a line that has a `fault` as a row, or no values, or the id of a `wanted` annotation.
/// `None` means that it is a row after all.
pub(super) fn classify(
    line: Line<'_>,
    layout: &Layout,
    wanted: bool,
    fault: Option<Fault>,
) -> Result<Option<NonDataLine>, Fault> {
    let cells = layout.separator.split(line.text);
    let first = cells.clone().find(|cell| !cell.is_empty()).unwrap_or_default();
    let id = layout.roles.iter().position(|&role| role == Role::GeneId);
    let id = id.and_then(|id| cells.clone().nth(id)).unwrap_or_default();
    let (purpose, fault) = match fault {
        _ if layout.closing.is_some_and(|closing| first.eq_ignore_ascii_case(closing)) => {
            (Purpose::Closing, fault)
        }
        _ if wanted => (Purpose::Annotation(id.into()), None),
        _ if line.text.starts_with("# ") => (Purpose::Remark, None),
        fault if is_remark(cells.clone()) => (Purpose::Remark, fault),
        // pandas gives the name of the index a row of its own.
        None if Meaning::of(&id).is_id() => (Purpose::Remark, None),
        None => return Ok(None),
        fault if Meaning::of(&first) == Meaning::Total => (Purpose::Remark, fault),
        fault if holds_only_text(line, layout, &id) => match layout.orientation {
            Orientation::SamplesInColumns if !id.is_empty() => {
                (Purpose::Annotation(id.into()), fault)
            }
            _ => (Purpose::Remark, fault),
        },
        Some(fault) => return Err(fault),
    };
    Ok(Some(NonDataLine { number: line.number, text: line.text.to_owned(), purpose, fault }))
}

/// A row that is `Undetermined` throughout is one of values.
fn holds_only_text(line: Line<'_>, layout: &Layout, id: &str) -> bool {
    let (mut texts, mut undetected) = (0, 0);
    let cells = layout.separator.split(line.text).zip(&layout.roles);
    for (cell, _) in cells.filter(|(_, role)| role.is_value()) {
        match Kind::of(&cell) {
            Kind::Number => return false,
            Kind::Text => texts += 1,
            Kind::Missing => {}
        }
        undetected += usize::from(is_undetected(&cell));
    }
    // Above a single sample, a row of units differs from a damaged one by having no id.
    let is_nameless = layout.roles.contains(&Role::GeneId) && id.is_empty();
    texts > undetected && (texts > 1 || is_nameless)
}

/// Gives the annotations among the non-data lines of a table of `rows` rows, and notes the rest.
pub(super) fn settle(
    non_data: Vec<(usize, NonDataLine)>,
    layout: &Layout,
    rows: usize,
    notes: &mut Vec<Note>,
) -> Result<RawColumns, Fault> {
    let (mut annotations, mut skipped, mut unasked) = (Vec::new(), Vec::new(), Vec::new());
    let mut closed = false;
    for (above, line) in non_data {
        let place = |text: &str| format!("line {} ({})", line.number, quoted(text));
        let doubtful = line.fault.is_some();
        if let Some(fault) = line.fault.filter(|_| (1..rows).contains(&above)) {
            return Err(fault);
        }
        match line.purpose {
            Purpose::Annotation(name) => {
                unasked.extend(doubtful.then(|| place(&name)));
                annotations.push((name, layout.value_cells(&line.text)));
            }
            Purpose::Remark => {
                skipped.push(place(layout.separator.owned(&line.text).join(" ").trim()))
            }
            Purpose::Closing => closed = true,
        }
    }
    if let Some(closing) = layout.closing.filter(|_| !closed) {
        return Err(Fault::new(format!(
            "the table does not end with {closing}, so the file is cut short; download it again"
        )));
    }
    if !unasked.is_empty() {
        let rows = list_some(unasked);
        let text = format!("rows of text annotate the samples and are no genes: {rows}");
        notes.push(Note::info(text).with_kind("annotation-rows"));
    }
    if !skipped.is_empty() {
        let text = format!("skipped text without values: {}", list_some(skipped));
        notes.push(Note::warning(text).with_kind("skipped-lines"));
    }
    Ok(annotations)
}
