use std::path::PathBuf;

use clap::Args;
use genebag_io::Source;
use genebag_options::Opt;
use genebag_study::ProfileSettings;

use super::table::{Given, Rows};

#[derive(Debug, Args)]
#[command(next_help_heading = "Data")]
pub(crate) struct Data {
    /// Expression values: delimited text, xlsx, GCT, RES, GEO, ARFF, Orange or LIBSVM; may be gzipped
    #[arg(help_heading = None::<&str>)]
    pub(crate) matrix: PathBuf,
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
        let mut profile = ProfileSettings::new(&self.matrix);
        profile.set(self.options.iter())?;
        Ok(profile)
    }
}
