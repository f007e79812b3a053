//! RES: sample names over pairs of value and call, a line of descriptions, the number of genes,
//! then each gene's description, id and pairs.

use super::layout::{Layout, Role};
use super::tabular;
use crate::error::Fault;
use crate::hints::Hints;
use crate::orientation::Orientation;
use crate::parsed::Parsed;
use crate::text::cells::Separator;
use crate::text::line::Line;
use crate::text::lines::Lines;

pub(super) fn recognises(head: &[Line<'_>]) -> bool {
    // The line of descriptions may be blank.
    head.iter().skip(1).take(2).any(|line| gene_count(line.text).is_some()) && {
        let mut calls = Separator::detect(head).split(head[0].text).skip(3).step_by(2);
        let described = head[0].text.trim_start_matches(['"', ' ']).get(..11);
        described.is_some_and(|first| first.eq_ignore_ascii_case("description"))
            && calls.all(|name| name.is_empty())
    }
}

fn gene_count(line: &str) -> Option<usize> {
    line.trim_end_matches([' ', '\t', ',', ';', '"']).trim_start_matches([' ', '"']).parse().ok()
}

pub(super) fn read(lines: &mut Lines<'_>, hints: &Hints<'_>) -> Result<Parsed, Fault> {
    let separator = lines.separator()?;
    let mut names = separator.bounded(&lines.expect_line("the header")?.1)?;
    names.resize(names.len().next_multiple_of(2), String::new());
    let mut line = lines.expect_line("the number of genes")?;
    if gene_count(&line.1).is_none() {
        line = lines.expect_line("the number of genes")?;
    }
    let genes =
        gene_count(&line.1).ok_or_else(|| Fault::at(line.0, "expected the number of genes"))?;

    let role = |column: usize| match column {
        1 => Role::GeneId,
        2.. if column.is_multiple_of(2) => Role::Value,
        _ => Role::Skip,
    };
    let roles = (0..names.len()).map(role).collect();
    let orientation = Orientation::SamplesInColumns;
    let layout = Layout::new(orientation, separator, names, roles);
    let parsed = tabular::read(layout, lines, hints, Vec::new())?;
    parsed.check_gene_count(line.0, genes)?;
    Ok(parsed)
}
