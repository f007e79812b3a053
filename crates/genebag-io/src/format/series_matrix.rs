//! GEO series matrix: `!Series_` and `!Sample_` lines, then a table between two marker lines.

use std::collections::HashMap;

use genebag_cohort::fold;

use super::layout::Layout;
use super::tabular;
use crate::error::Fault;
use crate::hints::Hints;
use crate::names::RawColumns;
use crate::parsed::Parsed;
use crate::text::cells::Separator;
use crate::text::line::Line;
use crate::text::lines::Lines;

const OPENING: &str = "!series_matrix_table_begin";
const CLOSING: &str = "!series_matrix_table_end";

/// What follows `prefix` at the start of a line, in any letter case.
pub(super) fn after<'a>(line: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = line.trim_start_matches(['"', ' ']).split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

pub(super) fn recognises(head: &[Line<'_>]) -> bool {
    let is_own =
        |line: &Line<'_>| after(line.text, "!series_").or(after(line.text, "!sample_")).is_some();
    head.iter().take(5).any(is_own) && !head.iter().take(5).any(|line| line.text.starts_with('^'))
}

pub(super) fn read(lines: &mut Lines<'_>, hints: &Hints<'_>) -> Result<Parsed, Fault> {
    let mut descriptions = Vec::new();
    loop {
        let (_, line) = lines.expect_line(OPENING)?;
        if after(&line, OPENING).is_some() {
            break;
        } else if after(&line, "!sample_").is_some() {
            descriptions.push(line);
        }
    }
    let head = lines.head()?;
    if head.iter().take(2).any(|line| after(line.text, CLOSING).is_some()) {
        return Err(Fault::new(
            "the table of this series matrix is empty, as it is for RNA-seq; the values are in \
             the supplementary files on the series' GEO page, so download the counts from there",
        ));
    }
    let separator = Separator::detect(&head);
    let names = separator.bounded(&lines.expect_line("the table's header")?.1)?;
    let layout = Layout { closing: Some(CLOSING), ..Layout::genes_first(separator, names, 0) };

    let (mut characteristics, mut others) = (Characteristics::default(), RawColumns::new());
    for line in descriptions {
        let key = separator.split(&line).next().unwrap_or_default();
        let name = after(&key, "!sample_").unwrap_or(&key);
        let cells = layout.value_cells(&line);
        lines.charge(cells.len())?;
        let keyed = |cell: &String| cell.is_empty() || cell.contains(':');
        let is_characteristic = name.starts_with("characteristics");
        if is_characteristic {
            characteristics.add(&cells, name.ends_with("ch2"), lines)?;
        }
        if !(is_characteristic && cells.iter().all(keyed)) {
            others.push((name.to_owned(), cells));
        }
    }
    characteristics.columns.append(&mut others);
    tabular::read(layout, lines, hints, characteristics.columns)
}

/// Cells of the form `tissue: liver`. They are gathered by their keys, because GEO shifts them to
/// other lines for a sample that lacks one.
#[derive(Default)]
struct Characteristics {
    columns: RawColumns,
    places: HashMap<String, usize>,
}

impl Characteristics {
    fn add(
        &mut self,
        cells: &[String],
        second_channel: bool,
        lines: &mut Lines<'_>,
    ) -> Result<(), Fault> {
        for (sample, cell) in cells.iter().enumerate() {
            let Some((key, value)) = cell.split_once(':') else { continue };
            let name = format!("{}{}", key.trim(), if second_channel { ":ch2" } else { "" });
            let place = *self.places.entry(fold(&name)).or_insert(self.columns.len());
            if place == self.columns.len() {
                lines.charge(cells.len())?;
                self.columns.push((name, vec![String::new(); cells.len()]));
            }
            let known = &mut self.columns[place].1[sample];
            known.extend([if known.is_empty() { "" } else { "; " }, value.trim()]);
        }
        Ok(())
    }
}
