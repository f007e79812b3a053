use super::survey::Survey;
use crate::Orientation::{self, SamplesInColumns, SamplesInRows};
use crate::hints::Hints;
use crate::names::Meaning;

/// Where the samples are, by the strongest evidence that there is.
pub(super) fn infer(survey: &Survey<'_>, hints: &Hints<'_>) -> Option<Orientation> {
    let sides = |side| match side {
        Side::Header => (SamplesInColumns, SamplesInRows),
        Side::Rows => (SamplesInRows, SamplesInColumns),
    };
    hints
        .orientation
        .or_else(|| side_with(survey, |id| hints.is_in_sheet(id)).map(|side| sides(side).0))
        .or_else(|| side_with(survey, |id| hints.is_known_gene(id)).map(|side| sides(side).1))
        .or_else(|| side_with(survey, |name| hints.is_wanted(name)).map(|side| sides(side).1))
        .or_else(|| by_column_names(survey))
}

#[derive(Clone, Copy)]
enum Side {
    Header,
    Rows,
}

/// Which names clearly hold the larger share of hits. Small numbers as ids can hit on both sides.
fn side_with(survey: &Survey<'_>, is_hit: impl Fn(&str) -> bool) -> Option<Side> {
    let share = |names: &mut dyn ExactSizeIterator<Item = &str>| {
        let count = names.len().max(1) as f64;
        names.filter(|name| is_hit(name)).count() as f64 / count
    };
    let in_header = share(&mut survey.names.iter().map(String::as_str));
    let in_rows = survey
        .id_candidates()
        .map(|column| share(&mut survey.cells(column).iter().map(AsRef::as_ref)))
        .fold(0.0, f64::max);
    if in_header > 2.0 * in_rows {
        Some(Side::Header)
    } else {
        (in_rows > 2.0 * in_header).then_some(Side::Rows)
    }
}

fn by_column_names(survey: &Survey<'_>) -> Option<Orientation> {
    let telling = |(column, meaning): (usize, &Meaning)| match meaning {
        Meaning::GeneId => Some(SamplesInColumns),
        Meaning::SampleId | Meaning::PatientId | Meaning::SampleDetail => Some(SamplesInRows),
        Meaning::GeneDetail if column > survey.first => Some(SamplesInColumns),
        _ => None,
    };
    survey.meanings.iter().enumerate().find_map(telling)
}
