//! Row numbers that stand among the values. Subsetting leaves gaps in them and sorting shuffles
//! them, but as a gene they still give the classes away in any file that was once sorted by class.

use std::collections::{HashMap, HashSet};

use genebag_core::{Note, some_quoted};

use crate::grid::{Grid, retain};
use crate::hints::Hints;
use crate::names::word_of;
use crate::orientation::Orientation;
use crate::parsed::Parsed;
use crate::selection::is_counter;

/// Fewer values fall into order by chance: under a telling name, and among thousands of genes.
const FEWEST_IF_NAMED: usize = 6;
const FEWEST_IF_NOT_NAMED: usize = 12;

/// How far a name says that it heads row numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    Sure,
    /// Also a gene's name, as `X` is in hepatitis B virus and `row` in flies.
    Likely,
}

impl Heading {
    pub(super) fn of(name: &str) -> Option<Self> {
        let word = word_of(name);
        let stem = word.trim_end_matches(|last: char| last.is_ascii_digit());
        match stem {
            "rownumber" | "rownum" | "rowno" | "rownr" | "rowid" | "rowindex" | "indexlevel"
            | "serialnumber" | "serialno" | "slno" | "srno" => Some(Self::Sure),
            "level" if name.starts_with("level_") => Some(Self::Sure),
            "no" | "nr" | "sno" if stem == word && name.contains('.') => Some(Self::Sure),
            "" if name == "#" => Some(Self::Sure),
            "n" if name.contains('°') => Some(Self::Sure),
            "" if name.starts_with("...") => Some(Self::Likely),
            "x" | "v" | "var" | "column" | "unnamed" | "index" => Some(Self::Likely),
            "no" | "nr" | "sno" | "num" | "number" | "row" | "obs" | "order" | "serial" | "idx"
                if stem == word =>
            {
                Some(Self::Likely)
            }
            _ => None,
        }
    }
}

/// Leaves out row numbers under a name that says so, and warns of those under another.
pub(super) fn leave_out(parsed: &mut Parsed, hints: &Hints<'_>) {
    let in_rows = parsed.orientation == Orientation::SamplesInRows;
    let is_fractional = is_fractional(&parsed.grid);
    let mut left_out = Vec::new();
    if !in_rows {
        let values = |sample: usize| parsed.grid.column(sample).collect();
        let keep = kept(&parsed.sample_ids, values, is_fractional, |id| hints.is_in_sheet(id));
        left_out.extend(dropped(&parsed.sample_ids, &keep));
        parsed.annotations.iter_mut().for_each(|(_, cells)| retain(cells, &keep));
        parsed.keep_samples(&keep);
    }
    let is_settled = |id: &str| hints.is_known_gene(id) || hints.is_excluded(id);
    let values = |gene: usize| parsed.grid.gene(gene, parsed.orientation).collect();
    let keep = kept(&parsed.gene_ids, values, is_fractional, is_settled);
    left_out.extend(dropped(&parsed.gene_ids, &keep));
    if !left_out.is_empty() {
        parsed.keep_genes(&keep);
        let text = format!("left out row numbers: {}", some_quoted(left_out));
        parsed.notes.push(Note::info(text).with_kind("row-numbers"));
    }
    if !hints.knows_genes() {
        parsed.notes.extend(rising_genes(parsed, hints));
    }
}

/// For each name, whether it stays.
fn kept(
    names: &[String],
    values: impl Fn(usize) -> Vec<f64>,
    is_fractional: bool,
    is_settled: impl Fn(&str) -> bool,
) -> Vec<bool> {
    let mut families: HashMap<&str, Vec<(usize, Heading)>> = HashMap::new();
    for (place, name) in names.iter().enumerate() {
        if let Some(heading) = Heading::of(name) {
            let family = name.trim_end_matches(|last: char| last.is_ascii_digit());
            families.entry(family).or_default().push((place, heading));
        }
    }
    let mut keep = vec![true; names.len()];
    // `V1`, `V2`, `V3` and so on are what R calls any columns that have no names.
    for (place, heading) in families.into_values().filter(|family| family.len() <= 2).flatten() {
        // Nitric oxide may be the one analyte of a panel that is measured in whole units.
        let stands_out = is_fractional && names[place] != "NO";
        keep[place] =
            is_settled(&names[place]) || !number_the_rows(&values(place), heading, stands_out);
    }
    if keep.contains(&true) { keep } else { vec![true; names.len()] }
}

fn dropped(names: &[String], keep: &[bool]) -> Vec<String> {
    names.iter().zip(keep).filter(|(_, keep)| !**keep).map(|(name, _)| name.clone()).collect()
}

fn number_the_rows(values: &[f64], heading: Heading, among_fractions: bool) -> bool {
    if !values.iter().copied().all(is_whole) {
        return false;
    }
    let count = values.len();
    // Tables that were stacked, or sorted by class, start again a few times.
    let restarts = values.windows(2).filter(|pair| pair[1] <= pair[0]).count();
    let all_differ =
        values.iter().map(|&value| value as u64).collect::<HashSet<_>>().len() == count;
    let are_dense = count >= 20 && values.iter().all(|&value| value <= 2.0 * count as f64);
    heading == Heading::Sure
        || (count >= FEWEST_IF_NAMED
            && (10 * restarts <= count || (all_differ && (among_fractions || are_dense))))
}

/// They stay, since a table may be sorted by one of its genes.
fn rising_genes(parsed: &Parsed, hints: &Hints<'_>) -> Option<Note> {
    if parsed.sample_ids.len() < FEWEST_IF_NOT_NAMED {
        return None;
    }
    let mut rising = Vec::new();
    for (gene, id) in parsed.gene_ids.iter().enumerate() {
        let values = || parsed.grid.gene(gene, parsed.orientation);
        let is_used = || !hints.is_excluded(id) && !is_counter(id);
        if values().is_sorted_by(|a, b| a < b) && values().all(is_whole) && is_used() {
            rising.push(id);
        }
    }
    (!rising.is_empty()).then(|| {
        let text = format!(
            "these rise from each sample to the next as row numbers do, but are used as genes: \
             {}; --exclude leaves them out",
            some_quoted(rising)
        );
        Note::warning(text).with_kind("row-numbers-as-genes")
    })
}

fn is_whole(value: f64) -> bool {
    value >= 0.0 && value.fract() == 0.0
}

/// Whether most of the first values, other than zeros, have a fraction.
fn is_fractional(grid: &Grid) -> bool {
    let corner = (0..grid.column_count().min(100)).flat_map(|column| grid.column(column).take(100));
    let values: Vec<f64> = corner.filter(|value| value.abs() > 0.0).collect();
    2 * values.iter().filter(|value| value.fract() != 0.0).count() > values.len()
}
