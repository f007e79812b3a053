//! An object's annotations as the text that a sheet would have.

use std::cell::Cell;

use calamine::{ExcelDateTime, ExcelDateTimeType};

use crate::error::Fault;
use crate::limits::{Memory, SMALL_TABLE_BYTES, TEXT_BYTES, too_many};
use crate::text::date::date_text;

pub(super) const SECONDS_IN_A_DAY: f64 = 86_400.0;

/// A few bytes of a file can stand for millions of cells, so these are counted before they are made.
#[derive(Default)]
pub(super) struct Allowance {
    cells: Cell<u64>,
    bytes: Cell<u64>,
    memory: Memory,
}

impl Allowance {
    /// For so many cells, with so many bytes of text among them.
    pub(super) fn charge(&self, cells: usize, bytes: usize) -> Result<(), Fault> {
        let cells = self.cells.get().saturating_add(cells as u64);
        let bytes = self.bytes.get().saturating_add(bytes as u64);
        self.cells.set(cells);
        self.bytes.set(bytes);
        let held = cells.saturating_mul(size_of::<String>() as u64).saturating_add(bytes);
        if held > SMALL_TABLE_BYTES as u64 {
            return Err(too_many(SMALL_TABLE_BYTES >> 20, "MiB of ids and annotations"));
        }
        self.memory.check(cells * TEXT_BYTES + 2 * bytes)
    }

    /// The level at each of these places, as of a factor. Any other place is a missing value.
    pub(super) fn levels_at(
        &self,
        levels: &[String],
        places: impl ExactSizeIterator<Item = Option<usize>>,
    ) -> Result<Vec<String>, Fault> {
        self.charge(places.len(), 0)?;
        let cell = |place: Option<usize>| {
            let level = place.and_then(|place| levels.get(place)).map_or("", String::as_str);
            self.charge(0, level.len()).map(|()| level.into())
        };
        places.map(cell).collect()
    }
}

/// For a number of 32 bits, which would seem to have more digits than it has.
pub(super) fn short_number_text(number: f64) -> String {
    if number.is_nan() { String::new() } else { (number as f32).to_string() }
}

/// As pandas writes it.
pub(super) fn truth_text(truth: bool) -> String {
    if truth { "True" } else { "False" }.into()
}

/// For days since the start of 1970, in UTC.
pub(super) fn days_text(days: f64) -> String {
    const EXCELS_DAY_FOR_1970: f64 = 25_569.0;
    if days.is_nan() {
        return String::new();
    }
    date_text(ExcelDateTime::new(days + EXCELS_DAY_FOR_1970, ExcelDateTimeType::DateTime, false))
}
