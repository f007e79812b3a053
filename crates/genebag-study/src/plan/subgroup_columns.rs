//! The columns whose values each get results of their own.

use genebag_cohort::{Annotations, Column, Error, Roles};
use genebag_core::quoted;

/// More values than this, with fewer than two samples to each, are ids or measurements.
const MOST_SPARSE_VALUES: usize = 12;

/// Those of `by`, and then the batches and the `sites` that a scheme leaves out.
pub(crate) fn subgroup_columns(
    annotations: &Annotations,
    roles: &Roles,
    sites: Option<&str>,
) -> Result<Vec<Column>, Error> {
    let mut columns: Vec<Column> = Vec::new();
    let implied = roles.batch.as_deref().into_iter().chain(sites);
    for (index, name) in roles.by.iter().map(String::as_str).chain(implied).enumerate() {
        let column = annotations.column(name)?;
        match unsuited(column) {
            Some(problem) if index < roles.by.len() => {
                let name = quoted(column.name());
                return Err(Error::Setting(format!("--by cannot use column {name}: {problem}")));
            }
            None if columns.iter().all(|known| known.name() != column.name()) => {
                columns.push(column.clone());
            }
            _ => {}
        }
    }
    Ok(columns)
}

fn unsuited(column: &Column) -> Option<String> {
    let (values, samples) = (column.levels().len(), column.values().iter().flatten().count());
    if values == 0 {
        return Some("no sample has a value in it; name another column".into());
    }
    (values > MOST_SPARSE_VALUES && 2 * values > samples).then(|| {
        format!(
            "it has {values} values in {samples} samples; add a column that sorts them into a few \
             subgroups, such as ranges of a number"
        )
    })
}
