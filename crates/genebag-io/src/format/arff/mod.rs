//! ARFF: `@attribute` lines, `@data`, then a sample on each line, dense or as `{index value, ...}`.

mod class;
mod header;
mod words;

use std::collections::HashSet;

use genebag_core::quoted;

use self::class::LastGene;
use self::header::{Attribute, Header, Type};
use super::series_matrix::after;
use super::sparse::SparseRows;
use crate::error::Fault;
use crate::grid::Grid;
use crate::hints::Hints;
use crate::parsed::Parsed;
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::notation::Notation;
use crate::text::undetected;

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('%')
}

pub(super) fn recognises(head: &[Line<'_>]) -> bool {
    let mut first = head.iter().filter(|line| !is_comment(line.text)).take(5).peekable();
    first.peek().is_none()
        || first
            .any(|line| after(line.text, "@relation").or(after(line.text, "@attribute")).is_some())
}

pub(super) fn read(lines: &mut Lines<'_>, hints: &Hints<'_>) -> Result<Parsed, Fault> {
    let header = read_header(lines, hints)?;
    let mut rows = SparseRows::default();
    rows.widen(header.gene_ids.len())?;
    let mut columns = vec![Vec::new(); header.annotations.len()];
    let defaults = header.annotations.iter().map(|annotation| annotation.default.len());
    let cells_in_a_row = defaults.map(|length| 1 + length / size_of::<String>()).sum();
    let (mut entries, mut last_gene) = (Vec::new(), LastGene::default());
    while let Some(block) = lines.next_block()? {
        for line in block.lines().filter(|line| !is_comment(line.text)) {
            lines.charge(cells_in_a_row)?;
            read_row(line, &header, hints, &mut entries, &mut columns)?;
            rows.push(&entries)?;
            last_gene.see(&entries, header.gene_ids.len());
        }
    }
    let mut parsed = assemble(rows.into_grid()?, &header, columns, hints)?;
    class::choose(&mut parsed, &header, &last_gene, hints);
    Ok(parsed)
}

fn read_header(lines: &mut Lines<'_>, hints: &Hints<'_>) -> Result<Header, Fault> {
    let mut header = Header::default();
    loop {
        let (number, line) = lines.expect_line("@data")?;
        if let Some(declaration) = after(line.trim_start(), "@attribute") {
            header.declare(declaration, hints).map_err(|problem| Fault::at(number, problem))?;
        } else if after(line.trim_start(), "@data").is_some() {
            return Ok(header);
        }
    }
}

/// Puts the row's genes and values in `entries`, and adds a cell to each annotation's column.
fn read_row(
    line: Line<'_>,
    header: &Header,
    hints: &Hints<'_>,
    entries: &mut Vec<(usize, f64)>,
    columns: &mut [Vec<String>],
) -> Result<(), Fault> {
    entries.clear();
    for (cells, annotation) in columns.iter_mut().zip(&header.annotations) {
        cells.push(annotation.default.clone());
    }
    for (index, cell) in words::cells(line, header.attributes.len())? {
        match header.attributes[index] {
            Attribute::Annotation(place) => {
                header.annotations[place]
                    .check(&cell)
                    .map_err(|why| Fault::at(line.number, why))?;
                columns[place].pop();
                columns[place].push(cell.into());
            }
            Attribute::Gene(gene) => {
                let value = undetected::parse(&cell, Notation::POINT, hints.undetected);
                let value = value.map_err(|problem| {
                    let gene = quoted(&header.gene_ids[gene]);
                    Fault::at(line.number, format!("gene {gene}: {problem}"))
                })?;
                entries.push((gene, value));
            }
        }
    }
    Ok(())
}

fn assemble(
    grid: Grid,
    header: &Header,
    columns: Vec<Vec<String>>,
    hints: &Hints<'_>,
) -> Result<Parsed, Fault> {
    let (mut possible_ids, mut annotations) = (Vec::new(), Vec::new());
    for (annotation, mut cells) in header.annotations.iter().zip(columns) {
        let repeats = || cells.iter().collect::<HashSet<_>>().len() < cells.len();
        if annotation.declared != Type::Date || !repeats() {
            possible_ids.push((annotation.name.clone(), cells.clone()));
        }
        cells.iter_mut().filter(|cell| annotation.is_missing(cell)).for_each(String::clear);
        annotations.push((annotation.name.clone(), cells));
    }
    let class = class::by_declaration(header).cloned();
    let parsed =
        Parsed::from_sample_rows(grid, header.gene_ids.clone(), possible_ids, class, hints)?;
    Ok(Parsed { annotations, ..parsed })
}
