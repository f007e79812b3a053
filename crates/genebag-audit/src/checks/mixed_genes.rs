//! Logged genes in one table with raw ones, so that the prep logs them a second time.

use genebag_core::some_quoted;

use super::check::Check;
use crate::data::Data;
use crate::finding::Finding;
use crate::sketch::{column, moments, quantile};

pub(super) const CHECK: Check = Check::new("mixed-scales-of-genes", look).unless(&["mixed-scales"]);

/// Logarithms have a mean below the first, and raw values mostly one above the second.
const LIMITS: (f64, f64) = (20.0, 60.0);
const FEWEST_GENES: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Size {
    Small,
    Between,
    Large,
}

struct Gene {
    place: usize,
    size: Size,
    /// The deviation over the mean.
    variation: f64,
}

fn look(data: &Data<'_>) -> Option<Finding> {
    if !data.prep_has(&["log2", "log10", "log-cpm"]) {
        return None;
    }
    let genes = varying_genes(data);
    let of_size = |size| genes.iter().filter(move |gene| gene.size == size);
    let (small, large) = (of_size(Size::Small).count(), of_size(Size::Large).count());
    if small.min(large) < FEWEST_GENES {
        return None;
    }
    let stand_apart = 10 * of_size(Size::Between).count() < small.min(large) || are_stacked(&genes);
    // Raw values vary most where they are low, and logarithms little, unless they pass through 0.
    let variation =
        |size| quantile(&mut of_size(size).map(|gene| gene.variation).collect::<Vec<_>>(), 0.5);
    let with_negatives = |size| {
        let has_one = |gene: &&Gene| data.sketch.raw.iter_rows().any(|row| row[gene.place] < 0.0);
        of_size(size).filter(has_one).count()
    };
    let look_logged = variation(Size::Small) < variation(Size::Large) / 2.0
        || (2 * with_negatives(Size::Small) > small && with_negatives(Size::Large) == 0);
    if !stand_apart || !look_logged {
        return None;
    }
    let ids = |size| data.gene_ids(of_size(size).map(|gene| data.sketch.genes[gene.place]));
    let seen = format!(
        "the genes are on two scales, so the prep takes the log of logarithms: {} look logged, \
         and {} raw",
        some_quoted(ids(Size::Small)),
        some_quoted(ids(Size::Large))
    );
    let advice = "log the raw ones yourself, or log none with";
    Some(Finding::new(seen, advice).cured_by("prep", ["gene-z"]).in_genes(ids(Size::Small)))
}

fn varying_genes(data: &Data<'_>) -> Vec<Gene> {
    let mut genes = Vec::new();
    for place in 0..data.sketch.genes.len() {
        let (mean, deviation) = moments(&column(&data.sketch.raw, place));
        let size = match mean.abs() {
            mean if mean < LIMITS.0 && deviation < LIMITS.0 / 4.0 => Size::Small,
            mean if mean > LIMITS.1 => Size::Large,
            _ => Size::Between,
        };
        if deviation > 0.0 {
            genes.push(Gene { place, size, variation: deviation / mean.abs() });
        }
    }
    genes
}

/// Whether the small genes stand together at one end of the table, with few others among them.
fn are_stacked(genes: &[Gene]) -> bool {
    let is_small = |gene: &&Gene| gene.size == Size::Small;
    let first = genes.iter().take_while(is_small).count();
    let last = genes.iter().rev().take_while(is_small).count();
    let run = first.max(last);
    run >= 10 && 10 * run >= 8 * genes.iter().filter(is_small).count()
}
