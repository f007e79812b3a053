//! Reads a table whose layout is known, which is how most formats end.

use genebag_cohort::name_genes_by_position;
use genebag_core::{Note, counted, some_quoted};

use super::body::Body;
use super::layout::{Layout, Role};
use super::name_column::NameColumn;
use super::{gene_ids, non_data, short_rows, symbol_column, unsure};
use crate::error::Fault;
use crate::grid::retain;
use crate::hints::Hints;
use crate::names::{Meaning, RawColumns};
use crate::orientation::Orientation;
use crate::parsed::Parsed;
use crate::text::cells::Separator;
use crate::text::lines::Lines;
use crate::text::notation::Notation;
use crate::text::number::Kind;

/// Reads the rest of `lines` as the rows. `above` annotates the samples in columns.
pub(super) fn read(
    mut layout: Layout,
    lines: &mut Lines<'_>,
    hints: &Hints<'_>,
    mut above: RawColumns,
) -> Result<Parsed, Fault> {
    let symbols = symbol_column::claim(&mut layout);
    let name_column = NameColumn::claim(&mut layout, hints);
    layout.check()?;
    let mut notes = Vec::new();
    // A worksheet's numbers come with points, as those of a comma-separated file do.
    let separator = if lines.is_worksheet() { Separator::COMMA } else { layout.separator };
    let notation = Notation::infer(layout.readings(&lines.head()?), separator);
    if notation.thousands.is_some() {
        let text = "the numbers are read as having thousands separators";
        notes.push(Note::info(text).with_kind("thousands-separators"));
    }
    let mut body = Body::read(&layout, notation, lines, hints)?;
    let non_data = std::mem::take(&mut body.non_data);
    above.extend(non_data::settle(non_data, &layout, body.grid.row_count(), &mut notes)?);
    drop_totals(&mut body, &layout, &mut notes);
    if body.grid.row_count() == 0 {
        return Err(Fault::new("there are no rows of values below the header"));
    }

    let reached = short_rows::settle(&body.short_rows, &layout, &body.grid, &mut notes)?;

    let mut gene_names = name_column.cells(&body.texts);
    if let Some(column) = symbols {
        gene_names.symbols = symbol_column::cells(column, &layout, &body.texts);
    }
    let Layout { orientation, mut names, roles, class, holdings, .. } = layout;
    let (mut own_ids, mut texts) = (None, RawColumns::new());
    let text_columns = names.iter().zip(&roles).filter(|(_, role)| role.is_text());
    for ((name, role), cells) in text_columns.zip(std::mem::take(&mut body.texts)) {
        match role {
            Role::GeneId => own_ids = Some(cells),
            Role::Symbol => {}
            _ => texts.push((name.clone(), cells)),
        }
    }
    retain(&mut names, &roles.iter().map(|role| role.is_value()).collect::<Vec<_>>());
    let in_rows = orientation == Orientation::SamplesInRows;
    let is_dropped_later = |column: usize| in_rows && hints.is_excluded(&names[column]);
    let mut keep =
        unsure::columns_of_values(&body.grid, body.strays, hints.undetected, is_dropped_later)?;
    keep[reached..].fill(false);
    let mut late_texts = RawColumns::new();
    if in_rows {
        late_texts = unsure::columns_of_text(body.words, &names, &keep, body.grid.row_count())?;
    } else if keep.contains(&false) {
        let dropped = names.iter().zip(&keep).filter(|(_, keep)| !**keep).map(|(name, _)| name);
        let text = format!("left out columns of text: {}", some_quoted(dropped));
        notes.push(Note::info(text).with_kind("text-columns"));
    }
    body.grid.keep_columns(&keep);
    retain(&mut names, &keep);
    above.iter_mut().for_each(|(_, cells)| retain(cells, &keep));

    let grid = body.grid;
    if in_rows {
        name_genes_by_position(&mut names, &mut notes);
        let mut parsed = Parsed::from_sample_rows(grid, names, texts, class, hints)?;
        parsed.annotations.append(&mut late_texts);
        parsed.notes.append(&mut notes);
        return Ok(parsed);
    }
    let mut id_notes = Vec::new();
    let gene_ids = gene_ids::of_rows(own_ids, texts, grid.row_count(), hints, &mut id_notes);
    // Ids that are about to be replaced need no comment.
    if gene_names.naming.is_none() {
        notes.append(&mut id_notes);
    }
    let (sample_ids, annotations) = (names, above);
    Ok(Parsed {
        orientation,
        grid,
        sample_ids,
        lacks_sample_ids: false,
        gene_ids,
        gene_names,
        annotations,
        class,
        holdings,
        notes,
    })
}

/// Drops the rows at the end that sum up the others.
fn drop_totals(body: &mut Body, layout: &Layout, notes: &mut Vec<Note>) {
    let rows = body.grid.row_count();
    let total = |row: usize| {
        let roles = layout.roles.iter().filter(|role| role.is_text());
        let texts = body.texts.iter().zip(roles).filter(|(_, role)| **role != Role::Symbol);
        let mut worded =
            texts.map(|(cells, _)| cells).filter(|cells| Kind::of(&cells[row]) == Kind::Text);
        let (Some(cells), None) = (worded.next(), worded.next()) else { return None };
        let word = &cells[row];
        // `average` can also be a class, but then it occurs further up.
        let sums_up = Meaning::of(word) == Meaning::Total && !cells[..row].contains(word);
        sums_up.then_some(word)
    };
    let totals: Vec<&String> = (1..rows).rev().take(10).map_while(total).collect();
    if !totals.is_empty() {
        let text = format!(
            "left out {} of totals at the end: {}",
            counted(totals.len(), "row"),
            some_quoted(totals.iter().rev())
        );
        notes.push(Note::info(text).with_kind("total-rows"));
        let kept = rows - totals.len();
        body.grid.keep_rows(&vec![true; kept]);
        body.texts.iter_mut().for_each(|cells| cells.truncate(kept));
    }
}
