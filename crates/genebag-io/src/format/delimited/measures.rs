//! Headings that say what was measured, and so name neither a sample nor a gene.

use crate::names::word_of;

/// Those that are preferred come first: counts, then what is derived from them.
const MEASURES: [&str; 40] = [
    "unstranded",
    "count",
    "counts",
    "rawcount",
    "rawcounts",
    "readcount",
    "readcounts",
    "reads",
    "numreads",
    "estcounts",
    "expectedcount",
    "normalizedcount",
    "normalizedcounts",
    "tpm",
    "cpm",
    "rpm",
    "fpkm",
    "rpkm",
    "fpkmuq",
    "scaledestimate",
    "logcpm",
    "logcounts",
    "value",
    "values",
    "expression",
    "expr",
    "abundance",
    "intensity",
    "signal",
    "npx",
    "concentration",
    "ct",
    // Applied Biosystems' software writes a Cyrillic letter.
    "cт",
    "cq",
    "crt",
    "ctmean",
    "cqmean",
    "deltact",
    "dct",
    "rq",
];

/// The place of this heading among the measures, if it is one.
pub(super) fn rank(heading: &str) -> Option<usize> {
    let word = word_of(heading);
    MEASURES.iter().position(|&measure| measure == word)
}
