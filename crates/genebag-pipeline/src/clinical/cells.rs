//! Telling numbers from categories in a column of text.

use genebag_cohort::{Column, cell_number, may_count_thousands};
use genebag_core::{quoted, some_quoted};

/// With more distinct numbers than this, a column holds measurements, and not codes such as a stage.
const MOST_CODES: usize = 6;
/// With more distinct values than this, `10 mg` and `20 mg` are no longer categories.
const MOST_DOSES: usize = 10;

/// Whether the column holds numbers and not categories. The error is for one that was meant to.
pub(super) fn is_numeric(column: &Column) -> Result<bool, String> {
    let values: Vec<&str> = column.levels().into_iter().map(|level| level.0).collect();
    let numbers = values.iter().filter(|value| cell_number(value).is_some()).count();
    let with_unit = values.iter().filter(|value| has_unit(value)).count();
    let is_meant_as_numbers = numbers == values.len()
        || numbers > MOST_CODES
        || (numbers > 0 && with_unit > 0)
        || with_unit > MOST_DOSES;
    if is_meant_as_numbers {
        check_numbers(column)?;
    }
    Ok(is_meant_as_numbers)
}

/// Refuses a column of measurements that has any other text.
pub(crate) fn check_numbers(column: &Column) -> Result<(), String> {
    let (name, levels) = (quoted(column.name()), column.levels());
    let values = || levels.iter().map(|level| level.0);
    let others: Vec<&str> = values().filter(|value| cell_number(value).is_none()).collect();
    if others.iter().any(|value| has_unit(value)) {
        return Err(format!(
            "covariate {name} has numbers with a unit, as in {}; write them all in one unit, and \
             leave the unit out of the cells",
            some_quoted(others.into_iter().filter(|value| has_unit(value)))
        ));
    }
    if !others.is_empty() {
        return Err(format!(
            "covariate {name} must hold numbers, and has {}; write a number there, or NA for a \
             missing value",
            some_quoted(others)
        ));
    }
    let with_comma: Vec<&str> = values().filter(|value| value.contains(',')).collect();
    if !with_comma.is_empty() && with_comma.iter().all(|value| may_count_thousands(value)) {
        return Err(format!(
            "in covariate {name}, the comma of {} may mark decimals or thousands; write decimals \
             with a point, and thousands without a mark",
            some_quoted(with_comma)
        ));
    }
    Ok(())
}

/// As in `12 mm`, `45y` and `30%`. The letter of a stage such as `2b` is no unit.
fn has_unit(cell: &str) -> bool {
    let is_of_number = |letter: char| letter.is_ascii_digit() || "+-−.,".contains(letter);
    let (digits, rest) = cell.split_at(cell.find(|it| !is_of_number(it)).unwrap_or(cell.len()));
    let is_substage = ["a", "b", "c", "d", "a1", "a2", "b1", "b2", "c1", "c2", "c3", "mi"]
        .iter()
        .any(|substage| substage.eq_ignore_ascii_case(rest));
    let starts_a_unit = |letter: char| letter.is_alphabetic() || "%°".contains(letter);
    cell_number(cell).is_none()
        && cell_number(digits).is_some()
        && rest.trim_start().starts_with(starts_a_unit)
        && !is_substage
}

#[cfg(test)]
mod tests {
    use genebag_cohort::Annotations;

    use super::*;

    fn read(cells: &str) -> Result<bool, String> {
        is_numeric(&Annotations::from_columns([("x", cells.split('|'))]).unwrap().columns()[0])
    }

    #[test]
    fn numbers_are_read_as_spreadsheets_write_them() {
        assert_eq!(["1,5", "−2", "1e3", "+4"].map(cell_number), [1.5, -2.0, 1e3, 4.0].map(Some));
        for cells in ["1|2|NA|3", "1,5|2|1,250", "0,125|0,250", "1e3|2E-1"] {
            assert_eq!(read(cells), Ok(true), "{cells}");
        }
    }

    #[test]
    fn codes_that_start_with_a_digit_are_categories() {
        for cells in ["1|2a|2b|3", "0|1-3|4+", "1|2|3|unknown", "10 mg|20 mg", "T1|T2", "<50|>=50"]
        {
            assert_eq!(read(cells), Ok(false), "{cells}");
        }
    }

    #[test]
    fn measurements_with_other_text_are_refused() {
        for (cells, cause) in [
            ("12|15 mm|20", "unit"),
            ("45y|50", "unit"),
            ("1%|2%|3%|4%|5%|6%|7%|8%|9%|10%|11%", "unit"),
            ("41|42|43|44|45|46|47|>89", ">89"),
            ("41|42|43|44|45|46|47|inf", "inf"),
            ("950|1,200", "thousands"),
        ] {
            assert!(read(cells).is_err_and(|text| text.contains(cause)), "{cells}");
        }
    }
}
