use std::path::PathBuf;

use clap::Args;
use genebag_io::{Format, Orientation};
use genebag_study::ProfileSettings;

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Data")]
pub(crate) struct Data {
    /// Expression values: delimited text, xlsx, GCT, RES, GEO, ARFF, Orange or LIBSVM; may be gzipped
    #[arg(help_heading = None::<&str>)]
    pub(crate) matrix: PathBuf,
    /// Sample sheet or .cls file; not needed if the matrix holds the labels
    #[arg(long, value_name = "FILE")]
    pub(crate) samples: Option<PathBuf>,
    /// Column of classes [default: `label`, or the class that the format marks]
    #[arg(long, value_name = "COLUMN")]
    pub(crate) label: Option<String>,
    /// The class that scores above 0 [default: the last by name]
    #[arg(long, value_name = "CLASS")]
    pub(crate) positive: Option<String>,
    /// Column of patients, or of any unit that must stay on one side of every split
    #[arg(long, value_name = "COLUMN")]
    pub(crate) group: Option<String>,
    /// Column of batches, to plot and to check against the classes
    #[arg(long, value_name = "COLUMN")]
    pub(crate) batch: Option<String>,
    /// Use only these samples. Repeat it; values for one column add up
    #[arg(long = "where", value_name = "COLUMN=VALUE", value_parser = condition)]
    pub(crate) filters: Vec<String>,
    /// Leave out genes or numeric columns by a pattern such as 'AFFX-*'. May be repeated
    #[arg(long, value_name = "PATTERN")]
    pub(crate) exclude: Vec<String>,
    /// `rows` or `columns`, where the file does not show which holds the samples
    #[arg(long, value_name = "WHERE")]
    pub(crate) samples_in: Option<Orientation>,
    /// The matrix's format, where its content does not show it
    #[arg(long, value_name = "NAME")]
    pub(crate) format: Option<Format>,
    /// Encoding of text that is not Unicode, such as windows-1252
    #[arg(long, value_name = "NAME")]
    pub(crate) encoding: Option<String>,
    /// The worksheet that holds the matrix
    #[arg(long, value_name = "NAME")]
    pub(crate) worksheet: Option<String>,
}

fn condition(text: &str) -> Result<String, &'static str> {
    if text.contains('=') { Ok(text.into()) } else { Err("write COLUMN=VALUE, as in split=train") }
}

impl Data {
    pub(crate) fn profile(&self) -> ProfileSettings {
        let data = self.clone();
        let mut profile = ProfileSettings::new(data.matrix);
        profile.samples = data.samples;
        profile.label = data.label;
        profile.positive = data.positive;
        profile.group = data.group;
        profile.batch = data.batch;
        profile.filters = data.filters;
        profile.exclude = data.exclude;
        profile.samples_in = data.samples_in.as_ref().map(Orientation::to_string);
        profile.format = data.format.as_ref().map(Format::to_string);
        profile.encoding = data.encoding;
        profile.worksheet = data.worksheet;
        profile
    }
}
