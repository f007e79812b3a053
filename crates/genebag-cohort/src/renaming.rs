//! Turns the probes of a matrix into genes.

use std::collections::HashMap;

use genebag_core::{Dataset, Matrix, Note, counted, some_quoted};
use rayon::prelude::*;

use crate::provenance::GeneNaming;
use crate::scale::scale_of;
use crate::spelling::{is_unknown, unpadded};

/// What Affymetrix and GEO put between the genes of one probe.
pub(crate) const SEVERAL: &str = "///";

/// A matrix of genes, and what became of its probes.
#[doc(hidden)]
#[derive(Debug)]
pub struct Renamed {
    /// The genes are in the order of their first probes.
    pub dataset: Dataset,
    /// With the probes and the rule of merging filled in.
    pub naming: GeneNaming,
    genes: Genes,
}

/// The probes, sorted into genes.
#[derive(Debug, Default)]
struct Genes {
    /// For each gene, its columns in the matrix of probes.
    probes: Vec<Vec<usize>>,
    not_in_map: usize,
    without_gene: usize,
    with_several: usize,
}

/// The one gene that a cell names, if it names just one.
#[doc(hidden)]
pub fn gene_in(cell: &str) -> Option<&str> {
    let mut genes = genes_in(cell);
    let first = genes.next()?;
    genes.all(|other| other == first).then_some(first)
}

fn genes_in(cell: &str) -> impl Iterator<Item = &str> {
    let parts = cell.split(SEVERAL).flat_map(|part| part.split(';')).map(unpadded);
    parts.filter(|part| !is_unknown(part) && !matches!(*part, "-" | "---")).map(as_whole_number)
}

/// A data frame writes the Entrez id 7157 as `7157.0` in a column with gaps.
pub(crate) fn as_whole_number(id: &str) -> &str {
    id.strip_suffix(".0").filter(|stem| stem.parse::<u64>().is_ok()).unwrap_or(id)
}

/// Gives each column of `data` the name in its cell. `None` marks an id that a map lacks.
///
/// If `naming` comes with `summed` set, a model was trained on sums, and any values that could be
/// counts are summed too: a few genes or samples may not look like counts by themselves. A
/// quantifier's values `are_additive` whatever they look like.
#[doc(hidden)]
pub fn rename_genes(
    data: &Dataset,
    cells: &[Option<String>],
    mut naming: GeneNaming,
    are_additive: bool,
) -> Result<Renamed, String> {
    let (names, genes) = sort_into_genes(cells);
    if names.is_empty() {
        return Err(format!(
            "{} names no single gene for any of the ids, such as {}; choose another column with \
             --gene-id",
            naming.in_words(),
            some_quoted(data.gene_ids())
        ));
    }
    let scale = scale_of(data);
    let are_whole = || !data.values().as_slice().iter().any(|&it| it < 0.0 || it.fract() > 0.0);
    naming.summed = are_additive
        || scale.is_of_reads()
        || (naming.summed && (scale.needs_log() || are_whole()));
    naming.probes.clear();
    for (name, probes) in names.iter().zip(&genes.probes) {
        let ids = probes.iter().map(|&probe| &data.gene_ids()[probe]);
        naming.probes.extend(ids.filter(|&id| id != name).map(|id| (id.clone(), name.clone())));
    }
    let values = merged(data.values(), &genes.probes, naming.summed);
    let dataset =
        Dataset::new(data.sample_ids().to_vec(), names, values).map_err(|it| it.to_string())?;
    Ok(Renamed { dataset, naming, genes })
}

fn sort_into_genes(cells: &[Option<String>]) -> (Vec<String>, Genes) {
    let (mut names, mut genes) = (Vec::new(), Genes::default());
    let mut places: HashMap<&str, usize> = HashMap::new();
    for (probe, cell) in cells.iter().enumerate() {
        let Some(cell) = cell else {
            genes.not_in_map += 1;
            continue;
        };
        match gene_in(cell) {
            Some(name) => {
                let place = *places.entry(name).or_insert(names.len());
                if place == names.len() {
                    names.push(name.to_owned());
                    genes.probes.push(Vec::new());
                }
                genes.probes[place].push(probe);
            }
            None if genes_in(cell).next().is_some() => genes.with_several += 1,
            None => genes.without_gene += 1,
        }
    }
    (names, genes)
}

/// A gene's value is missing only where those of all its probes are.
fn merged(values: &Matrix, probes: &[Vec<usize>], summed: bool) -> Matrix {
    let mut merged = Matrix::zeros(values.rows(), probes.len());
    merged.as_mut_slice().par_chunks_mut(probes.len()).enumerate().for_each(|(sample, out)| {
        let row = values.row(sample);
        for (value, probes) in out.iter_mut().zip(probes) {
            let present = probes.iter().map(|&probe| row[probe]).filter(|value| !value.is_nan());
            let (count, sum) = (present.clone().count(), present.sum::<f64>());
            *value = match count {
                0 => f64::NAN,
                _ if summed => sum,
                _ => sum / count as f64,
            };
        }
    });
    merged
}

impl Renamed {
    /// Says how many probes were mapped, merged and dropped.
    pub fn note(&self) -> Note {
        self.note_by(&self.naming.in_words())
    }

    /// As [`Self::note`], with other words for where the names are from.
    pub fn note_by(&self, source: &str) -> Note {
        let Genes { probes, not_in_map, without_gene, with_several } = &self.genes;
        let mapped: usize = probes.iter().map(Vec::len).sum();
        let dropped = not_in_map + without_gene + with_several;
        let mut text = format!(
            "named the genes by {source}: mapped {mapped} of {} to {}; ",
            counted(mapped + dropped, "probe"),
            counted(probes.len(), "gene")
        );
        let shared = probes.iter().filter(|probes| probes.len() > 1);
        text += &match (shared.clone().map(Vec::len).sum::<usize>(), shared.count()) {
            (0, _) => "merged none".into(),
            (probes, genes) => {
                let rule = if self.naming.summed { "sum, as they hold counts" } else { "mean" };
                format!("merged {probes} into {} by their {rule}", counted(genes, "gene"))
            }
        };
        let mut reasons = Vec::new();
        for (count, reason) in [
            (without_gene, "with no gene"),
            (with_several, "with several"),
            (not_in_map, "not in the map"),
        ] {
            reasons.extend((*count > 0).then(|| format!("{count} {reason}")));
        }
        text += &match dropped {
            0 => "; dropped none".into(),
            _ => format!("; dropped {dropped} ({})", reasons.join(", ")),
        };
        Note::info(text).with_kind("mapped-genes")
    }
}
