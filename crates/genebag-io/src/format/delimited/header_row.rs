//! Finds the header of a matrix among the lines above its values.

use genebag_cohort::MOST_GENES;

use crate::hints::Hints;
use crate::names::Meaning;
use crate::text::cells::Separator;
use crate::text::header::{self, Shape};
use crate::text::line::Line;
use crate::text::number::Kind;

/// The header is the best of the lines above the first row with numbers, or that row itself.
pub(super) fn find(head: &[Line<'_>], separator: Separator, hints: &Hints<'_>) -> usize {
    let cells =
        |line: &Line<'_>| separator.split(line.text).filter(|cell| !cell.is_empty()).count();
    let fills: Vec<usize> = head.iter().take(100).map(cells).collect();
    let usual = header::usual_fill(&fills);
    let has_numbers = |line: &Line<'_>| {
        let mut cells = separator.split(line.text);
        let remark =
            cells.next().is_some_and(|first| first.starts_with('#') || first.ends_with(':'));
        !remark && cells.any(|cell| Kind::of(&cell) == Kind::Number)
    };
    let numeric =
        (0..fills.len()).find(|&index| 2 * fills[index] > usual && has_numbers(&head[index]));
    if numeric == Some(0) {
        return 0;
    }
    let shape = |line: &Line<'_>| {
        let cells: Vec<_> = separator.split(line.text).take(MOST_GENES).collect();
        Shape::of(line.number, &cells, |name| hints.is_wanted(name))
    };
    let shapes: Vec<Shape> = head[..numeric.unwrap_or(1)].iter().map(shape).collect();
    let best = header::choose(&shapes, usual).unwrap_or(0);
    match numeric {
        Some(_) if shapes[best].names_most_of(usual) => best,
        // Numbers name the columns beside a heading for ids, or if no other row is full.
        Some(row) if has_corner(head[row], separator) => row,
        Some(row) if shapes[best].filled < usual && are_whole(head[row], separator) => row,
        _ => best,
    }
}

fn has_corner(line: Line<'_>, separator: Separator) -> bool {
    let mut meanings = separator.split(line.text).take(3).map(|cell| Meaning::of(&cell));
    meanings.next().is_some_and(|first| first == Meaning::Unnamed || first.is_id())
        || meanings.any(Meaning::is_id)
}

fn are_whole(line: Line<'_>, separator: Separator) -> bool {
    separator.split(line.text).skip(1).all(|cell| cell.is_empty() || cell.parse::<u64>().is_ok())
}
