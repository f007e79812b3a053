//! Tables that do not declare their layout, which is therefore inferred from their first rows.

mod orientation;
mod roles;
mod survey;

use genebag_core::{Note, counted};

use self::survey::Survey;
use super::layout::Layout;
use super::tabular;
use crate::error::Fault;
use crate::hints::Hints;
use crate::orientation::Orientation;
use crate::parsed::Parsed;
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
    let header = survey::find_header(&head, separator, hints);
    let survey = Survey::new(head[header], &head[header + 1..], separator, hints)?;
    if survey.is_long() {
        let problem = "this table has a row for each pair of sample and gene; pivot it to a matrix";
        return Err(Fault::at(head[header].number, problem));
    }
    let annotation = |line: &Line<'_>| {
        separator.split(line.text).next().filter(|name| hints.is_annotation(name)).map(String::from)
    };
    let labelled_above = head[..header].iter().any(|line| annotation(line).is_some());

    let mut notes = Vec::new();
    let orientation = orientation::infer(&survey, labelled_above, hints, &mut notes);
    let roles = match orientation {
        Orientation::SamplesInRows => roles::for_samples_in_rows(&survey, hints, &mut notes),
        Orientation::SamplesInColumns => roles::for_samples_in_columns(&survey, hints, &mut notes),
    };
    let layout = Layout::new(orientation, separator, survey.names, roles);

    let (mut above, mut titles) = (Vec::new(), 0);
    for line in &head[..header] {
        match annotation(line).filter(|_| orientation == Orientation::SamplesInColumns) {
            Some(name) => above.push((name, layout.value_cells(line.text))),
            _ => titles += usize::from(!line.text.starts_with('#')),
        }
    }
    if titles > 0 {
        let (titles, number) = (counted(titles, "line"), head[header].number);
        let text = format!("skipped {titles} above the header, which is line {number}");
        notes.push(Note::info(text).with_kind("lines-above-header"));
    }
    (0..=header).try_for_each(|_| lines.next_line().map(drop))?;
    let mut parsed = tabular::read(layout, lines, hints, above)?;
    parsed.notes.splice(..0, notes);
    Ok(parsed)
}
