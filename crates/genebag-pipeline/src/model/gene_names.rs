//! Names a new cohort's genes as those of the training data were named.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap, HashSet};

use genebag_cohort::gene_ids::find_each;
use genebag_cohort::{GeneMap, GeneNaming, Provenance, rename_genes, shared_count};
use genebag_core::{Dataset, Need, Note, check_memory, counted, list_some, some_quoted};

use super::alignment::Alignment;
use super::fitted::Model;
use crate::Error;

/// A cohort, which is copied only if it has to change, and the notes that say how.
pub(super) type Conformed<'a> = (Cow<'a, Dataset>, Vec<Note>);

impl Model {
    /// Keeps of each map only the probes of the model's genes, and of equal maps only one.
    pub(super) fn remember(&mut self, mut provenance: Provenance) {
        for mut naming in std::mem::take(&mut provenance.namings) {
            let genes: Vec<String> = naming.probes.iter().map(|(_, gene)| gene.clone()).collect();
            let mut places = find_each(&genes, &self.gene_ids).into_iter();
            naming.probes.retain(|_| places.next().flatten().is_some());
            if !provenance.namings.contains(&naming) {
                provenance.namings.push(naming);
            }
        }
        self.provenance = provenance;
    }

    /// Names probes by a map from training, or else merges the rows of a gene as training did.
    pub(super) fn name_genes<'a>(
        &self,
        data: &'a Dataset,
        fill: bool,
    ) -> Result<Conformed<'a>, Error> {
        if self.provenance.namings.is_empty() {
            return Ok((Cow::Borrowed(data), Vec::new()));
        }
        let ids = data.gene_ids();
        let (named, notes) = match self.best_map(ids) {
            Some((naming, cells)) => {
                let source = format!("the model's map from {}", naming.in_words());
                let warning = self.lacking_probes_warning(naming, &cells);
                let (named, note) = self.rename(data, &cells, &source)?;
                (Cow::Owned(named), [note].into_iter().chain(warning).collect())
            }
            None if has_repeats(ids) && !has_repeats(&self.gene_ids) => {
                let cells: Vec<Option<String>> = ids.iter().cloned().map(Some).collect();
                let (named, note) = self.rename(data, &cells, "their ids, as the model's were")?;
                (Cow::Owned(named), vec![note])
            }
            None => (Cow::Borrowed(data), Vec::new()),
        };
        self.check_kind_of_ids(&named, fill)?;
        Ok((named, notes))
    }

    /// The map that gives the most of the model's genes, if that is more than the ids themselves do.
    fn best_map(&self, ids: &[String]) -> Option<(&GeneNaming, Vec<Option<String>>)> {
        let own = find_each(ids, &self.gene_ids);
        let (mut best, mut most) = (None, own.iter().flatten().collect::<HashSet<_>>().len());
        for naming in &self.provenance.namings {
            if most == self.gene_ids.len() {
                break;
            }
            let map = GeneMap::new(naming.probes.iter().map(|(probe, gene)| (probe, gene)));
            let mut cells = map.cells_for(ids);
            if matches_by_chance(ids, &cells, naming) {
                continue;
            }
            // A map does not list the ids that stayed as they were.
            for (row, cell) in cells.iter_mut().enumerate().filter(|(_, cell)| cell.is_none()) {
                *cell = own[row].map(|_| ids[row].clone());
            }
            let genes: Vec<String> = cells.iter().flatten().cloned().collect();
            let count = shared_count(&genes, &self.gene_ids);
            if count > most {
                (best, most) = (Some((naming, cells)), count);
            }
        }
        best
    }

    fn rename(
        &self,
        data: &Dataset,
        cells: &[Option<String>],
        source: &str,
    ) -> Result<(Dataset, Note), Error> {
        check_room_for_copy(data)?;
        let naming = GeneNaming { summed: self.provenance.has_summed(), ..GeneNaming::default() };
        let renamed = rename_genes(data, cells, naming, false).map_err(Error::MissingGenes)?;
        let note = renamed.note_by(source);
        Ok((renamed.dataset, note))
    }

    /// Probes of one gene have levels of their own, so some of them do not stand for all.
    fn lacking_probes_warning(
        &self,
        naming: &GeneNaming,
        cells: &[Option<String>],
    ) -> Option<Note> {
        let mut counts: HashMap<&String, (usize, usize)> = HashMap::new();
        naming.probes.iter().for_each(|(_, gene)| counts.entry(gene).or_default().0 += 1);
        cells.iter().flatten().for_each(|gene| counts.entry(gene).or_default().1 += 1);
        let mut genes: Vec<&String> =
            self.selected_genes().into_iter().map(|gene| &self.gene_ids[gene]).collect();
        genes.retain(|gene| counts.get(gene).is_some_and(|&(all, here)| (1..all).contains(&here)));
        (!genes.is_empty()).then(|| {
            let text = format!(
                "the matrix has fewer probes than training had for {} of the classifier, whose \
                 values may therefore be shifted: {}",
                counted(genes.len(), "gene"),
                some_quoted(genes)
            );
            Note::warning(text).with_kind("lacking-probes")
        })
    }

    fn check_kind_of_ids(&self, data: &Dataset, fill: bool) -> Result<(), Error> {
        let aligned = Alignment::new(&self.gene_ids, data);
        if aligned.absent_ids(&self.selected_genes()).is_empty() {
            return Ok(());
        }
        aligned.check_kind_of_ids(fill).map_err(|error| {
            let sources: BTreeSet<String> =
                self.provenance.namings.iter().map(GeneNaming::in_words).collect();
            Error::MissingGenes(format!(
                "{error}. The model's genes were named by {}",
                list_some(sources)
            ))
        })
    }
}

fn has_repeats(ids: &[String]) -> bool {
    ids.iter().collect::<HashSet<_>>().len() < ids.len()
}

/// Many platforms number their probes, and Entrez numbers its genes. Such ids are the map's only if
/// they are nearly all of its ids, or it has nearly all of them.
fn matches_by_chance(ids: &[String], cells: &[Option<String>], naming: &GeneNaming) -> bool {
    let found: Vec<&String> =
        ids.iter().zip(cells).filter(|it| it.1.is_some()).map(|it| it.0).collect();
    let numbers = found.iter().filter(|id| id.parse::<u64>().is_ok()).count();
    2 * numbers > found.len() && 10 * found.len() < 9 * ids.len().min(naming.probes.len())
}

pub(super) fn check_room_for_copy(data: &Dataset) -> Result<(), Error> {
    let need = Need::values(data.values().as_slice().len() as f64);
    Ok(check_memory("bringing this cohort into the model's form", 1, |_| need)?)
}
