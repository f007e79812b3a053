//! Matches barcodes of different lengths by the fields that both have.

use std::collections::{HashMap, HashSet};

use genebag_core::{Note, counted, list_some, quoted, some_quoted};

use crate::barcode::Barcode;

/// Gives each sample that has no ids of the sheet among its `matches` those that fit its barcode:
/// all longer ones that no other sample has, or else the longest of the shorter ones.
///
/// `may_be_parted` says whether a split could part the samples of a patient.
pub(super) fn pair<'a>(
    samples: &[String],
    sheet: &[&'a String],
    matches: &mut [Vec<&'a String>],
    may_be_parted: bool,
    notes: &mut Vec<Note>,
) {
    let barcodes: Vec<Option<Barcode>> = samples.iter().map(|id| Barcode::parse(id)).collect();
    let index = Index::new(sheet, matches);
    let only_normals = barcodes.iter().flatten().all(Barcode::is_normal);

    let (mut paired, mut normals) = (Vec::new(), Vec::new());
    for (sample, barcode) in barcodes.iter().enumerate() {
        let Some(barcode) = barcode.as_ref().filter(|_| matches[sample].is_empty()) else {
            continue;
        };
        let Some((ids, is_of_patient)) = index.find(barcode) else { continue };
        // A patient's row describes the tumour.
        if is_of_patient && barcode.is_normal() {
            normals.push(&samples[sample]);
            if !only_normals {
                continue;
            }
        }
        matches[sample].clone_from(ids);
        paired.push(sample);
    }
    paired.sort_unstable_by_key(|&sample| &samples[sample]);
    normals.sort_unstable();

    if !paired.is_empty() {
        let shown = |&sample: &usize| {
            format!("{} with {}", quoted(&samples[sample]), quoted(matches[sample][0]))
        };
        let text = format!(
            "matched {} by the fields that the matrix and the sheet both have: {}",
            counted(paired.len(), "barcode"),
            list_some(paired.iter().map(shown))
        );
        notes.push(Note::info(text).with_kind("shortened-barcodes"));
    }
    notes.extend(normal_tissues(&normals, only_normals));
    notes.extend(shared_rows(samples, matches).filter(|_| may_be_parted));
}

/// The sheet's barcodes.
#[derive(Default)]
struct Index<'a> {
    whole: HashMap<String, Vec<&'a String>>,
    /// Those that are still free, under each of their prefixes.
    starting_with: HashMap<String, Vec<&'a String>>,
}

impl<'a> Index<'a> {
    fn new(sheet: &[&'a String], matches: &[Vec<&String>]) -> Self {
        let taken: HashSet<&&String> = matches.iter().flatten().collect();
        let mut index = Self::default();
        for id in sheet {
            let Some(barcode) = Barcode::parse(id) else { continue };
            index.whole.entry(barcode.whole().clone()).or_default().push(id);
            for prefix in barcode.prefixes.into_iter().filter(|_| !taken.contains(id)) {
                index.starting_with.entry(prefix).or_default().push(id);
            }
        }
        index
    }

    /// The ids that fit, and whether they have only the patient in common with it.
    fn find(&self, barcode: &Barcode) -> Option<(&Vec<&'a String>, bool)> {
        if let Some(longer) = self.starting_with.get(barcode.whole()) {
            return Some((longer, barcode.prefixes.len() == 1));
        }
        let mut prefixes = barcode.prefixes.iter().enumerate().rev();
        prefixes.find_map(|(fields, prefix)| Some((self.whole.get(prefix)?, fields == 0)))
    }
}

fn normal_tissues(normals: &[&String], were_matched: bool) -> Option<Note> {
    if normals.is_empty() {
        return None;
    }
    let (count, ids) = (counted(normals.len(), "sample"), some_quoted(normals));
    let text = if were_matched {
        format!(
            "the matrix holds only normal tissue by its barcodes, and the sheet only the patients \
             of {count}: {ids}; check that the label does not describe their tumours"
        )
    } else {
        format!(
            "gave no row of the sheet to {count} of normal tissue, since a patient's row describes \
             the tumour: {ids}; to use them, give each a row under its own barcode"
        )
    };
    Some(Note::warning(text).with_kind("normal-tissue-barcodes"))
}

fn shared_rows(samples: &[String], matches: &[Vec<&String>]) -> Option<Note> {
    let mut ids: Vec<&String> = matches.iter().flatten().copied().collect();
    ids.sort_unstable();
    let shared: Vec<&String> =
        ids.chunk_by(|a, b| a == b).filter(|same| same.len() > 1).map(|same| same[0]).collect();
    let text = format!(
        "several samples take the sheet's row of {}, and a split can part them. This can inflate \
         the result; keep them together with --group-pattern '{}'",
        some_quoted(&shared),
        patient_pattern(samples)
    );
    (!shared.is_empty()).then(|| Note::warning(text).with_kind("samples-share-a-row"))
}

/// A `--group-pattern` that finds a group in every one of these ids.
fn patient_pattern(samples: &[String]) -> &'static str {
    let starts_with_tcga = |id: &String| {
        id.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("tcga"))
            && Barcode::parse(id).is_some()
    };
    if samples.iter().all(starts_with_tcga) {
        // The warning of replicates gives the same one, and both may be shown.
        r"(?i)^TCGA.\w\w.\w{4}"
    } else {
        r"(?i).*((?:TCGA|TARGET)....[A-Z0-9]+)|.+"
    }
}
