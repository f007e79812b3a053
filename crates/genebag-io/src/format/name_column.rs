//! The column of a matrix that `--gene-id` names.

use genebag_cohort::GeneNaming;

use super::layout::{Layout, Role};
use crate::hints::Hints;
use crate::orientation::Orientation;
use crate::parsed::GeneNames;

#[derive(Default)]
pub(super) struct NameColumn {
    /// Its heading, and its place among the columns of text.
    found: Option<(String, usize)>,
    headings: Vec<String>,
}

impl NameColumn {
    /// Has the column read as text, whatever it was taken for. The rows keep their own ids too,
    /// since those tell controls and rows of labels from genes.
    pub(super) fn claim(layout: &mut Layout, hints: &Hints<'_>) -> Self {
        if layout.orientation == Orientation::SamplesInRows {
            return Self::default();
        }
        let mut column = Self::default();
        let mut texts = 0;
        for (name, role) in layout.names.iter().zip(&mut layout.roles) {
            let is_sample = role.is_value() && hints.is_in_sheet(name);
            if column.found.is_none() && hints.is_name_column(name) && !is_sample {
                column.found = Some((name.clone(), texts));
                *role = if *role == Role::GeneId { Role::GeneId } else { Role::Text };
            }
            if !role.is_value() && !name.is_empty() && !column.headings.contains(name) {
                column.headings.push(name.clone());
            }
            texts += usize::from(role.is_text());
        }
        column
    }

    /// `texts` has the cells of each column of text.
    pub(super) fn cells(self, texts: &[Vec<String>]) -> GeneNames {
        let mut names = GeneNames { headings: self.headings, ..GeneNames::default() };
        if let Some((heading, place)) = self.found {
            names.naming = Some(GeneNaming { column: Some(heading), ..GeneNaming::default() });
            names.cells = texts[place].iter().cloned().map(Some).collect();
        }
        names
    }
}
