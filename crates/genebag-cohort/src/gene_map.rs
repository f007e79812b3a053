use std::collections::HashMap;

use genebag_core::{Dataset, Note, some_quoted};

use crate::error::Error;
use crate::gene_ids::find_each;
use crate::provenance::GeneNaming;
use crate::renaming::{Renamed, SEVERAL, as_whole_number, rename_genes};
use crate::spelling::as_read;

/// Which gene each probe, transcript or other id stands for.
///
/// ```
/// use genebag_cohort::GeneMap;
/// use genebag_core::{Dataset, Matrix};
///
/// let probes = ["p1", "p2", "p3"].map(String::from).to_vec();
/// let data = Dataset::new(vec!["A".into()], probes, Matrix::from_rows(&[[6.5, 9.1, 7.5]])?)?;
/// let map = GeneMap::new([("p1", "MYC"), ("p2", "HBA1 /// HBA2"), ("p3", "MYC")]);
/// let (data, _note) = map.rename(&data)?;
///
/// assert_eq!(data.gene_ids(), ["MYC"]);
/// assert_eq!(data.values().as_slice(), [7.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GeneMap {
    probes: Vec<String>,
    /// For each probe, all that its rows say.
    cells: Vec<String>,
}

impl GeneMap {
    /// From pairs of a probe and its gene. A gene such as `NA`, `---` or the empty text is none. A
    /// probe has several if they are written as `A /// B` or `A;B`, or if it comes with each in turn.
    pub fn new(pairs: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> Self {
        let mut map = Self::default();
        let mut places: HashMap<String, usize> = HashMap::new();
        for (probe, gene) in pairs {
            let (probe, gene) = (as_read(probe.as_ref()), as_read(gene.as_ref()));
            let probe = as_whole_number(&probe);
            if let Some(&place) = places.get(probe) {
                map.cells[place].extend([SEVERAL, &gene]);
            } else if !probe.is_empty() {
                places.insert(probe.into(), map.probes.len());
                map.probes.push(probe.into());
                map.cells.push(gene);
            }
        }
        map
    }

    /// The data with genes in place of probes, and a note of how many were mapped, merged and dropped.
    ///
    /// A probe with no gene, or with several, is dropped. The probes of one gene are summed if the
    /// values look like counts, and otherwise averaged; missing values are passed over.
    ///
    /// # Errors
    /// If the map gives none of the ids a gene.
    pub fn rename(&self, data: &Dataset) -> Result<(Dataset, Note), Error> {
        let renamed = self.apply(data)?;
        let note = renamed.note();
        Ok((renamed.dataset, note))
    }

    /// What the map says for each id, or `None` if it lacks the id in every spelling.
    #[doc(hidden)]
    pub fn cells_for(&self, ids: &[String]) -> Vec<Option<String>> {
        let places = find_each(ids, &self.probes);
        places.into_iter().map(|place| Some(self.cells[place?].clone())).collect()
    }

    pub(crate) fn apply(&self, data: &Dataset) -> Result<Renamed, Error> {
        let cells = self.cells_for(data.gene_ids());
        if cells.iter().all(Option::is_none) {
            return Err(Error::Setting(format!(
                "the gene map has none of the matrix's ids: it has {}, and the matrix has {}; \
                 give the map of this platform",
                some_quoted(&self.probes),
                some_quoted(data.gene_ids())
            )));
        }
        rename_genes(data, &cells, GeneNaming::default(), false).map_err(Error::Setting)
    }
}
