//! When two sample ids mean the same, and what the field's usual column names mean.

use genebag_cohort::{fold, is_unknown};

/// Named columns of text with a cell for each sample, as the files spell them.
pub(crate) type RawColumns = Vec<(String, Vec<String>)>;

/// The key that a sample id shares with what R's `make.names` or a spreadsheet makes of it, and
/// with the name of the sample's alignment or array file.
pub(crate) fn loose_id(id: &str) -> String {
    let id = fold(id);
    let stem = [".bam", ".sam", ".cel", ".cel.gz", ".avg_signal"]
        .iter()
        .find_map(|extension| id.strip_suffix(extension)?.rsplit(['/', '\\']).next())
        .unwrap_or(&id);
    let stem = stem
        .strip_prefix('x')
        .filter(|rest| !rest.starts_with(char::is_alphabetic))
        .unwrap_or(stem);
    if let Ok(number) = stem.parse::<u64>() {
        return number.to_string();
    }
    stem.replace(|character: char| !character.is_alphanumeric() && character != '_', ".")
}

/// The key that a gene's id shares with its other versions, letter cases and R's name for it.
pub(crate) fn loose_gene_id(id: &str) -> String {
    let is_version = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_');
    let unversioned = id.rsplit_once('.').filter(|(_, version)| is_version(version));
    loose_id(unversioned.map_or(id, |(stem, _)| stem))
}

/// A heading in lower case, without its spaces and punctuation.
pub(crate) fn word_of(name: &str) -> String {
    let mut word = name.to_ascii_lowercase();
    // Every gene's id comes through here, and most have nothing to remove.
    if !word.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        word.retain(char::is_alphanumeric);
    }
    word
}

/// What a column's name says about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// No name, or the one that pandas or readr gives to a column without.
    Unnamed,
    /// Ids of either samples or genes.
    Id,
    SampleId,
    /// Ids that several samples may share.
    PatientId,
    GeneId,
    Description,
    /// Something known about a gene, or about a measurement, that is not its expression.
    GeneDetail,
    /// A class, or part of the study's design.
    SampleDetail,
    Total,
    Unknown,
}

impl Meaning {
    pub(crate) fn of(name: &str) -> Self {
        let word = word_of(name);
        match word.as_str() {
            "" => Self::Unnamed,
            _ if name.starts_with("Unnamed: ") || name.starts_with("...") => Self::Unnamed,
            // The gene for iduronate 2-sulfatase, in humans and in rodents.
            _ if matches!(name, "IDS" | "Ids") => Self::Unknown,
            "id" | "ids" | "name" | "names" | "rownames" | "rowname" | "index" | "identifier"
            | "accession" | "uid" => Self::Id,
            "sample" | "samples" | "sampleid" | "sampleids" | "samplename" | "sampleidentifier"
            | "samplebarcode" | "geoaccession" | "barcode" | "specimen" | "specimenid" => {
                Self::SampleId
            }
            "patient" | "patients" | "patientid" | "subject" | "subjectid" | "individual"
            | "donor" | "donorid" | "caseid" => Self::PatientId,
            "gene"
            | "genes"
            | "geneid"
            | "geneids"
            | "genename"
            | "genesymbol"
            | "symbol"
            | "hugosymbol"
            | "hgncsymbol"
            | "idref"
            | "probe"
            | "probes"
            | "probeid"
            | "probeset"
            | "probesetid"
            | "probename"
            | "feature"
            | "featureid"
            | "transcript"
            | "transcriptid"
            | "targetid"
            | "trackingid"
            | "geneaccessionnumber"
            | "ensembl"
            | "ensemblid"
            | "ensemblgeneid"
            | "entrez"
            | "entrezid"
            | "entrezgene"
            | "entrezgeneid"
            | "ncbigeneid"
            | "hybridizationref"
            | "compositeelementref" => Self::GeneId,
            "description" | "genedescription" | "genetitle" | "desc" => Self::Description,
            "chr" | "chrom" | "chromosome" | "start" | "end" | "stop" | "strand" | "length"
            | "genelength" | "effectivelength" | "transcriptlength" | "width" | "position"
            | "startposition" | "endposition" | "gccontent" | "biotype" | "genebiotype"
            | "genetype" | "cytoband" | "locusid" | "gweight" | "call" | "abscall" | "basemean"
            | "logfc" | "log2foldchange" | "pvalue" | "padj" | "fdr" | "aveexpr" | "adjpval"
            | "lfcse" => Self::GeneDetail,
            "label" | "labels" | "class" | "group" | "split" | "batch" | "condition"
            | "diagnosis" | "phenotype" | "outcome" | "subtype" | "eweight" => Self::SampleDetail,
            "total" | "totals" | "grandtotal" | "sum" | "mean" | "average" => Self::Total,
            // Cuffdiff's bounds beside each condition's FPKM.
            _ if word.ends_with("conflo") || word.ends_with("confhi") => Self::GeneDetail,
            _ if word.contains("detectionp") => Self::GeneDetail,
            _ if ["detection", "beadstderr", "nbeads"].iter().any(|end| word.ends_with(end)) => {
                Self::GeneDetail
            }
            _ => Self::Unknown,
        }
    }

    pub(crate) fn is_id(self) -> bool {
        matches!(self, Self::Id | Self::SampleId | Self::PatientId | Self::GeneId)
    }
}

/// Whether these are the row numbers that R (from 1) or pandas (from 0) write.
pub(crate) fn are_row_numbers(cells: &[impl AsRef<str>]) -> bool {
    let counts_from = |first: usize| {
        cells.iter().zip(first..).all(|(cell, number)| cell.as_ref().parse() == Ok(number))
    };
    counts_from(0) || counts_from(1)
}

/// Whether these cells are all numbers, and many have a fraction, as no ids have.
pub(crate) fn are_measurements<'a>(cells: impl IntoIterator<Item = &'a String>) -> bool {
    let cells = cells.into_iter().filter(|cell| !is_unknown(cell));
    let numbers: Result<Vec<f64>, _> = cells.map(|cell| cell.replace(',', ".").parse()).collect();
    numbers.is_ok_and(|numbers| {
        4 * numbers.iter().filter(|it| it.fract() != 0.0).count() > numbers.len()
    })
}

/// Ids for samples or genes that have none: their positions, from 1.
pub(crate) fn numbered(count: usize) -> Vec<String> {
    (1..=count).map(|number| number.to_string()).collect()
}
