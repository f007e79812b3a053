//! Ids that show by their form whether they name genes or samples.

/// What a list of ids names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Named {
    Genes,
    Samples,
}

/// What stands before an id's first digit, in lower case and without punctuation.
const GENE_STEMS: [&str; 10] = [
    "gene",
    "probe",
    "feature",
    "transcript",
    "protein",
    "ilmn",
    "hsamir",
    "mmumir",
    "fbgn",
    "wbgene",
];
const SAMPLE_STEMS: [&str; 17] = [
    "sample", "patient", "subject", "donor", "case", "control", "tumor", "tumour", "normal",
    "mouse", "gsm", "srr", "srx", "err", "drr", "samn", "samea",
];

/// What most of `ids` name, if they show it.
pub(super) fn of(ids: &[impl AsRef<str>]) -> Option<Named> {
    const ENOUGH: usize = 200;
    let styles: Vec<_> = ids.iter().take(ENOUGH).map(|id| of_one(id.as_ref())).collect();
    let count = |named| styles.iter().filter(|&&style| style == Some(named)).count();
    [Named::Genes, Named::Samples].into_iter().find(|&named| 2 * count(named) > styles.len())
}

/// The `ENSG` of `ENSG00000141510.18`.
pub(super) fn stem(id: &str) -> Option<&str> {
    let stem =
        id.trim_end_matches(|character: char| character.is_ascii_digit() || character == '.');
    (!stem.is_empty() && id.ends_with(|last: char| last.is_ascii_digit())).then_some(stem)
}

fn of_one(id: &str) -> Option<Named> {
    if ["TCGA", "GTEX", "TARGET"].iter().any(|project| {
        id.strip_prefix(project).is_some_and(|rest| rest.starts_with(['-', '.', '_']))
    }) {
        return Some(Named::Samples);
    }
    let digit = id.find(|character: char| character.is_ascii_digit())?;
    let mut stem = id[..digit].to_ascii_lowercase();
    stem.retain(char::is_alphabetic);
    let is_ensembl = stem.starts_with("ens") && stem.ends_with(['g', 't']);
    // `CG1` and `NM2` are samples of a control group and of normal mucosa, and `miR21_1` is a
    // transfected one.
    let digits = id[digit..].bytes().take_while(u8::is_ascii_digit).count();
    let is_accession = matches!(stem.as_str(), "cg" | "nm") && digits >= 6;
    let is_mirna = stem == "mir" && id[..digit].ends_with(['-', '.']);
    if is_ensembl
        || is_accession
        || is_mirna
        || id.ends_with("_at")
        || GENE_STEMS.contains(&stem.as_str())
    {
        Some(Named::Genes)
    } else {
        SAMPLE_STEMS.contains(&stem.as_str()).then_some(Named::Samples)
    }
}
