use std::path::PathBuf;

use clap::Args;

#[derive(Debug, Args)]
#[command(after_help = "\
The table of genes goes to standard output. What the model was trained on, its intercept, and how
to compute its scores by hand go to standard error.

Example:
  genebag show model.ron > signature.tsv")]
pub(crate) struct Show {
    /// A model from `genebag fit`
    #[arg(value_name = "MODEL.ron")]
    pub(crate) model: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}
