//! Values that may be qPCR cycles, which fall as abundance rises.

use super::check::Check;
use crate::data::Data;
use crate::finding::Finding;
use crate::sketch::quantile;

pub(super) const CHECK: Check = Check::new("cycles", look);

const WORDS: [&str; 6] = ["ct", "cq", "dct", "dcq", "ddct", "deltact"];
/// The usual numbers of cycles, which an undetected gene is given.
const LAST_CYCLES: [f64; 4] = [35.0, 40.0, 45.0, 50.0];
/// Logged protein intensities have the range of cycles, and more genes than this.
const PANEL_GENES: usize = 96;

fn look(data: &Data<'_>) -> Option<Finding> {
    if data.scale.needs_log() || data.prep_has(&["negate"]) {
        return None;
    }
    if !(are_named_so(data) || have_the_range(data)) {
        return None;
    }
    let seen =
        "the values may be qPCR cycles, in which case a gene that ranks as higher is less abundant";
    let mut finding = Finding::new(seen, "if so, reverse their sign with");
    finding.is_warning = false;
    Some(finding.cured_by("prep", [data.prep_after("negate")]))
}

fn are_named_so(data: &Data<'_>) -> bool {
    let ids = data.cohort.dataset.gene_ids();
    let is_named = |&&gene: &&usize| {
        let mut words = ids[gene].split(|letter: char| !letter.is_alphanumeric());
        words.any(|word| WORDS.iter().any(|own| own.eq_ignore_ascii_case(word)))
    };
    2 * data.sketch.genes.iter().filter(is_named).count() > data.sketch.genes.len()
}

fn have_the_range(data: &Data<'_>) -> bool {
    let mut values = data.sketch.raw.as_slice().to_vec();
    values.retain(|value| !value.is_nan());
    let [lowest, median, highest] = [0.0, 0.5, 1.0].map(|share| quantile(&mut values, share));
    let has_last_cycle = LAST_CYCLES.contains(&highest)
        && values.iter().filter(|&&value| value == highest).count() > 2;
    let are_whole = values.iter().all(|value| value.fract() == 0.0);
    lowest > 5.0
        && median > 18.0
        && !are_whole
        && (has_last_cycle || (highest <= 42.0 && data.genes.len() <= PANEL_GENES))
}
