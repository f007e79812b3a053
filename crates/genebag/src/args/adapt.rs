use std::path::PathBuf;

use clap::Args;

use super::data::Data;
use super::decision::share;

#[derive(Debug, Args)]
#[command(after_help = "\
The model keeps its weights, and takes its scale, its genes' means and its threshold from the new
cohort. No label is read, so `predict` on the same cohort is still an external validation. The cohort
needs at least 10 samples, and every class must be among them.

Example:
  genebag adapt model.ron new-cohort.tsv --out adapted.ron
  genebag predict adapted.ron new-cohort.tsv --out calls")]
pub(crate) struct Adapt {
    /// A model from `genebag fit`. It is left as it is
    #[arg(value_name = "MODEL.ron")]
    pub(crate) model: PathBuf,
    /// File to save the adapted model in
    #[arg(long, value_name = "NEW.ron")]
    pub(crate) out: PathBuf,
    /// The positive class's share of the cohort, such as 0.15 [default: estimated from the scores]
    #[arg(long, value_name = "P", allow_negative_numbers = true, value_parser = share)]
    pub(crate) prevalence: Option<f64>,
    #[command(flatten)]
    pub(crate) data: Data,
}
