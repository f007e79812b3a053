//! GEO data set (GDS) in SOFT: subsets that list their samples, then a table between marker lines.

use std::collections::HashMap;

use super::layout::{Layout, Role};
use super::series_matrix::after;
use super::tabular;
use crate::error::Fault;
use crate::hints::Hints;
use crate::names::RawColumns;
use crate::parsed::Parsed;
use crate::text::line::Line;
use crate::text::lines::Lines;

const OPENING: &str = "!dataset_table_begin";
const CLOSING: &str = "!dataset_table_end";

/// The samples that share one value of one variable.
#[derive(Default)]
struct Subset {
    variable: String,
    value: String,
    samples: String,
}

pub(super) fn recognises(head: &[Line<'_>]) -> bool {
    let entities = ["^database", "^dataset", "^series", "^platform", "^sample"];
    head.iter().take(5).any(|line| entities.iter().any(|entity| after(line.text, entity).is_some()))
}

pub(super) fn read(lines: &mut Lines<'_>, hints: &Hints<'_>) -> Result<Parsed, Fault> {
    let mut subsets: Vec<Subset> = Vec::new();
    loop {
        let (number, line) = lines.expect_line(OPENING)?;
        if after(&line, OPENING).is_some() {
            break;
        }
        let Some((key, value)) = line.split_once('=') else { continue };
        let value = value.trim().to_owned();
        match (key.trim().to_ascii_lowercase().as_str(), subsets.last_mut()) {
            ("^series" | "^platform" | "^sample", _) => {
                let problem = "this SOFT file is not a data set (GDS); for a series, download its \
                               series matrix file";
                return Err(Fault::at(number, problem));
            }
            ("^subset", _) => subsets.push(Subset::default()),
            ("!subset_type", Some(subset)) => subset.variable = value,
            ("!subset_description", Some(subset)) => subset.value = value,
            ("!subset_sample_id", Some(subset)) => subset.samples.extend([",", &value]),
            _ => {}
        }
    }
    let separator = lines.separator()?;
    let names = separator.bounded(&lines.expect_line("the table's header")?.1)?;
    let mut layout = Layout { closing: Some(CLOSING), ..Layout::genes_first(separator, names, 0) };
    // The full version of a data set describes the genes in further columns after the samples.
    let mut samples = HashMap::new();
    let mut count = 0;
    for (name, role) in layout.names.iter().zip(&mut layout.roles).skip(1) {
        if after(name, "GSM").is_some() {
            samples.insert(name.to_ascii_uppercase(), count);
            count += 1;
        } else {
            *role = Role::Skip;
        }
    }

    let mut annotations = RawColumns::new();
    let mut places = HashMap::new();
    for subset in &subsets {
        let place = *places.entry(&subset.variable).or_insert(annotations.len());
        if place == annotations.len() {
            lines.charge(count)?;
            annotations.push((subset.variable.clone(), vec![String::new(); count]));
        }
        for id in subset.samples.split(',') {
            if let Some(&sample) = samples.get(&id.trim().to_ascii_uppercase()) {
                lines.charge(1 + subset.value.len() / size_of::<String>())?;
                let known = &mut annotations[place].1[sample];
                if *known != subset.value {
                    known.extend([if known.is_empty() { "" } else { "; " }, &subset.value]);
                }
            }
        }
    }
    tabular::read(layout, lines, hints, annotations)
}
