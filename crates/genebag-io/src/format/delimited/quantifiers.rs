//! The programs that write a file for each sample, with a column for each measure.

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

pub(super) const STAR_FILE: &str = "ReadsPerGene.out.tab";

/// What the programs call their files, or put after the sample's name. Longer names come first.
pub(super) const OWN_FILE_NAMES: [&str; 16] = [
    "quant.sf",
    "quant.genes.sf",
    "results.xprs",
    "abundance.tsv",
    "rsem.genes.results",
    "rsem.isoforms.results",
    "genes.results",
    "isoforms.results",
    "rna_seq.augmented_star_gene_counts.tsv",
    "mirbase21.mirnas.quantification.txt",
    "mirnas.quantification.txt",
    "htseq.counts",
    "t_data.ctab",
    "genes.fpkm_tracking",
    "isoforms.fpkm_tracking",
    STAR_FILE,
];
