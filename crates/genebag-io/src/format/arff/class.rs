//! Which attribute is the class. ARFF does not say, and Weka takes the last, whatever it holds.

use std::collections::HashSet;

use genebag_cohort::{DEFAULT_LABEL, fold};
use genebag_core::{Note, quoted};

use super::header::{Annotation, Attribute, Header, Type};
use crate::hints::Hints;
use crate::names::Meaning;
use crate::parsed::Parsed;

const KIND: &str = "assumed-class";

/// What shows whether the last numeric attribute numbers the classes or is a gene like the others.
#[derive(Default)]
pub(super) struct LastGene {
    values: Vec<f64>,
    others_have_fractions: bool,
}

impl LastGene {
    /// Takes a row's genes, in order, with their values.
    pub(super) fn see(&mut self, entries: &[(usize, f64)], gene_count: usize) {
        let (value, others) = match entries.split_last() {
            Some((&(gene, value), others)) if gene + 1 == gene_count => (value, others),
            _ => (0.0, entries),
        };
        self.values.push(value);
        self.others_have_fractions =
            self.others_have_fractions || others.iter().any(|(_, value)| has_fraction(*value));
    }

    /// A few small whole numbers that recur.
    fn could_number_classes(&self) -> bool {
        let known = self.values.iter().filter(|value| !value.is_nan());
        let distinct: HashSet<i64> = known.clone().map(|&value| value as i64).collect();
        known.clone().all(|&value| !has_fraction(value) && value.abs() <= 50.0)
            && (2..=known.count() / 2).contains(&distinct.len())
    }

    fn cells(&self) -> Vec<String> {
        let cell =
            |value: &f64| if value.is_nan() { String::new() } else { (*value as i64).to_string() };
        self.values.iter().map(cell).collect()
    }
}

fn has_fraction(value: f64) -> bool {
    value.fract().abs() > 0.0
}

/// The attribute called `class`, or else the last nominal one.
pub(super) fn by_declaration(header: &Header) -> Option<&String> {
    let is_nominal = |annotation: &&Annotation| matches!(annotation.declared, Type::Nominal(_));
    let class = called(header, "class").or_else(|| header.annotations.iter().rfind(is_nominal));
    class.map(|annotation| &annotation.name)
}

fn called<'a>(header: &'a Header, name: &str) -> Option<&'a Annotation> {
    header.annotations.iter().find(|annotation| fold(&annotation.name) == name)
}

/// Weighs the class [`by_declaration`] against the last attribute, and says which was taken.
pub(super) fn choose(parsed: &mut Parsed, header: &Header, last: &LastGene, hints: &Hints<'_>) {
    if called(header, "class").or_else(|| called(header, DEFAULT_LABEL)).is_some() {
        return;
    }
    let nominal = by_declaration(header);
    match header.attributes.last() {
        Some(&Attribute::Annotation(place)) => {
            let name = &header.annotations[place].name;
            if is_named_like_a_class(name) && !hints.is_wanted(name) {
                parsed.class = Some(name.clone());
            } else if nominal != Some(name) && !hints.is_wanted(name) {
                parsed.notes.extend(passed_over(nominal, name, "", hints).map(info));
            }
        }
        Some(&Attribute::Gene(gene)) => {
            let name = &header.gene_ids[gene];
            let is_code = gene > 0 && !hints.is_known_gene(name) && last.could_number_classes();
            if is_code && (last.others_have_fractions || nominal.is_none()) {
                take_last_gene(parsed, name, last);
            } else if let Some(text) =
                passed_over(nominal, name, ", which is read as a gene", hints)
            {
                // Among counts, a gene with few reads looks just like numbered classes.
                let note = if is_code { Note::warning(text) } else { Note::info(text) };
                parsed.notes.push(note.with_kind(KIND));
            }
        }
        None => {}
    }
}

fn info(text: String) -> Note {
    Note::info(text).with_kind(KIND)
}

fn is_named_like_a_class(name: &str) -> bool {
    Meaning::of(name) == Meaning::SampleDetail && !matches!(fold(name).as_str(), "batch" | "split")
}

/// Says that the last `nominal` attribute is the class, unless the user has named it.
fn passed_over(
    nominal: Option<&String>,
    last: &str,
    role: &str,
    hints: &Hints<'_>,
) -> Option<String> {
    let nominal = nominal.filter(|name| !hints.is_wanted(name))?;
    Some(format!(
        "the file's class is taken to be {}, its last nominal attribute; Weka would take the last \
         of all, {}{role}. --label names the one that you mean",
        quoted(nominal),
        quoted(last)
    ))
}

fn take_last_gene(parsed: &mut Parsed, name: &str, last: &LastGene) {
    let mut keep = vec![true; parsed.gene_ids.len() - 1];
    keep.push(false);
    parsed.keep_genes(&keep);
    parsed.annotations.push((name.to_owned(), last.cells()));
    parsed.class = Some(name.to_owned());
    parsed.notes.push(info(format!(
        "the last attribute, {}, holds a few whole numbers, so it is taken to be the file's class, \
         as in Weka, and not a gene; --label picks another class",
        quoted(name)
    )));
}
