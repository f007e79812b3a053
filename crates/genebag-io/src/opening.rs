//! How each of a source's files is decoded.

use genebag_cohort::Error;

use crate::file::reader::Opening;
use crate::source::Source;
use crate::text::encoding::Decoding;

impl Source {
    pub(crate) fn matrix_opening(&self) -> Result<Opening<'_>, Error> {
        self.opening(self.matrix_encoding.as_deref(), "--matrix-encoding")
    }

    pub(crate) fn sheet_opening(&self) -> Result<Opening<'_>, Error> {
        let opening = self.opening(self.samples_encoding.as_deref(), "--samples-encoding")?;
        Ok(Opening { is_sheet: true, ..opening })
    }

    /// For a gene map or a file of `--only-genes`, which have no options of their own.
    pub(crate) fn table_opening(&self) -> Result<Opening<'_>, Error> {
        let decoding = Decoding::new(self.encoding.as_deref(), "--encoding")?;
        Ok(Opening { decoding, held: Some(&self.held), ..Opening::default() })
    }

    /// For a file to which `option` may give an encoding of its `own`.
    fn opening(&self, own: Option<&str>, option: &'static str) -> Result<Opening<'_>, Error> {
        let shared = self.encoding.as_deref();
        // Beside another file, --encoding would change that one too.
        let decoding = match (own, &self.samples) {
            (None, None) => Decoding::new(shared, "--encoding")?,
            _ => Decoding::new(own.or(shared), option)?,
        };
        let worksheet = self.worksheet.as_deref();
        Ok(Opening { decoding, worksheet, held: Some(&self.held), ..Opening::default() })
    }
}
