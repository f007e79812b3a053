//! From a [`Source`] to its [`Contents`].

use genebag_cohort::Error;

use crate::contents::Contents;
use crate::error::Fault;
use crate::file::open;
use crate::file::reader::Opening;
use crate::format::name::Format;
use crate::hints::Hints;
use crate::parsed::Parsed;
use crate::sheet::Sheet;
use crate::source::Source;
use crate::text::encoding::Decoding;

impl Source {
    /// Reads the matrix, joins the sheet to it, and applies the filters and exclusions. The samples
    /// keep the file's order, and need no labels.
    ///
    /// # Errors
    /// If a file is unreadable, malformed, ambiguous or too large, if the two do not share their
    /// samples, or if a column or value that is named here does not exist.
    pub fn read(&self) -> Result<Contents, Error> {
        let pattern = self.checked_group_pattern()?;
        let opening = self.opening(self.matrix_encoding.as_deref(), "--matrix-encoding")?;
        let sheet_opening = self.opening(self.samples_encoding.as_deref(), "--samples-encoding")?;

        // The sheet comes first, because its ids show where the matrix has its samples.
        let sheet = match &self.samples {
            Some(path) => Some(Sheet::read(path, sheet_opening, self)?),
            None => None,
        };
        let hints = Hints::new(self, sheet.iter().flat_map(Sheet::possible_ids))
            .with_sample_count(sheet.as_ref().and_then(Sheet::label_count));
        let (format, parsed) = open::read_matrix(&self.matrix, opening, &hints)?;
        self.check_orientation(format, &parsed).map_err(|fault| fault.in_file(&self.matrix))?;
        Contents::assemble(self, format, parsed, sheet, pattern.as_ref())
    }

    /// For a file to which `option` may give an encoding of its `own`.
    fn opening(&self, own: Option<&str>, option: &'static str) -> Result<Opening<'_>, Error> {
        let shared = self.encoding.as_deref();
        // Beside another file, --encoding would change that one too.
        let decoding = match (own, &self.samples) {
            (None, None) => Decoding::new(shared, "--encoding")?,
            _ => Decoding::new(own.or(shared), option)?,
        };
        Ok(Opening { decoding, worksheet: self.worksheet.as_deref(), headings: &[] })
    }

    fn check_orientation(&self, format: Format, parsed: &Parsed) -> Result<(), Fault> {
        if self.orientation.is_some_and(|asked| asked != parsed.orientation) {
            return Err(Fault::Setting(format!(
                "the format {} always has its samples in {}; leave out --samples-in",
                format.description(),
                parsed.orientation
            )));
        }
        Ok(())
    }
}
