//! Tables that do not declare their layout, which is therefore inferred from their first rows.

mod first_row;
mod header_row;
mod headerless;
mod id_style;
mod long_form;
mod measures;
mod one_sample;
mod orientation;
mod quantifiers;
mod roles;
mod row_numbers;
mod survey;

use genebag_core::{Note, counted, quoted};

use self::first_row::FirstRow;
use self::orientation::Basis;
use self::survey::Survey;
use super::layout::Layout;
use super::tabular;
use crate::error::Fault;
use crate::hints::Hints;
use crate::long_form::recur_evenly;
use crate::names::RawColumns;
use crate::orientation::Orientation::{SamplesInColumns, SamplesInRows};
use crate::parsed::Parsed;
use crate::text::cells::Separator;
use crate::text::line::Line;
use crate::text::lines::Lines;

pub(super) fn read(lines: &mut Lines<'_>, hints: &Hints<'_>) -> Result<Parsed, Fault> {
    // Comments can outnumber the lines of a head. The last one may be the header.
    while let head = lines.head()?
        && let Some(comments) =
            head.iter().take_while(|line| line.text.starts_with('#')).count().checked_sub(2)
    {
        (0..=comments).try_for_each(|_| lines.next_line().map(drop))?;
    }
    let separator = lines.separator()?;
    let head = lines.head()?;
    let header = header_row::find(&head, separator, hints);
    let survey = Survey::new(head[header], &head[header + 1..], separator)?;
    let if_ids_recur = long_form::check(&survey, hints)?;
    let first_row = first_row::judge(&survey, hints);

    let mut notes = Vec::new();
    let (layout, basis) = if first_row == FirstRow::Values {
        (headerless::layout(&survey, hints, &mut notes)?, Basis::Names)
    } else {
        let is_labels = |line| annotation_name(line, separator, hints).is_some();
        layout_by_header(&survey, head[..header].iter().any(is_labels), hints, &mut notes)?
    };
    if first_row == FirstRow::Doubtful && layout.orientation == SamplesInColumns {
        notes.push(doubtful_header(&survey));
    }
    let above = annotations_above(&head[..header], survey.line, &layout, hints, &mut notes);
    for _ in 0..header + usize::from(first_row != FirstRow::Values) {
        lines.next_line()?;
    }

    let mut parsed = tabular::read(layout, lines, hints, above)?;
    let (row_ids, _) = parsed.orientation.samples_and_genes(&parsed.sample_ids, &parsed.gene_ids);
    if let Some(fault) = if_ids_recur.filter(|_| recur_evenly(row_ids)) {
        return Err(fault);
    }
    row_numbers::leave_out(&mut parsed, hints);
    if parsed.orientation == SamplesInRows {
        parsed.notes.extend(roles::measurements_among_text(&parsed.annotations, hints));
    }
    parsed.notes.splice(..0, basis.doubt(&parsed).into_iter().chain(notes));
    Ok(parsed)
}

fn layout_by_header(
    survey: &Survey<'_>,
    labelled_above: bool,
    hints: &Hints<'_>,
    notes: &mut Vec<Note>,
) -> Result<(Layout, Basis), Fault> {
    if let Some((mut layout, measures)) = one_sample::of_quantifier(survey, hints) {
        measures.pick(&mut layout, hints, notes)?;
        return Ok((layout, Basis::Names));
    }
    let (orientation, basis) = orientation::infer(survey, labelled_above, hints);
    if orientation == SamplesInRows {
        let roles = roles::for_samples_in_rows(survey, hints, notes);
        return Ok((survey.layout(orientation, roles), basis));
    }
    let mut layout =
        survey.layout(orientation, roles::for_samples_in_columns(survey, hints, notes));
    if let Some(measures) = one_sample::by_headings(&layout, hints) {
        measures.pick(&mut layout, hints, notes)?;
    }
    Ok((layout, basis))
}

fn doubtful_header(survey: &Survey<'_>) -> Note {
    let text = format!(
        "line {} is taken for the header, though it holds numbers as the rows below do; if {} is \
         a gene, add a first row that names the columns",
        survey.line,
        quoted(&survey.names[survey.first])
    );
    Note::warning(text).with_kind("numbers-as-header")
}

fn annotation_name(line: &Line<'_>, separator: Separator, hints: &Hints<'_>) -> Option<String> {
    separator.split(line.text).next().filter(|name| hints.is_annotation(name)).map(String::from)
}

/// Gives those of the lines above line `start` that annotate the samples, and notes the others.
fn annotations_above(
    lines: &[Line<'_>],
    start: u64,
    layout: &Layout,
    hints: &Hints<'_>,
    notes: &mut Vec<Note>,
) -> RawColumns {
    let (mut annotations, mut titles) = (Vec::new(), 0);
    for line in lines {
        match annotation_name(line, layout.separator, hints) {
            Some(name) if layout.orientation == SamplesInColumns => {
                annotations.push((name, layout.value_cells(line.text)));
            }
            _ => titles += usize::from(!line.text.starts_with('#')),
        }
    }
    if titles > 0 {
        let titles = counted(titles, "line");
        let text = format!("skipped {titles} above the header, which is line {start}");
        notes.push(Note::info(text).with_kind("lines-above-header"));
    }
    annotations
}
