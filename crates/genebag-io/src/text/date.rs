//! Dates that a file holds as numbers.

use calamine::ExcelDateTime;

/// As `2020-01-31` or `2020-01-31 12:00:00`. What is no date stays a number.
pub(crate) fn date_text(moment: ExcelDateTime) -> String {
    if !(0.0..3e6).contains(&moment.as_f64()) {
        return moment.as_f64().to_string();
    }
    match moment.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}
