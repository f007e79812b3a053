//! CLS: the numbers of samples and classes, the names of the classes, then a label for each sample.

use genebag_cohort::{MOST_SAMPLES, fold};
use genebag_core::{Note, counted, quoted, some_quoted};

use crate::error::Fault;
use crate::limits::too_many;
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::unknown;

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty())
}

/// GenePattern and GSEA part words at spaces and tabs alone, so `ER+,PR+` is one. Where that does
/// not give the `declared` number, the file may have been saved by a spreadsheet.
fn listed(text: &str, declared: usize) -> Vec<String> {
    let spaced = text.split([' ', '\t']).map(|word| word.trim_matches([',', ';', '"']));
    let spaced = spaced.filter(|word| !word.is_empty());
    if spaced.clone().count() == declared {
        spaced.map(String::from).collect()
    } else {
        words(text).take(MOST_SAMPLES + 1).map(String::from).collect()
    }
}

/// The numbers of samples and of classes, and a third that is nearly always 1.
fn sizes(line: &str) -> Option<[usize; 3]> {
    let sizes: Option<Vec<usize>> = words(line).take(4).map(|word| word.parse().ok()).collect();
    sizes?.try_into().ok()
}

fn is_continuous(line: &str) -> bool {
    line.trim().eq_ignore_ascii_case("#numeric")
}

pub(crate) fn recognises(head: &[Line<'_>]) -> bool {
    let Some(first) = head.first() else { return false };
    let is_names =
        |line: &Line<'_>| words(line.text).next().is_some_and(|word| word.starts_with('#'));
    let named = head.get(1).is_some_and(is_names);
    match sizes(first.text) {
        Some([.., third]) => named || (third == 1 && head.len() <= 2),
        None => is_continuous(first.text) && (named || head.len() <= 2),
    }
}

/// Each sample's class by name, or nothing where it is unknown.
pub(crate) fn read(lines: &mut Lines<'_>, notes: &mut Vec<Note>) -> Result<Vec<String>, Fault> {
    let (first, line) = lines.expect_line("the numbers of samples and classes")?;
    let [samples, classes, _] = sizes(&line).ok_or_else(|| {
        Fault::at(first, "this CLS file holds a continuous phenotype; give one with classes")
    })?;
    // Any later line with a `#` is a comment.
    let (mut names, mut labels) = (None, String::new());
    while let Some((_, line)) = lines.next_line()? {
        match line.trim_start_matches([' ', '"']).strip_prefix('#') {
            Some(rest) if labels.is_empty() => _ = names.get_or_insert_with(|| rest.to_owned()),
            Some(_) => {}
            None => labels.extend([&line, " "]),
        }
    }
    let names = listed(&names.unwrap_or_default(), classes.min(MOST_SAMPLES));
    let mut labels = listed(&labels, samples.min(MOST_SAMPLES));
    if labels.len() > MOST_SAMPLES {
        return Err(too_many(MOST_SAMPLES, "samples"));
    }
    let mismatch = |declared: String, found: usize, what: &str| {
        Err(Fault::at(
            first,
            format!("this declares {declared}, but {found} {what} follow; correct one of them"),
        ))
    };
    if labels.len() != samples {
        return mismatch(counted(samples, "sample"), labels.len(), "labels");
    }
    if names.is_empty() {
        unknown::clear(&mut labels);
        return Ok(labels);
    }
    if names.len() != classes {
        return mismatch(format!("{classes} classes"), names.len(), "names");
    }
    if names.len() > 1000 {
        return Err(too_many(1000, "classes"));
    }
    named(&labels, &names, notes)
}

/// Labels are the names themselves, or positions among them, or symbols in the same order.
fn named(labels: &[String], names: &[String], notes: &mut Vec<Note>) -> Result<Vec<String>, Fault> {
    let mut symbols: Vec<&String> = Vec::new();
    for label in labels {
        if !symbols.iter().any(|symbol| symbol.eq_ignore_ascii_case(label)) {
            symbols.push(label);
        }
        if symbols.len() > names.len() {
            return Err(Fault::new(format!(
                "there are more kinds of label ({}) than classes ({})",
                some_quoted(symbols),
                some_quoted(names)
            )));
        }
    }
    let (places, doubt) = places_among(names, &symbols);
    notes.extend(doubt.map(|text| Note::warning(text).with_kind("ambiguous-cls-labels")));
    let place =
        |label: &String| symbols.iter().position(|symbol| symbol.eq_ignore_ascii_case(label));
    Ok(labels.iter().filter_map(place).map(|symbol| names[places[symbol]].clone()).collect())
}

/// Each symbol's place among the names, and a doubt if another reading differs.
///
/// GenePattern reads a label as a position from 0. GSEA hands out the names in order of appearance.
fn places_among(names: &[String], symbols: &[&String]) -> (Vec<usize>, Option<String>) {
    let named = |symbol: &&String| names.iter().position(|name| name.eq_ignore_ascii_case(symbol));
    let by_name: Option<Vec<usize>> = symbols.iter().map(named).collect();
    let counted_from = |first: usize| -> Option<Vec<usize>> {
        let place = |symbol: &&String| fold(symbol).parse::<usize>().ok()?.checked_sub(first);
        symbols.iter().map(|symbol| place(symbol).filter(|&place| place < names.len())).collect()
    };
    let in_order: Vec<usize> = (0..symbols.len()).collect();
    // Without a 0, labels that are also names are taken to be those.
    let by_position = counted_from(0).filter(|places| by_name.is_none() || places.contains(&0));

    let (places, other, rival) = match (by_name, by_position) {
        (Some(by_name), None) => return (by_name, None),
        (Some(by_name), Some(by_position)) if by_name == in_order => {
            (by_name, by_position, "GenePattern, which counts the names from 0, would read it")
        }
        (Some(by_name), Some(by_position)) => {
            (by_position, by_name, "if the labels are names and not positions, it is meant")
        }
        (None, by_position) => {
            let places = by_position.or_else(|| counted_from(1)).unwrap_or(in_order.clone());
            (places, in_order, "GSEA, which goes by the order of appearance, would read it")
        }
    };
    let doubt = (0..symbols.len()).find(|&symbol| places[symbol] != other[symbol]).map(|symbol| {
        format!(
            "the CLS label {} is read as the class {}; {rival} as {}. If that is right, give the \
             classes in a sample sheet",
            quoted(symbols[symbol]),
            quoted(&names[places[symbol]]),
            quoted(&names[other[symbol]])
        )
    });
    (places, doubt)
}
