//! The `@attribute` lines.

use std::collections::HashSet;

use genebag_cohort::{MOST_GENES, fold, is_unknown};
use genebag_core::quoted;

use super::words::Words;
use crate::hints::Hints;
use crate::names::Meaning;

#[derive(Clone, Copy)]
pub(super) enum Attribute {
    /// Its place among the genes.
    Gene(usize),
    /// Its place among the annotations.
    Annotation(usize),
}

#[derive(PartialEq)]
pub(super) enum Type {
    /// With its values, folded.
    Nominal(HashSet<String>),
    Numeric,
    Text,
    Date,
}

pub(super) struct Annotation {
    pub(super) name: String,
    pub(super) declared: Type,
    /// Its value where a sparse row leaves it out.
    pub(super) default: String,
}

impl Annotation {
    /// A value that is declared, such as `null`, is never missing. Only `?` always is.
    pub(super) fn is_missing(&self, cell: &str) -> bool {
        match &self.declared {
            Type::Nominal(values) if cell != "?" => {
                is_unknown(cell) && !values.contains(&fold(cell))
            }
            _ => is_unknown(cell),
        }
    }

    pub(super) fn check(&self, cell: &str) -> Result<(), String> {
        match &self.declared {
            Type::Nominal(values)
                if !(values.is_empty() || is_unknown(cell) || values.contains(&fold(cell))) =>
            {
                Err(format!(
                    "{} is not among the values that attribute {} declares; the file may be cut \
                     short",
                    quoted(cell),
                    quoted(&self.name)
                ))
            }
            _ => Ok(()),
        }
    }
}

#[derive(Default)]
pub(super) struct Header {
    pub(super) attributes: Vec<Attribute>,
    pub(super) gene_ids: Vec<String>,
    pub(super) annotations: Vec<Annotation>,
}

impl Header {
    pub(super) fn declare(&mut self, declaration: &str, hints: &Hints<'_>) -> Result<(), String> {
        if self.attributes.len() > MOST_GENES {
            return Err(format!("there are more than {MOST_GENES} attributes, which is the limit"));
        }
        let mut words = Words(declaration);
        let name = words.next().ok_or("this attribute has no name")?.into_owned();
        let (declared, default) = match words.0.trim_start().strip_prefix('{') {
            Some(list) => {
                let values = Words(list).map(|value| fold(&value)).collect();
                (Type::Nominal(values), Words(list).next().unwrap_or_default().into())
            }
            None => plain_type(&name, &words.next().unwrap_or_default())?,
        };
        if declared == Type::Numeric && !hints.is_annotation(&name) && !Meaning::of(&name).is_id() {
            self.attributes.push(Attribute::Gene(self.gene_ids.len()));
            self.gene_ids.push(name);
        } else {
            self.attributes.push(Attribute::Annotation(self.annotations.len()));
            self.annotations.push(Annotation { name, declared, default });
        }
        Ok(())
    }
}

/// A type that is given by a word, and its default.
fn plain_type(attribute: &str, word: &str) -> Result<(Type, String), String> {
    match word.to_ascii_lowercase().as_str() {
        "numeric" | "real" | "integer" => Ok((Type::Numeric, "0".into())),
        "string" => Ok((Type::Text, String::new())),
        "date" => Ok((Type::Date, String::new())),
        other => Err(format!(
            "attribute {} has the type {}; expected numeric, string, date or a list of values in \
             braces",
            quoted(attribute),
            quoted(other)
        )),
    }
}
