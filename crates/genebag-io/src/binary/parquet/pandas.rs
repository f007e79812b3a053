//! The index of a data frame, which pandas describes in the file's metadata.

use serde_json::Value;

use super::file::ParquetFile;
use crate::names::RawColumns;
use crate::object::frame::Frame;

/// How pandas names the column of an index without a name.
const UNNAMED: &str = "__index_level_";

/// For each level, its column's name or the range that it counts.
pub(super) struct Index(Vec<Value>);

impl Index {
    pub(super) fn of(file: &ParquetFile) -> Self {
        // The rest describes every column, and takes longer to parse than the values to read.
        let levels = file.remark("pandas").and_then(|text| {
            let (_, rest) = text.split_once("\"index_columns\":")?;
            serde_json::Deserializer::from_str(rest).into_iter().next()?.ok()
        });
        Self(levels.unwrap_or_default())
    }

    pub(super) fn has(&self, column: &str) -> bool {
        column.starts_with(UNNAMED) || self.0.iter().any(|level| level == column)
    }

    /// An index of one level gives the ids. One with a name is also a column.
    pub(super) fn frame(&self, mut columns: RawColumns, height: usize) -> Frame {
        columns.splice(..0, self.0.iter().take(1).filter_map(|level| counted(level, height)));
        let is_own = |name: &str| self.has(name) || self.0.iter().any(|it| it["name"] == name);
        let mut levels = columns.iter().filter(|(name, _)| is_own(name));
        let ids = match (levels.next(), levels.next()) {
            (Some((_, cells)), None) => Some(cells.clone()),
            _ => None,
        };
        // The row numbers that `concat` leaves repeat, and name nothing.
        let are_row_numbers = |ids: &Vec<String>| ids.iter().filter(|id| *id == "0").count() > 1;
        columns.retain(|(name, _)| ids.is_none() || !name.starts_with(UNNAMED));
        Frame { ids: ids.filter(|ids| !are_row_numbers(ids)), columns }
    }
}

/// A range is not stored. The usual one, from 0 and without a name, gives no ids.
fn counted(level: &Value, height: usize) -> Option<(String, Vec<String>)> {
    let (start, step) = (level["start"].as_i64()?, level["step"].as_i64()?);
    let name = level["name"].as_str().or(((start, step) != (0, 1)).then_some(UNNAMED))?;
    let id = |row: usize| (i128::from(start) + i128::from(step) * row as i128).to_string();
    Some((name.into(), (0..height).map(id).collect()))
}
