//! CLS: the numbers of samples and classes, the names of the classes, then a label for each sample.

use genebag_cohort::{MOST_SAMPLES, fold};
use genebag_core::{Note, counted, quoted, some_quoted};

use crate::error::Fault;
use crate::limits::too_many;
use crate::text::line::Line;
use crate::text::lines::Lines;

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty())
}

/// The numbers of samples and of classes.
fn sizes(line: &str) -> Option<(usize, usize)> {
    match words(line).take(4).map(|word| word.parse().ok()).collect::<Vec<_>>()[..] {
        [Some(samples), Some(classes), Some(1)] => Some((samples, classes)),
        _ => None,
    }
}

fn is_continuous(line: &str) -> bool {
    line.trim().eq_ignore_ascii_case("#numeric")
}

pub(crate) fn recognises(head: &[Line<'_>]) -> bool {
    head.first().is_some_and(|line| sizes(line.text).is_some() || is_continuous(line.text))
        && head.get(1).is_none_or(|line| {
            head.len() == 2 || words(line.text).next().is_some_and(|word| word.starts_with('#'))
        })
}

/// Each sample's class, by name.
pub(crate) fn read(lines: &mut Lines<'_>, notes: &mut Vec<Note>) -> Result<Vec<String>, Fault> {
    let (first, line) = lines.expect_line("the numbers of samples and classes")?;
    let (samples, classes) = sizes(&line).ok_or_else(|| {
        Fault::at(first, "this CLS file holds a continuous phenotype; give one with classes")
    })?;
    let (mut names, mut labels) = (Vec::new(), Vec::new());
    while let Some((_, line)) = lines.next_line()? {
        let (list, line) = match line.trim_start_matches([' ', '"']).strip_prefix('#') {
            Some(rest) => (&mut names, rest),
            None => (&mut labels, &line[..]),
        };
        list.extend(words(line).take(MOST_SAMPLES + 1).map(String::from));
        if list.len() > MOST_SAMPLES {
            return Err(too_many(MOST_SAMPLES, "samples"));
        }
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
    let by_name =
        |symbol: &&String| names.iter().position(|name| name.eq_ignore_ascii_case(symbol));
    let by_number = |first: usize| {
        let place = |symbol: &&String| fold(symbol).parse::<usize>().ok()?.checked_sub(first);
        symbols.iter().map(|symbol| place(symbol).filter(|&place| place < names.len())).collect()
    };
    let in_order: Vec<usize> = (0..symbols.len()).collect();
    let places = symbols.iter().map(by_name).collect::<Option<Vec<usize>>>().unwrap_or_else(|| {
        let places: Option<Vec<usize>> = by_number(0);
        let places = places.or_else(|| by_number(1)).unwrap_or_else(|| in_order.clone());
        if places != in_order {
            let text = format!(
                "the CLS label {} is read as {}, as GenePattern does; GSEA would read it as {} \
                 because it comes first",
                quoted(symbols[0]),
                quoted(&names[places[0]]),
                quoted(&names[0])
            );
            notes.push(Note::warning(text).with_kind("ambiguous-cls-labels"));
        }
        places
    });
    let place =
        |label: &String| symbols.iter().position(|symbol| symbol.eq_ignore_ascii_case(label));
    Ok(labels.iter().filter_map(place).map(|symbol| names[places[symbol]].clone()).collect())
}
