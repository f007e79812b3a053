use std::collections::HashSet;
use std::path::Path;

use genebag_cohort::{MOST_GENES, fold};
use wildmatch::WildMatch;

use crate::barcode::Barcode;
use crate::format::name::Format;
use crate::holdings::Wish;
use crate::names::{Meaning, loose_gene_id, loose_id};
use crate::orientation::Orientation;
use crate::source::Source;

/// What is known about a matrix before it is read.
pub(crate) struct Hints<'a> {
    /// It names the sample of a file that holds only one.
    pub(crate) path: &'a Path,
    pub(crate) format: Option<Format>,
    pub(crate) orientation: Option<Orientation>,
    /// The number of labels in a CLS file or a vector, which name no samples.
    pub(crate) sample_count: Option<usize>,
    /// The value of cells such as `Undetermined`.
    pub(crate) undetected: Option<f64>,
    pub(crate) assay: Wish<'a>,
    /// A model's genes, in its order.
    pub(crate) model_genes: &'a [String],
    /// The headings of a column that names the genes: the one asked for, or else a model's.
    name_columns: Vec<String>,
    wanted: Vec<String>,
    exclude: Vec<WildMatch>,
    known_genes: HashSet<&'a str>,
    loose_genes: HashSet<String>,
    sheet_cells: HashSet<String>,
    /// The patients of the barcodes among those cells.
    sheet_patients: HashSet<String>,
}

impl<'a> Hints<'a> {
    /// `sheet_cells` are the cells of the sample sheet that could be ids.
    pub(crate) fn new<'b>(source: &'a Source, sheet_cells: impl Iterator<Item = &'b str>) -> Self {
        let sheet_cells: HashSet<String> = sheet_cells.map(loose_id).collect();
        let barcodes = sheet_cells.iter().filter_map(|cell| Barcode::parse(cell));
        let sheet_patients = barcodes.map(|barcode| barcode.patient().clone()).collect();
        Self {
            path: &source.matrix,
            format: source.format,
            orientation: source.orientation,
            sample_count: None,
            undetected: source.undetected,
            assay: Wish {
                asked: source.assay.as_deref(),
                of_model: source.training.assay.as_deref(),
            },
            model_genes: &source.known_genes,
            name_columns: source.name_columns().into_iter().map(fold).collect(),
            wanted: source.wanted_columns().map(fold).collect(),
            exclude: source
                .exclude
                .iter()
                .map(|text| WildMatch::new_case_insensitive(text))
                .collect(),
            known_genes: source.known_genes.iter().map(String::as_str).collect(),
            loose_genes: source.known_genes.iter().map(|id| loose_gene_id(id)).collect(),
            sheet_cells,
            sheet_patients,
        }
    }

    pub(crate) fn for_file(self, path: &'a Path) -> Self {
        Self { path, ..self }
    }

    pub(crate) fn with_sample_count(self, sample_count: Option<usize>) -> Self {
        Self { sample_count, ..self }
    }

    /// A model's genes may also come as the probes that a map has for them.
    pub(crate) fn with_probes(mut self, probes: impl Iterator<Item = &'a String>) -> Self {
        if self.knows_genes() {
            for probe in probes {
                self.known_genes.insert(probe);
                self.loose_genes.insert(loose_gene_id(probe));
            }
        }
        self
    }

    pub(crate) fn is_name_column(&self, heading: &str) -> bool {
        !self.name_columns.is_empty() && self.name_columns.contains(&fold(heading))
    }

    /// Whether the caller needs this annotation, which is therefore no gene.
    pub(crate) fn is_wanted(&self, name: &str) -> bool {
        self.wanted.contains(&fold(name))
    }

    /// Whether this is wanted, or has a name such as `batch` that no gene has.
    pub(crate) fn is_annotation(&self, name: &str) -> bool {
        self.is_wanted(name) || Meaning::of(name) == Meaning::SampleDetail
    }

    pub(crate) fn knows_genes(&self) -> bool {
        !self.known_genes.is_empty()
    }

    pub(crate) fn is_excluded(&self, name: &str) -> bool {
        self.exclude.iter().any(|pattern| pattern.matches(name))
    }

    pub(crate) fn is_known_gene(&self, id: &str) -> bool {
        self.known_genes.contains(id)
    }

    /// Whether this may be a known gene in another spelling. It only shows where the ids are; the
    /// model decides which of them pair.
    pub(crate) fn resembles_known_gene(&self, id: &str) -> bool {
        self.knows_genes() && self.loose_genes.contains(&loose_gene_id(id))
    }

    /// How well a column of `ids` fits the known genes: how many resemble one, and how many are one.
    pub(crate) fn known_genes_among(&self, ids: &[impl AsRef<str>]) -> (usize, usize) {
        let ids = ids.iter().map(AsRef::as_ref);
        let alike = ids.clone().filter(|id| self.resembles_known_gene(id)).count();
        (alike, ids.filter(|id| self.is_known_gene(id)).count())
    }

    /// The highest of the known genes whose ids are indices.
    pub(crate) fn last_numbered_gene(&self) -> Option<usize> {
        self.known_genes
            .iter()
            .filter_map(|id| id.parse().ok())
            .filter(|&index| index < MOST_GENES)
            .max()
    }

    /// Whether this is a barcode, and the sheet has one of any length for its patient.
    pub(crate) fn has_patient_in_sheet(&self, id: &str) -> bool {
        !self.sheet_patients.is_empty()
            && Barcode::parse(id).is_some_and(|own| self.sheet_patients.contains(own.patient()))
    }

    pub(crate) fn is_in_sheet(&self, id: &str) -> bool {
        !self.sheet_cells.is_empty() && self.sheet_cells.contains(&loose_id(id))
    }
}
