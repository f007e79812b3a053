//! The columns that could be the label, and the `evaluate` command that `inspect` suggests.

use genebag_audit::likely_group;
use genebag_cohort::FILE_COLUMN;
use genebag_io::{Column, Contents};
use genebag_study::ProfileSettings;

/// Numbers with more values than this are a measurement, such as age, unless they are named as
/// classes and each occurs more than once.
const MOST_NUMERIC_CLASSES: usize = 5;

/// Words in a column's name, from those that surely name classes to those that describe the design
/// or the patient. A name with none of them ranks before the last.
const WORDS: [&[&str]; 3] = [
    &["label", "class", "diagnos", "subtype", "phenotype", "condition", "outcome", "disease"],
    &["group", "status", "state", "type", "respon", "histolog", "tumor", "tumour", "cancer"],
    &[
        "batch",
        "split",
        "fold",
        "site",
        "center",
        "centre",
        "plate",
        "run",
        "lane",
        "replicate",
        "platform",
        "series",
        "study",
        "dataset",
        "cohort",
        "date",
        "year",
        "age",
        "sex",
        "gender",
        "race",
        "ethnicity",
    ],
];

/// The label, then the other columns that could be one, the likeliest first.
pub(super) fn candidates(contents: &Contents) -> impl Iterator<Item = &Column> {
    let label = contents.label_column();
    let mut others = Vec::new();
    for column in contents.annotations().columns() {
        let is_label = label.is_some_and(|label| label.name() == column.name());
        let names_cohorts = !contents.cohorts().is_empty() && column.name() == FILE_COLUMN;
        if !is_label && !names_cohorts && column.could_be_label() && !is_measurement(column, false)
        {
            others.push(column);
        }
    }
    others.sort_by_cached_key(|column| name_rank(column.name()));
    label.into_iter().chain(others)
}

/// From 0, for a name such as `cms_label`, to 3, for one such as `batch` or `age_group`.
fn name_rank(name: &str) -> usize {
    let name = name.to_lowercase();
    let parts: Vec<&str> = name.split(|character: char| !character.is_alphabetic()).collect();
    let [sure, likely, unlikely] = WORDS;
    // Whole parts only, since `stage` holds `age`.
    if parts.iter().any(|part| unlikely.contains(part)) {
        3
    } else if sure.iter().any(|word| name.contains(word)) {
        0
    } else if likely.iter().any(|word| name.contains(word)) {
        1
    } else {
        2
    }
}

fn is_measurement(column: &Column, is_label: bool) -> bool {
    let mut numbers = column.levels();
    numbers.retain(|(value, _)| value.replace(',', ".").parse::<f64>().is_ok());
    let are_classes =
        (is_label || name_rank(column.name()) == 0) && numbers.iter().all(|&(_, count)| count > 1);
    numbers.len() > MOST_NUMERIC_CLASSES && !are_classes
}

/// The user's options, completed so that `evaluate` runs, and a line to introduce them.
pub(super) fn suggestion(
    mut data: ProfileSettings,
    contents: &Contents,
) -> (ProfileSettings, &'static str) {
    let given_group = data.source().ok().and_then(|source| source.roles().group);
    let group = match &given_group {
        Some(name) => contents.annotations().column(name).ok(),
        None => likely_group(contents.annotations()),
    };
    let is_usable = |column: &&Column| {
        column.levels().iter().filter(|(_, count)| *count > 1).count() > 1
            && group.is_none_or(|group| group.name() != column.name())
            && !is_measurement(column, true)
    };
    let Some(label) = candidates(contents).find(is_usable) else {
        data.samples.get_or_insert_with(|| "samples.tsv".into());
        data.label = None;
        return (
            data,
            "No column has two classes of two or more samples. Write a sheet with the columns `sample` and `label`, then:",
        );
    };
    if contents.label_column().is_none_or(|own| own.name() != label.name()) {
        data.label = Some(label.name().into());
    }
    let levels = label.levels();
    if levels.iter().any(|(_, count)| *count < 2) {
        data.filters.retain(|filter| {
            !filter.to_lowercase().starts_with(&format!("{}=", label.name().to_lowercase()))
        });
        let testable = levels.iter().filter(|(_, count)| *count > 1);
        data.filters.extend(testable.map(|(class, _)| format!("{}={class}", label.name())));
    }
    if given_group.is_none() {
        data.group = group.map(|column| column.name().into());
    }
    (data, "To evaluate:")
}
