//! Finds the matrix's samples among the cells of a sheet.

use std::collections::HashSet;

use genebag_cohort::fold;

use crate::barcode::Barcode;
use crate::names::{Meaning, RawColumns, are_row_numbers, loose_id};

/// The sample ids of the matrix, in the forms in which a sheet may have them.
pub(super) struct Samples {
    keys: HashSet<String>,
    barcode_prefixes: HashSet<String>,
}

impl Samples {
    pub(super) fn new(ids: &[String]) -> Self {
        let barcodes = ids.iter().filter_map(|id| Barcode::parse(id));
        Self {
            keys: ids.iter().map(|id| loose_id(id)).collect(),
            barcode_prefixes: barcodes.flat_map(|barcode| barcode.prefixes).collect(),
        }
    }

    pub(super) fn has(&self, cell: &str) -> bool {
        !cell.is_empty() && (self.keys.contains(&loose_id(cell)) || self.common_fields(cell) > 0)
    }

    /// How far a barcode agrees with the closest sample's. The patient counts as one field.
    fn common_fields(&self, cell: &str) -> usize {
        let prefixes = Barcode::parse(cell).map(|barcode| barcode.prefixes).unwrap_or_default();
        prefixes.iter().filter(|prefix| self.barcode_prefixes.contains(*prefix)).count()
    }

    /// The column that names the most samples, or else their barcodes in most detail. The column of
    /// the `label` comes last.
    pub(super) fn id_column(&self, columns: &RawColumns, label: &str) -> Option<usize> {
        let mut best = None;
        for (index, (name, cells)) in columns.iter().enumerate() {
            let keys: HashSet<String> =
                cells.iter().filter(|cell| !cell.is_empty()).map(|cell| loose_id(cell)).collect();
            let found = keys.intersection(&self.keys).count();
            let fields: usize = keys.iter().map(|key| self.common_fields(key)).sum();
            let meaning = Meaning::of(name);
            // Ages and row numbers match numeric ids by chance.
            let credible =
                index == 0 || meaning.is_id() || 2 * found > self.keys.len().min(cells.len());
            let row_numbers = meaning == Meaning::Unnamed && are_row_numbers(cells);
            let named = (meaning == Meaning::SampleId, meaning.is_id());
            let rank = (fold(name) != fold(label), !row_numbers, found, fields, named);
            let suits = (found > 0 && credible) || fields > 0;
            if suits && best.is_none_or(|(best, _)| rank > best) {
                best = Some((rank, index));
            }
        }
        best.map(|(_, index)| index)
    }
}
