use std::collections::HashMap;

use genebag_core::{Dataset, Labels, Matrix, Note};

use crate::error::{counted, quoted, some_quoted};
use crate::{Annotations, Column, Contents, Error, screen};

/// Labelled samples to learn from, in the byte order of their ids.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cohort {
    /// The values, samples by genes, with NaN for a missing one.
    pub dataset: Dataset,
    /// Each sample's class and group.
    pub labels: Labels,
    /// Ordered by their lower-cased names, except that the second of two is the positive one.
    pub class_names: Vec<String>,
    /// The annotations of these samples.
    pub annotations: Annotations,
    /// All notes, including those from reading.
    pub notes: Vec<Note>,
}

impl Contents {
    /// Leaves out the samples that have no label, sorts the others, and numbers their classes.
    ///
    /// # Errors
    /// If there is no label column, if there are fewer than two classes, if the positive class is
    /// not one of exactly two, or if a labelled sample has no group.
    pub fn into_cohort(self) -> Result<Cohort, Error> {
        let unsuited = |problem: String| self.source.unsuited(problem);
        let label = self.label_column().ok_or_else(|| unsuited(no_label(&self.annotations)))?;
        let class_names = class_names(label, self.source.positive.as_deref()).map_err(unsuited)?;
        let ids = self.dataset.sample_ids();
        let (mut order, unlabelled): (Vec<usize>, Vec<usize>) =
            (0..ids.len()).partition(|&sample| label.values()[sample].is_some());
        order.sort_unstable_by_key(|&sample| &ids[sample]);

        let numbers: HashMap<&String, usize> = class_names.iter().zip(0..).collect();
        let names = order.iter().filter_map(|&sample| label.values()[sample].as_ref());
        let mut labels = Labels::new(names.map(|name| numbers[name]).collect(), class_names.len());
        if let Some(name) = &self.source.group {
            let groups = groups(self.annotations.column(name)?, &order, ids).map_err(unsuited)?;
            labels = labels.and_then(|labels| labels.with_groups(&groups));
        }
        let left_out = (!unlabelled.is_empty()).then(|| {
            Note::warning(format!(
                "left out {} with no label in column {}: {}",
                counted(unlabelled.len(), "sample"),
                quoted(label.name()),
                some_quoted(unlabelled.iter().map(|&sample| &ids[sample]))
            ))
        });

        let Self { dataset, annotations, mut notes, source, .. } = self;
        let misfit = |error: genebag_core::Error| source.unsuited(error.to_string());
        notes.extend(left_out);
        let dataset = reordered(dataset, &order, &unlabelled).map_err(misfit)?;
        let labels = labels.map_err(misfit)?;
        notes.extend(screen::coded_classes(&dataset, &labels));
        Ok(Cohort { dataset, labels, class_names, annotations: annotations.pick(&order), notes })
    }
}

fn no_label(annotations: &Annotations) -> String {
    let describe = |column: &Column| {
        let classes = some_quoted(column.levels().iter().map(|level| level.0));
        format!("{} ({classes})", quoted(column.name()))
    };
    let candidates = annotations.columns().iter().filter(|column| column.could_be_label());
    let candidates: Vec<String> = candidates.take(10).map(describe).collect();
    match annotations.columns() {
        [] => "the samples have no labels; give a sample sheet or a CLS file with --samples".into(),
        columns if candidates.is_empty() => format!(
            "there is no column `label`, and none of {} looks like classes; name one with \
             --label, or give a sheet that has the classes with --samples",
            some_quoted(columns.iter().map(Column::name))
        ),
        _ => format!(
            "there is no column `label`; choose the classes with --label from {}",
            candidates.join(", ")
        ),
    }
}

fn class_names(label: &Column, positive: Option<&str>) -> Result<Vec<String>, String> {
    let mut names: Vec<String> = label.levels().iter().map(|level| level.0.to_owned()).collect();
    let column = quoted(label.name());
    match (&names[..], positive) {
        ([], _) => return Err(format!("no sample has a label in column {column}")),
        ([only], _) => {
            return Err(format!(
                "column {column} has only one class, {}, among these samples; at least two \
                 classes are needed",
                quoted(only)
            ));
        }
        ([first, _], Some(positive)) => {
            if label.level(positive).map_err(|problem| format!("--positive: {problem}"))? == first {
                names.swap(0, 1);
            }
        }
        (_, Some(_)) => {
            return Err(format!(
                "--positive needs two classes, but column {column} has {}: {}; pick two with \
                 --where",
                names.len(),
                some_quoted(&names)
            ));
        }
        (_, None) => {}
    }
    Ok(names)
}

/// A sample of unknown group is refused, as it might sit across a split from its own patient.
fn groups<'a>(column: &'a Column, order: &[usize], ids: &[String]) -> Result<Vec<&'a str>, String> {
    let group = |sample: &usize| column.values()[*sample].as_deref();
    order.iter().map(group).collect::<Option<_>>().ok_or_else(|| {
        let lacking = order.iter().filter(|sample| group(sample).is_none());
        format!(
            "the group column {} has no value for {}; give every sample a group",
            quoted(column.name()),
            some_quoted(lacking.map(|&sample| &ids[sample]))
        )
    })
}

/// Moves the rows in place, cycle by cycle, and cuts off the `dropped` ones.
fn reordered(
    dataset: Dataset,
    order: &[usize],
    dropped: &[usize],
) -> Result<Dataset, genebag_core::Error> {
    let (mut sample_ids, gene_ids, matrix) = dataset.into_parts();
    let (mut values, width) = (matrix.into_vec(), gene_ids.len());
    let mut origins = [order, dropped].concat();
    for first in 0..origins.len() {
        let mut place = first;
        loop {
            let origin = std::mem::replace(&mut origins[place], place);
            if origin == first {
                break;
            }
            let (before, after) = values.split_at_mut(place.max(origin) * width);
            before[place.min(origin) * width..][..width].swap_with_slice(&mut after[..width]);
            sample_ids.swap(place, origin);
            place = origin;
        }
    }
    sample_ids.truncate(order.len());
    values.truncate(order.len() * width);
    values.shrink_to_fit();
    Dataset::new(sample_ids, gene_ids, Matrix::new(order.len(), width, values)?)
}
