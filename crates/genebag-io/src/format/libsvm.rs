//! LIBSVM: each line is a label and `index:value` pairs. What is left out is zero.

use genebag_cohort::{DEFAULT_LABEL, MOST_GENES};
use genebag_core::quoted;

use super::sparse::{SparseRows, sort_entries};
use crate::error::Fault;
use crate::hints::Hints;
use crate::parsed::Parsed;
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::notation::Notation;
use crate::text::undetected;

/// The words of a line, without the comment and the query id that SVMlight allows.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let data = line.split('#').next().unwrap_or_default();
    data.split_ascii_whitespace().filter(|word| !word.starts_with("qid:"))
}

fn pair(word: &str) -> Option<(&str, &str)> {
    word.split_once(':')
        .filter(|(index, _)| !index.is_empty() && index.bytes().all(|byte| byte.is_ascii_digit()))
}

pub(super) fn recognises(head: &[Line<'_>]) -> bool {
    let rows = head.iter().take(20).filter(|line| words(line.text).nth(1).is_some());
    let (paired, others): (Vec<&Line<'_>>, Vec<_>) =
        rows.partition(|line| words(line.text).skip(1).take(20).all(|word| pair(word).is_some()));
    paired.len() > others.len()
}

pub(super) fn read(lines: &mut Lines<'_>, hints: &Hints<'_>) -> Result<Parsed, Fault> {
    let (mut rows, mut labels, mut entries) = (SparseRows::default(), Vec::new(), Vec::new());
    let mut from_zero = false;
    while let Some(block) = lines.next_block()? {
        for line in block.lines() {
            let mut words = words(line.text).peekable();
            if words.peek().is_none() {
                continue;
            }
            let label = words.next_if(|word| pair(word).is_none()).unwrap_or_default();
            entries.clear();
            for word in words.take(MOST_GENES + 2) {
                let entry = entry(word, hints);
                entries.push(entry.map_err(|problem| Fault::at(line.number, problem))?);
            }
            sort_entries(&mut entries, line.number)?;
            from_zero |= entries.first().is_some_and(|entry| entry.0 == 0);
            rows.push(&entries)?;
            // `+1`, `1` and `1.0` are one class, and adding 0 makes `-0` the class `0`.
            labels.push(
                label.parse::<f64>().map_or(label.to_owned(), |number| (number + 0.0).to_string()),
            );
        }
    }
    // A new cohort does not show the last genes if they are zero in all of its samples.
    rows.widen(hints.last_numbered_gene().map_or(0, |last| last + 1))?;
    let gene_ids = (0..rows.width()).map(|index| index.to_string()).collect();
    let mut keep = vec![true; rows.width()];
    let grid = rows.into_grid()?;
    let mut parsed = Parsed::from_sample_rows(
        grid,
        gene_ids,
        vec![(DEFAULT_LABEL.into(), labels)],
        None,
        hints,
    )?;
    // Indices count from 1, except in files from scikit-learn.
    keep[0] = from_zero || hints.is_known_gene("0");
    parsed.keep_genes(&keep);
    Ok(parsed)
}

fn entry(word: &str, hints: &Hints<'_>) -> Result<(usize, f64), String> {
    let (index, value) = pair(word).filter(|(_, value)| !value.is_empty()).ok_or_else(|| {
        format!("{} is not an index:value pair; the file may be cut short", quoted(word))
    })?;
    let index = index.parse().ok().filter(|&index| index < MOST_GENES).ok_or_else(|| {
        format!("index {} is past the limit of {} genes", quoted(index), MOST_GENES)
    })?;
    let value = undetected::parse(value, Notation::POINT, hints.undetected);
    Ok((index, value.map_err(|problem| format!("index {index}: {problem}"))?))
}
