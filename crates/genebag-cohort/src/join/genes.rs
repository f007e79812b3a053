//! The genes that all cohorts have.

use std::collections::{BTreeSet, HashSet};

use genebag_core::{Note, counted, list_some, quoted, some_quoted};

use super::part::Part;
use crate::gene_ids::{find_genes, respelled_note};
use crate::ids::repeated;

/// The shared genes, and each cohort's columns for them.
pub(super) struct SharedGenes {
    pub(super) ids: Vec<String>,
    pub(super) columns: Vec<Vec<usize>>,
}

impl SharedGenes {
    /// The cohort whose name comes first gives the order and the spelling, so that the order of the
    /// cohorts changes no result.
    pub(super) fn of(parts: &[Part], notes: &mut Vec<Note>) -> Result<Self, String> {
        let lead = parts.iter().min_by_key(|part| &part.name).ok_or("there is no cohort")?;
        let ids = lead.dataset.gene_ids();
        let mut places = Vec::new();
        for part in parts {
            let own = find_genes(ids, part.dataset.gene_ids());
            if own.iter().all(Option::is_none) {
                return Err(no_shared_gene(lead, part));
            }
            let respelled = respelled_note(&quoted(&lead.name), ids, part.dataset.gene_ids(), &own);
            notes.extend(respelled.map(|note| about(&quoted(&part.name), &note)));
            places.push(own);
        }
        let mut shared: Vec<usize> = (0..ids.len()).collect();
        shared.retain(|&gene| places.iter().all(|own| own[gene].is_some()));
        if shared.is_empty() {
            return Err(format!(
                "the cohorts share no gene, though each shares some with {}; leave one out",
                quoted(&lead.name)
            ));
        }
        let columns =
            |own: &Vec<Option<usize>>| shared.iter().flat_map(|&gene| own[gene]).collect();
        let genes = Self {
            ids: shared.iter().map(|&gene| ids[gene].clone()).collect(),
            columns: places.iter().map(columns).collect(),
        };
        notes.push(genes.note(parts));
        notes.extend(genes.few_warning(parts));
        notes.extend(genes.repeats_warning(parts));
        Ok(genes)
    }

    fn note(&self, parts: &[Part]) -> Note {
        let sizes = parts.iter().map(|Part { name, dataset, .. }| {
            let samples = counted(dataset.sample_ids().len(), "sample");
            format!("{} ({samples}, {})", quoted(name), counted(dataset.gene_ids().len(), "gene"))
        });
        let text = format!(
            "joined {} on {}: {}",
            counted(parts.len(), "cohort"),
            counted(self.ids.len(), "shared gene"),
            list_some(sizes)
        );
        Note::info(text).with_kind("joined-cohorts")
    }

    /// Two kinds of id have a few in common, such as those of control probes.
    fn few_warning(&self, parts: &[Part]) -> Option<Note> {
        let fewest = parts.iter().map(|part| part.dataset.gene_ids().len()).min()?;
        (10 * self.ids.len() < fewest).then(|| {
            let text = format!(
                "the cohorts share only {}, though each has {fewest} or more: {}. If they use \
                 different kinds of id, name their genes alike with --gene-id or --gene-map",
                counted(self.ids.len(), "gene"),
                some_quoted(&self.ids)
            );
            Note::warning(text).with_kind("few-shared-genes")
        })
    }

    /// Only on one platform does the order of the rows tell genes with one id apart.
    fn repeats_warning(&self, parts: &[Part]) -> Option<Note> {
        if parts.iter().all(|part| part.dataset.gene_ids() == parts[0].dataset.gene_ids()) {
            return None;
        }
        let mut doubtful = BTreeSet::new();
        for (part, columns) in parts.iter().zip(&self.columns) {
            let ids = part.dataset.gene_ids();
            let repeats: HashSet<&String> = repeated(ids).into_iter().collect();
            doubtful.extend(columns.iter().map(|&at| &ids[at]).filter(|id| repeats.contains(id)));
        }
        (!doubtful.is_empty()).then(|| {
            let text = format!(
                "shared genes with several rows in a cohort are paired by their order alone: {}. \
                 To merge the rows of a gene, name its column with --gene-id",
                some_quoted(doubtful)
            );
            Note::warning(text).with_kind("repeated-gene-ids-joined")
        })
    }
}

/// A note with the place that it is about in front, such as a cohort's name.
pub(super) fn about(place: &str, note: &Note) -> Note {
    let text = format!("in {place}, {}", note.text());
    if note.is_warning() { Note::warning(text) } else { Note::info(text) }.with_kind(note.kind())
}

fn no_shared_gene(one: &Part, other: &Part) -> String {
    format!(
        "the cohorts share no gene: {} has {}, and {} has {}; name their genes alike, with \
         --gene-id or with a --gene-map for each",
        quoted(&one.name),
        some_quoted(one.dataset.gene_ids()),
        quoted(&other.name),
        some_quoted(other.dataset.gene_ids())
    )
}
