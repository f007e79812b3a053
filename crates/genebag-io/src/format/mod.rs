//! The file formats. Each module recognises its format by the first lines, and reads it.

mod arff;
mod aside;
mod body;
pub(crate) mod cls;
mod delimited;
mod gct;
mod gene_ids;
mod layout;
mod libsvm;
mod orange;
mod parsed;
mod res;
mod row;
mod series_matrix;
mod soft;
mod sparse;

use std::fmt;
use std::str::FromStr;

use genebag_cohort::Error;
use genebag_core::quoted;
use memchr::memchr_iter;

use crate::error::Fault;
use crate::hints::Hints;
use crate::limits::{Memory, TEXT_BYTES};
use crate::text::lines::{Line, Lines};

pub(crate) use parsed::Parsed;

/// A format of expression files. As text it is the short name given here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `gct`: GCT 1.2 or 1.3.
    Gct,
    /// `res`: GenePattern's RES, with detection calls.
    Res,
    /// `geo`: a GEO series matrix.
    SeriesMatrix,
    /// `soft`: a GEO data set in SOFT.
    Soft,
    /// `arff`: Weka's ARFF, dense or sparse.
    Arff,
    /// `orange`: Orange's .tab.
    Orange,
    /// `libsvm`: LIBSVM's sparse text.
    Libsvm,
    /// `text`: a table with tabs, commas, semicolons or spaces, such as those of R, featureCounts
    /// and cBioPortal.
    Delimited,
    /// `xlsx`: a table in an Excel workbook.
    Xlsx,
}

struct Entry {
    format: Format,
    name: &'static str,
    description: &'static str,
    recognises: fn(&[Line<'_>]) -> bool,
    read: fn(&mut Lines<'_>, &Hints<'_>) -> Result<Parsed, Fault>,
}

macro_rules! formats {
    ($($format:ident, $module:ident, $name:literal, $description:literal;)*) => {
        [$(Entry {
            format: Format::$format,
            name: $name,
            description: $description,
            recognises: $module::recognises,
            read: $module::read,
        }),*]
    };
}

/// In the order of the enum, which is the order in which they are tried.
const FORMATS: [Entry; 9] = formats! {
    Gct, gct, "gct", "GCT";
    Res, res, "res", "RES";
    SeriesMatrix, series_matrix, "geo", "GEO series matrix";
    Soft, soft, "soft", "GEO data set (SOFT)";
    Arff, arff, "arff", "ARFF";
    Orange, orange, "orange", "Orange table";
    Libsvm, libsvm, "libsvm", "LIBSVM";
    Delimited, delimited, "text", "delimited text";
    Xlsx, delimited, "xlsx", "Excel workbook";
};

impl Format {
    /// The format's name in prose, such as `GEO series matrix`.
    pub fn description(self) -> &'static str {
        self.entry().description
    }

    fn entry(self) -> &'static Entry {
        &FORMATS[self as usize]
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.entry().name)
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.to_ascii_lowercase();
        let name = if matches!(name.as_str(), "csv" | "tsv") { "text" } else { &name };
        FORMATS.iter().find(|entry| entry.name == name).map(|entry| entry.format).ok_or_else(|| {
            let names = FORMATS.map(|entry| entry.name).join(", ");
            Error::Setting(format!("{} is not a format; the formats are {names}", quoted(text)))
        })
    }
}

/// Reads a matrix in the `chosen` format, or in the one that its first lines show.
pub(crate) fn read(
    lines: &mut Lines<'_>,
    chosen: Option<Format>,
    hints: &Hints<'_>,
) -> Result<(Format, Parsed), Fault> {
    let head = lines.head()?;
    if head.is_empty() {
        return Err(Fault::new("the file is empty"));
    }
    // Finding the header makes a text of each of its cells.
    let marks = |line: &Line<'_>| {
        b"\t,; ".iter().map(|&mark| memchr_iter(mark, line.text.as_bytes()).count()).max()
    };
    let long = head.iter().filter(|line| line.text.len() > 1 << 17);
    Memory::default().check(long.filter_map(marks).max().unwrap_or(0) as u64 * TEXT_BYTES)?;
    if chosen.is_none() && cls::recognises(&head) {
        return Err(Fault::new(
            "this is a CLS file, which holds only labels; pass it to --samples",
        ));
    }
    let recognised = || FORMATS.iter().find(|entry| (entry.recognises)(&head));
    let format = match chosen.or_else(|| recognised().map(|entry| entry.format)) {
        None | Some(Format::Delimited | Format::Xlsx) if lines.is_worksheet() => Format::Xlsx,
        None | Some(Format::Xlsx) => Format::Delimited,
        Some(format) => format,
    };
    let mut parsed = (format.entry().read)(lines, hints)?;
    if hints.orientation.is_some_and(|asked| asked != parsed.orientation) {
        return Err(Fault::Setting(format!(
            "the format {} always has its samples in {}; leave out --samples-in",
            format.description(),
            parsed.orientation
        )));
    }
    parsed.notes.splice(..0, lines.take_notes());
    Ok((format, parsed))
}
