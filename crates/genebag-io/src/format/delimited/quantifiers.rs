//! The programs that write a file for each sample, with a column for each measure.

use crate::names::word_of;

/// One kind of such a file.
pub(super) struct Quantifier {
    pub(super) program: &'static str,
    /// The column of ids, then others that name the same things.
    pub(super) ids: &'static [&'static str],
    /// The (unstranded) counts, where there are any.
    pub(super) values: &'static str,
    /// A heading that, with the first of `ids` and with `values`, tells this file from others.
    pub(super) mark: &'static str,
}

const fn file(
    program: &'static str,
    ids: &'static [&'static str],
    values: &'static str,
    mark: &'static str,
) -> Quantifier {
    Quantifier { program, ids, values, mark }
}

/// The first that fits is taken. STAR and htseq-count write no header, and featureCounts names its
/// column after the sample.
pub(super) const QUANTIFIERS: [Quantifier; 10] = [
    file("Salmon", &["Name"], "NumReads", "TPM"),
    file("eXpress", &["target_id"], "est_counts", "bundle_id"),
    file("kallisto", &["target_id"], "est_counts", "eff_length"),
    file("RSEM", &["transcript_id"], "expected_count", "IsoPct"),
    file("RSEM", &["gene_id"], "expected_count", "effective_length"),
    file("the GDC", &["gene_id", "gene_name"], "unstranded", "stranded_first"),
    file("the GDC", &["miRNA_ID"], "read_count", "reads_per_million_miRNA_mapped"),
    file("StringTie", &["Gene ID", "Gene Name"], "TPM", "Coverage"),
    file("StringTie", &["t_name"], "FPKM", "t_id"),
    file("Cufflinks", &["tracking_id", "gene_short_name"], "FPKM", "FPKM_conf_lo"),
];

/// Whether one of these programs has such a column of expression values beside its usual one.
pub(super) fn is_other_measure(heading: &str) -> bool {
    const PARTS: [&str; 7] = ["tpm", "fpkm", "count", "stranded", "cov", "isopct", "permillion"];
    let word = word_of(heading);
    PARTS.iter().any(|part| word.contains(part)) && !word.contains("conf") && word != "fpkmstatus"
}
