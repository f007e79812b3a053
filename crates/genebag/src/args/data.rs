use std::path::PathBuf;

use clap::Args;
use genebag_core::list_some;
use genebag_io::Source;
use genebag_options::Opt;
use genebag_study::ProfileSettings;

use super::table::{Given, Rows};

#[derive(Debug, Args)]
#[command(next_help_heading = "Data")]
pub(crate) struct Data {
    /// Expression values: a table, a workbook, rds, h5ad, Parquet, GEO, GCT and more, or a folder with a file for each sample
    ///
    /// Several files that hold one sample each are one matrix. Otherwise each is a cohort, and
    /// `predict` and `adapt` take only one. The other commands join them on their shared genes, and
    /// the column `file` names each sample's. Give --samples and --gene-map once, or once for each.
    #[arg(value_name = "MATRIX", required = true, help_heading = None::<&str>)]
    matrices: Vec<PathBuf>,
    #[command(flatten)]
    options: Given<Source>,
}

impl Rows for Source {
    type Settings = Self;

    fn rows() -> Vec<&'static Opt<Self>> {
        Self::options()
    }
}

impl Data {
    pub(crate) fn profile(&self) -> anyhow::Result<ProfileSettings> {
        let mut matrices = self.matrices.iter().cloned();
        let mut profile = ProfileSettings::new(matrices.next().unwrap_or_default());
        profile.further_matrices.extend(matrices);
        profile.set(self.options.iter())?;
        Ok(profile)
    }

    /// For a message.
    pub(crate) fn in_words(&self) -> String {
        list_some(self.matrices.iter().map(|path| path.display()))
    }
}
