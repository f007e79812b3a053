//! Tables with a row for each pair of sample and gene, which are refused in any format.

use std::collections::{HashMap, HashSet};

use genebag_core::quoted;

use crate::error::Fault;
use crate::names::{Meaning, RawColumns};
use crate::text::cells::commonest;

/// Names the two columns that say which pair a row is.
pub(crate) fn problem(one: &str, other: &str) -> String {
    format!(
        "this table is in long form, with a row for each pair of {one} and {other}; pivot it to a \
         matrix with a row for each gene and a column for each sample, as pivot_wider does in R, \
         pivot_table in pandas and a pivot table in a spreadsheet"
    )
}

/// Whether nearly all ids occur equally often, and more than once.
pub(crate) fn recur_evenly(ids: &[String]) -> bool {
    let mut counts: HashMap<&String, usize> = HashMap::new();
    for id in ids {
        *counts.entry(id).or_default() += 1;
    }
    let usual = commonest(counts.values().copied()).unwrap_or(0);
    usual > 1 && 10 * counts.values().filter(|&&count| count == usual).count() >= 9 * counts.len()
}

/// For a data frame with these columns of text, and so many of numbers.
pub(crate) fn check_frame(texts: &RawColumns, numeric: usize) -> Result<(), Fault> {
    const MOST_NUMERIC: usize = 10;
    const MOST_KEYS: usize = 20;
    let names_samples = |(name, cells): &(String, Vec<String>)| {
        Meaning::of(name) == Meaning::SampleId && !recur_evenly(cells)
    };
    if numeric > MOST_NUMERIC || texts.iter().any(names_samples) {
        return Ok(());
    }
    let keys = Vec::from_iter(texts.iter().take(MOST_KEYS).filter(|it| recur_evenly(&it.1)));
    for (place, (one, own)) in keys.iter().enumerate() {
        for (other, others) in &keys[place + 1..] {
            let has_genes = [one, other].iter().any(|name| Meaning::of(name) == Meaning::GeneId);
            let pairs = || own.iter().zip(others).collect::<HashSet<_>>().len();
            if (has_genes || numeric == 1) && pairs() == own.len() {
                let problem = problem(&quoted(one), &quoted(other));
                return Err(Fault::new(problem + ". If it is a matrix already, pass --samples-in"));
            }
        }
    }
    Ok(())
}
