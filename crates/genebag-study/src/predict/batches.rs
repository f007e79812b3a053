//! A cohort's batches as those of a model that was trained with `--adjust-batch`.

use genebag_cohort::{Annotations, Roles};
use genebag_core::{counted, quoted, some_quoted};
use genebag_pipeline::{Error, Model};

use super::labels::class_of;

const ADAPT: &str = "`genebag adapt MODEL.ron MATRIX --out NEW.ron`";

/// Each sample's place among the model's batches, if it has any. They match as labels do.
pub(super) fn known_batches(
    model: &Model,
    sample_ids: &[String],
    annotations: &Annotations,
    roles: &Roles,
) -> Result<Option<Vec<usize>>, Error> {
    let Some((remembered, known)) = model.training_batches() else { return Ok(None) };
    let known: Vec<String> = known.into_iter().map(|(name, _)| name.into()).collect();
    let knows = format!("the model was adjusted for the batches {}", some_quoted(&known));
    let Ok(column) = annotations.column(roles.batch.as_deref().unwrap_or(remembered)) else {
        return Err(Error::Setting(format!(
            "{knows}, and there is no column {} to say which of them a sample is from. Give a sheet \
             that has it with --samples, or name another column with --batch. For samples of a \
             new batch, run {ADAPT}, and predict with that model",
            quoted(remembered)
        )));
    };

    let samples = sample_ids.iter().zip(column.values());
    let lacking: Vec<&String> = samples.filter(|it| it.1.is_none()).map(|it| it.0).collect();
    if !lacking.is_empty() {
        return Err(Error::Setting(format!(
            "{knows}, and column {} is empty for {}: {}; fill it in, or choose the other samples \
             with --where",
            quoted(column.name()),
            counted(lacking.len(), "sample"),
            some_quoted(lacking)
        )));
    }
    let levels = column.levels().into_iter().map(|(name, _)| name);
    let unknown: Vec<&str> = levels.filter(|name| class_of(name, &known).is_none()).collect();
    if !unknown.is_empty() {
        return Err(Error::Setting(format!(
            "{knows}, and does not know {} in column {}. For each new batch, run {ADAPT} and \
             predict with that model; --where chooses one batch's samples. If they are from one \
             of the model's batches after all, give --batch a column that names it",
            some_quoted(unknown),
            quoted(column.name())
        )));
    }
    Ok(column.values().iter().map(|name| class_of(name.as_deref()?, &known)).collect())
}
