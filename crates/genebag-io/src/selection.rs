//! Leaves out samples and genes before the values are copied into a matrix.

use std::collections::HashSet;

use genebag_cohort::gene_in;
use genebag_core::{Note, counted, quoted, some_quoted};
use wildmatch::WildMatch;

use crate::error::Fault;
use crate::parsed::Parsed;

/// The kind of the warning that a pattern of `--exclude` matches no gene.
pub(crate) const UNMATCHED_PATTERN: &str = "exclude-matches-nothing";

/// Whether this is a quantifier's count of the reads that it gave to no gene.
pub(crate) fn is_counter(id: &str) -> bool {
    const OF_HTSEQ: [&str; 5] =
        ["no_feature", "ambiguous", "too_low_aQual", "not_aligned", "alignment_not_unique"];
    const OF_STAR: [&str; 4] = ["N_unmapped", "N_multimapping", "N_noFeature", "N_ambiguous"];
    // Early versions of htseq-count write no underscores in front, and R puts an X before them.
    let name = id.strip_prefix("X_").unwrap_or(id).trim_start_matches('_');
    let of_feature_counts = id.starts_with("Unassigned_") && !id.ends_with(char::is_numeric);
    let of_idxstats = id == "*";
    OF_HTSEQ.iter().chain(&OF_STAR).any(|counter| counter.eq_ignore_ascii_case(name))
        || of_feature_counts
        || of_idxstats
}

/// Drops the counters among the genes, except those that a model was trained with.
pub(crate) fn drop_counters(parsed: &mut Parsed, known_genes: &[String]) {
    let needed: HashSet<&String> = known_genes.iter().filter(|id| is_counter(id)).collect();
    let is_dropped = |id: &&String| is_counter(id) && !needed.contains(id);
    let counters: Vec<&String> = parsed.gene_ids.iter().filter(is_dropped).collect();
    if (1..parsed.gene_ids.len()).contains(&counters.len()) {
        let note = format!("left out counts of reads without a gene: {}", some_quoted(counters));
        let keep: Vec<bool> = parsed.gene_ids.iter().map(|id| !is_dropped(&id)).collect();
        parsed.notes.push(Note::info(note).with_kind("unassigned-reads"));
        parsed.keep_genes(&keep);
    }
}

/// Drops the genes whose ids, or whose new names, match a pattern.
pub(crate) fn exclude_genes(parsed: &mut Parsed, patterns: &[String]) -> Result<(), Fault> {
    let mut keep = vec![true; parsed.gene_ids.len()];
    for pattern in patterns {
        let (glob, mut matched) = (WildMatch::new_case_insensitive(pattern), Vec::new());
        for (gene, id) in parsed.gene_ids.iter().enumerate() {
            let name = parsed.gene_names.cells.get(gene).and_then(|cell| gene_in(cell.as_ref()?));
            if glob.matches(id) || name.is_some_and(|name| glob.matches(name)) {
                keep[gene] = false;
                matched.push(id);
            }
        }
        let pattern = quoted(pattern);
        parsed.notes.push(match matched.len() {
            0 => Note::warning(format!(
                "--exclude {pattern} matches no gene; a pattern must cover the whole id, as \
                 `AFFX-*` does"
            ))
            .with_kind(UNMATCHED_PATTERN),
            count => Note::info(format!(
                "--exclude {pattern} leaves out {}: {}",
                counted(count, "gene"),
                some_quoted(matched)
            ))
            .with_kind("excluded-genes"),
        });
    }
    if !keep.contains(&true) {
        return Err(Fault::Setting("--exclude leaves no gene".into()));
    }
    parsed.keep_genes(&keep);
    Ok(())
}
