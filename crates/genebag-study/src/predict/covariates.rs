//! A cohort's columns as those of a model that was trained with `--covariates`.

use genebag_cohort::{Annotations, Column, fold};
use genebag_core::{Note, quoted};
use genebag_pipeline::{Error, Model};

/// The cohort's name for each of the model's covariates. Of the `given` names, one that the model
/// knows keeps its meaning, and the others stand for its other covariates in their order.
pub(super) fn names<'a>(model: &'a Model, given: &'a [String]) -> Result<Vec<&'a str>, Error> {
    let known = model.covariates();
    if given.is_empty() {
        return Ok(known);
    }
    if known.is_empty() {
        return Err(Error::Setting(
            "the model was fitted without covariates; leave --covariates out, or fit again with it"
                .into(),
        ));
    }
    let is_known = |name: &str| known.iter().any(|own| fold(own) == fold(name));
    let mut others = given.iter().filter(|name| !is_known(name));
    let mut name_for = |own: &str| {
        given.iter().find(|name| fold(name) == fold(own)).or_else(|| others.next()).map(|it| &**it)
    };
    let names: Option<Vec<&str>> = known.iter().map(|own| name_for(own)).collect();
    names.filter(|_| given.len() == known.len()).ok_or_else(|| {
        Error::Setting(format!(
            "{}; give --covariates one column for each, in that order, or leave it out",
            needs(&known)
        ))
    })
}

/// A column for each of the model's covariates, and a note for each that has another name.
pub(super) fn columns<'a>(
    model: &Model,
    annotations: &'a Annotations,
    given: &[String],
) -> Result<(Vec<&'a Column>, Vec<Note>), Error> {
    let known = model.covariates();
    let (mut columns, mut notes) = (Vec::new(), Vec::new());
    for (own, name) in known.iter().zip(names(model, given)?) {
        columns.push(annotations.column(name).map_err(|absence| {
            Error::Setting(format!(
                "{}, and {absence}. If a column has another name here, list all of them in that \
                 order with --covariates",
                needs(&known)
            ))
        })?);
        if fold(own) != fold(name) {
            let text = format!("column {} stands for the model's {}", quoted(name), quoted(own));
            notes.push(Note::info(text).with_kind("covariates"));
        }
    }
    Ok((columns, notes))
}

fn needs(known: &[&str]) -> String {
    let names: Vec<String> = known.iter().map(|name| quoted(name)).collect();
    format!("the model needs the covariates {}", names.join(", "))
}
