//! Tables whose columns are measures of one sample, which the file's name then names.

use std::collections::BTreeMap;

use genebag_core::{Note, quoted};

use super::measures;
use super::quantifiers::{QUANTIFIERS, Quantifier, is_other_measure};
use super::survey::Survey;
use crate::error::Fault;
use crate::file_name::sample_name;
use crate::format::layout::{Layout, Role};
use crate::hints::Hints;
use crate::holdings::{Holdings, ONE_SAMPLE};
use crate::names::word_of;
use crate::orientation::Orientation;

/// The columns among which `--assay` chooses, each with its name. The usual one comes first.
pub(super) struct Measures {
    pub(super) program: Option<&'static str>,
    pub(super) columns: Vec<(usize, String)>,
}

impl Measures {
    /// Keeps one of the columns, and names it after the file.
    pub(super) fn pick(
        self,
        layout: &mut Layout,
        hints: &Hints<'_>,
        notes: &mut Vec<Note>,
    ) -> Result<(), Fault> {
        let (columns, names): (Vec<usize>, _) = self.columns.into_iter().unzip();
        let from = self.program.map_or(String::new(), |program| format!(" from {program}"));
        let mut holdings = Holdings::choose(&format!("one sample{from}"), names, hints.assay)
            .map_err(Fault::Setting)?;
        holdings.are_additive = self.program.is_some();
        columns.iter().for_each(|&column| layout.roles[column] = Role::Skip);
        layout.roles[columns[holdings.taken]] = Role::Value;

        let source = format!("column {}{from}", quoted(&holdings.assays[holdings.taken]));
        name_by_file(layout, &source, hints, notes);
        notes.extend(holdings.unlike_model_warning(hints.assay));
        layout.holdings = Some(holdings);
        Ok(())
    }
}

/// For a file that one of the known quantifiers wrote: its layout so far, and its measures.
pub(super) fn of_quantifier(survey: &Survey<'_>, hints: &Hints<'_>) -> Option<(Layout, Measures)> {
    const MOST_COLUMNS: usize = 50;
    if hints.orientation == Some(Orientation::SamplesInRows) || survey.names.len() > MOST_COLUMNS {
        return None;
    }
    let (quantifier, roles) =
        QUANTIFIERS.iter().find_map(|known| Some((known, roles_in(known, &survey.names)?)))?;
    let is_measure = |&(column, name): &(usize, &String)| {
        roles[column] == Role::Value || (roles[column] == Role::Skip && is_other_measure(name))
    };
    let measures = survey.names.iter().enumerate().filter(is_measure);
    let mut columns = Vec::from_iter(measures.map(|(column, name)| (column, name.clone())));
    columns.sort_by_key(|&(column, _)| roles[column] != Role::Value);
    let measures = Measures { program: Some(quantifier.program), columns };
    Some((survey.layout(Orientation::SamplesInColumns, roles), measures))
}

fn roles_in(quantifier: &Quantifier, names: &[String]) -> Option<Vec<Role>> {
    let column = |heading: &str| names.iter().position(|name| word_of(name) == word_of(heading));
    column(quantifier.mark)?;
    let (ids, values) = (column(quantifier.ids[0])?, column(quantifier.values)?);
    if names.iter().filter(|name| is_copy_of(name, &names[values])).count() > 1 {
        return None;
    }
    let mut roles = vec![Role::Skip; names.len()];
    for other in quantifier.ids.iter().filter_map(|heading| column(heading)) {
        roles[other] = Role::Text;
    }
    (roles[ids], roles[values]) = (Role::GeneId, Role::Value);
    Some(roles)
}

/// Files that were pasted side by side repeat a heading, or number it as in `TPM.1`.
fn is_copy_of(name: &str, heading: &str) -> bool {
    name.strip_prefix(heading).is_some_and(|rest| !rest.contains(char::is_alphabetic))
}

/// The columns of values, if all have headings such as `count` and `TPM`.
pub(super) fn by_headings(layout: &Layout, hints: &Hints<'_>) -> Option<Measures> {
    let mut columns_by_rank = BTreeMap::new();
    for column in (0..layout.roles.len()).filter(|&column| layout.roles[column].is_value()) {
        let name = &layout.names[column];
        let rival = columns_by_rank.insert(measures::rank(name)?, (column, name.clone()));
        if hints.is_in_sheet(name) || rival.is_some() {
            return None;
        }
    }
    let columns = Vec::from_iter(columns_by_rank.into_values());
    (!columns.is_empty()).then_some(Measures { program: None, columns })
}

/// Names the one column of values, and says what its `source` is.
pub(super) fn name_by_file(
    layout: &mut Layout,
    source: &str,
    hints: &Hints<'_>,
    notes: &mut Vec<Note>,
) {
    let sample = sample_name(hints.path);
    let text = format!("the file holds one sample, {}; its values are {source}", quoted(&sample));
    notes.push(Note::info(text).with_kind(ONE_SAMPLE));
    if let Some(column) = layout.roles.iter().position(|role| role.is_value()) {
        layout.names[column] = sample;
    }
}
