use std::fmt;
use std::str::FromStr;

use genebag_cohort::Error;
use genebag_core::quoted;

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
    /// `xls`: a table in a workbook of Excel 97 to 2003.
    Xls,
    /// `ods`: a table in an OpenDocument spreadsheet.
    Ods,
    /// `rds`: an object that R's `saveRDS` wrote.
    Rds,
    /// `rdata`: one of the objects that R's `save` wrote.
    RData,
    /// `h5ad`: an AnnData in HDF5.
    H5ad,
    /// `parquet`: a table in Apache Parquet.
    Parquet,
    /// `memory`: no file, but an object of Python or R.
    Memory,
}

/// Each format with its short name and its description, in the order of the enum.
const NAMES: [(Format, &str, &str); 16] = [
    (Format::Gct, "gct", "GCT"),
    (Format::Res, "res", "RES"),
    (Format::SeriesMatrix, "geo", "GEO series matrix"),
    (Format::Soft, "soft", "GEO data set (SOFT)"),
    (Format::Arff, "arff", "ARFF"),
    (Format::Orange, "orange", "Orange table"),
    (Format::Libsvm, "libsvm", "LIBSVM"),
    (Format::Delimited, "text", "delimited text"),
    (Format::Xlsx, "xlsx", "Excel workbook"),
    (Format::Xls, "xls", "Excel 97-2003 workbook"),
    (Format::Ods, "ods", "OpenDocument spreadsheet"),
    (Format::Rds, "rds", "R object (rds)"),
    (Format::RData, "rdata", "R objects (RData)"),
    (Format::H5ad, "h5ad", "AnnData (h5ad)"),
    (Format::Parquet, "parquet", "Parquet"),
    (Format::Memory, "memory", "object in memory"),
];

impl Format {
    /// The format's name in prose, such as `GEO series matrix`.
    pub fn description(self) -> &'static str {
        let (_, _, description) = NAMES[self as usize];
        description
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (_, name, _) = NAMES[*self as usize];
        f.pad(name)
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let wanted = text.to_ascii_lowercase();
        let wanted = if matches!(wanted.as_str(), "csv" | "tsv") { "text" } else { &wanted };
        let of_files = NAMES.into_iter().filter(|&(format, ..)| format != Self::Memory);
        for (format, name, _) in of_files.clone() {
            if name == wanted {
                return Ok(format);
            }
        }
        let names = Vec::from_iter(of_files.map(|(_, name, _)| name)).join(", ");
        Err(Error::Setting(format!("{} is not a format; the formats are {names}", quoted(text))))
    }
}
