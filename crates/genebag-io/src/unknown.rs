//! Empties the cells of an annotation that say that nothing is known.

use genebag_cohort::is_unknown;

/// For a column that declares no values, as in a plain table.
pub(crate) fn clear(cells: &mut [String]) {
    cells.iter_mut().filter(|cell| is_unknown(cell)).for_each(String::clear);
}

/// For GEO and Orange, whose tools keep `null`. It is a genotype, except among numbers.
pub(crate) fn clear_but_null(cells: &mut [String]) {
    let has_words = cells.iter().any(|cell| !is_unknown(cell) && cell.parse::<f64>().is_err());
    for cell in cells {
        if is_unknown(cell) && !(has_words && cell.eq_ignore_ascii_case("null")) {
            cell.clear();
        }
    }
}
