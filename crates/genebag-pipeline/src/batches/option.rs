//! The option, and what it asks of a cohort.

use genebag_cohort::Column;
use genebag_core::{counted, quoted, some_quoted};
use genebag_options::Opt;

use crate::{Error, MethodSettings};

pub(crate) const ADJUST_BATCH: Opt<MethodSettings> = Opt::new(
    "adjust_batch",
    "With --batch: standardise the genes within each batch, as every training set dictates",
)
.switch(|_, _| {});

pub(crate) const NO_BATCH: &str =
    "--adjust-batch needs each sample's batch; name the column that holds it with --batch";

/// Every sample must have a batch, and some must share one.
pub(crate) fn check_batches(column: Option<&Column>, sample_ids: &[String]) -> Result<(), Error> {
    let column = column.ok_or_else(|| Error::setting(NO_BATCH))?;
    let name = quoted(column.name());
    let samples = sample_ids.iter().zip(column.values());
    let lacking: Vec<&String> = samples.filter(|it| it.1.is_none()).map(|it| it.0).collect();
    if !lacking.is_empty() {
        return Err(Error::Setting(format!(
            "--adjust-batch needs each sample's batch, and column {name} is empty for {}: {}; fill \
             it in, or choose the other samples with --where",
            counted(lacking.len(), "sample"),
            some_quoted(lacking)
        )));
    }
    if column.levels().len() == sample_ids.len() {
        return Err(Error::Setting(format!(
            "every sample has a value of its own in column {name}, so --adjust-batch would leave \
             nothing of it; give --batch a column that samples share, such as the site or the run"
        )));
    }
    Ok(())
}
