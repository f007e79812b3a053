//! Which ids of two lists name the same gene.
//!
//! Equal ids pair first, and a repeated id by its occurrence. The rest are tried under one
//! respelling after another. Two ids pair only if no other id of either list shares their key.

use std::collections::{HashMap, HashSet};

use genebag_core::{Note, counted, list_some, occurrences, quoted};

/// One way in which two spellings of an id may differ.
struct Respelling {
    /// What both spellings have in common.
    key: fn(&str) -> String,
    /// Whether two ids with one key can be the same gene.
    allows: fn(&str, &str) -> bool,
}

/// The narrowest comes first, since a wider key is shared by more ids.
const RESPELLINGS: [Respelling; 4] = [
    Respelling { key: str::to_lowercase, allows: |_, _| true },
    Respelling { key: as_r_writes, allows: either_is_from_r },
    Respelling { key: |id| as_r_writes(id).to_lowercase(), allows: either_is_from_r },
    Respelling { key: |id| without_version(id).to_lowercase(), allows: may_differ_in_version },
];

/// For each of the `wanted` ids, its place among those that are `present`.
pub fn find_genes(wanted: &[String], present: &[String]) -> Vec<Option<usize>> {
    let place_of: HashMap<(&String, usize), usize> =
        present.iter().zip(occurrences(present)).zip(0..).collect();
    let keys = wanted.iter().zip(occurrences(wanted));
    let mut places: Vec<Option<usize>> = keys.map(|key| place_of.get(&key).copied()).collect();
    drop(place_of);

    let mut taken = vec![false; present.len()];
    places.iter().flatten().for_each(|&place| taken[place] = true);
    for respelling in &RESPELLINGS {
        if !places.contains(&None) || !taken.contains(&false) {
            break;
        }
        let present_keys = respelling.sole_owners(present);
        for (key, gene) in respelling.sole_owners(wanted) {
            if let (Some(gene), Some(&Some(place))) = (gene, present_keys.get(&key))
                && places[gene].is_none()
                && !taken[place]
                && (respelling.allows)(&wanted[gene], &present[place])
            {
                (places[gene], taken[place]) = (Some(place), true);
            }
        }
    }
    places
}

/// As [`find_genes`], but every copy of a wanted id finds the first copy among those `present`.
pub fn find_each(wanted: &[String], present: &[String]) -> Vec<Option<usize>> {
    let (wanted_once, _) = first_copies(wanted);
    let (present_once, first_places) = first_copies(present);
    let found: HashMap<&String, Option<usize>> =
        wanted_once.iter().zip(find_genes(&wanted_once, &present_once)).collect();
    wanted.iter().map(|id| found[id].map(|place| first_places[place])).collect()
}

/// Each id once, and where it first stands.
fn first_copies(ids: &[String]) -> (Vec<String>, Vec<usize>) {
    let mut seen = HashSet::with_capacity(ids.len());
    let firsts = ids.iter().zip(0..).filter(|(id, _)| seen.insert(*id));
    firsts.map(|(id, place)| (id.clone(), place)).unzip()
}

/// Says which ids [`find_genes`] paired though they differ. `owner` has the `wanted` ones.
pub fn respelled_note(
    owner: &str,
    wanted: &[String],
    present: &[String],
    places: &[Option<usize>],
) -> Option<Note> {
    let pairs = wanted.iter().zip(places).filter_map(|(id, place)| Some((id, &present[(*place)?])));
    let respelled: Vec<(&String, &String)> = pairs.filter(|(one, other)| one != other).collect();
    let shown =
        respelled.iter().map(|(one, other)| format!("{} with {}", quoted(one), quoted(other)));
    (!respelled.is_empty()).then(|| {
        Note::info(format!(
            "matched {} that {owner} and the matrix spell differently, in a version suffix, in \
             letter case or as R rewrites names: {}",
            counted(respelled.len(), "gene id"),
            list_some(shown)
        ))
        .with_kind("respelled-gene-ids")
    })
}

impl Respelling {
    /// Each key with the place of its id, or with `None` if several ids have it.
    fn sole_owners(&self, ids: &[String]) -> HashMap<String, Option<usize>> {
        let mut owners = HashMap::with_capacity(ids.len());
        for (place, (id, occurrence)) in ids.iter().zip(occurrences(ids)).enumerate() {
            let mut key = (self.key)(id);
            // R and pandas turn A, A, A into A, A.1, A.2.
            if occurrence > 1 {
                key += &format!(".{}", occurrence - 1);
            }
            owners.entry(key).and_modify(|owner| *owner = None).or_insert(Some(place));
        }
        owners
    }
}

/// What R's `make.names` makes of an id, as `read.table` and `data.frame` do to column names.
fn as_r_writes(id: &str) -> String {
    const RESERVED: [&str; 15] = [
        "if", "else", "repeat", "while", "function", "for", "in", "next", "break", "TRUE", "FALSE",
        "NULL", "Inf", "NaN", "NA",
    ];
    let starts_well = match id.strip_prefix('.') {
        Some(rest) => !rest.starts_with(|first: char| first.is_ascii_digit()),
        None => id.starts_with(char::is_alphabetic),
    };
    let name = id.replace(|character: char| !character.is_alphanumeric() && character != '_', ".");
    let prefix = if starts_well { "" } else { "X" };
    let suffix = if RESERVED.contains(&id) { "." } else { "" };
    format!("{prefix}{name}{suffix}")
}

/// R writes both `CD4+` and `CD4-` as `CD4.`, which does not make them one gene.
fn either_is_from_r(one: &str, other: &str) -> bool {
    as_r_writes(one) == one || as_r_writes(other) == other
}

/// GENCODE marks a gene's copy on the Y chromosome after the version, and that mark stays.
fn without_version(id: &str) -> String {
    let (id, copy) = id.strip_suffix("_PAR_Y").map_or((id, ""), |id| (id, "_PAR_Y"));
    // Genes that GENCODE maps back to GRCh37 have a second number, as in `.5_2`.
    let is_version = |text: &str| text.splitn(2, '_').all(is_digits);
    match id.rsplit_once('.') {
        Some((stem, version)) if is_version(version) && stem.contains(char::is_alphabetic) => {
            format!("{stem}{copy}")
        }
        _ => format!("{id}{copy}"),
    }
}

/// Two numbers are two versions only in an accession. `NKX2.1` and `NKX2.2` are two genes, and so
/// are `AC004556.1` and `AC004556.3`, which are named after one clone.
fn may_differ_in_version(one: &str, other: &str) -> bool {
    let stem = without_version(one);
    stem == one || without_version(other) == other || is_accession(&stem.to_lowercase())
}

/// Whether an id in lower case is from Ensembl, RefSeq or UCSC.
fn is_accession(id: &str) -> bool {
    let id = id.trim_end_matches("_par_y");
    let is_letter = |character: char| character.is_ascii_lowercase();
    let ensembl = id.strip_prefix("ens").map(|rest| rest.trim_start_matches(is_letter));
    let refseq = id.split_once('_').filter(|(kind, _)| kind.len() == 2).map(|(_, number)| number);
    let ucsc = id.strip_prefix("uc").filter(|rest| rest.len() == 6).and_then(|rest| rest.get(..3));
    [ensembl, refseq, ucsc].into_iter().flatten().any(is_digits)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ids that are found for the `wanted` ones, with `-` for none.
    fn found(wanted: &str, present: &str) -> String {
        let ids = |text: &str| text.split(' ').map(String::from).collect::<Vec<_>>();
        let present = ids(present);
        let places = find_genes(&ids(wanted), &present).into_iter();
        places.map(|place| place.map_or("-", |at| &present[at])).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn respelled_ids_pair_in_both_directions() {
        for (one, other) in [
            ("ENSG01.5 ENSMUSG02.1 ENST03", "ENSG01.6 ensmusg02 ENST03.12"),
            ("ENSG01.5 ENSG01.5_PAR_Y ENSG02.3_2", "ENSG01.6 ENSG01.6_PAR_Y ENSG02.4"),
            ("NM_000546.5 uc001aaa.3 AT1G01010.1", "NM_000546.6 uc001aaa.4 AT1G01010"),
            ("C1orf43 CD4+ CD4-", "C1ORF43 cd4+ cd4-"),
            ("HLA-A 1007_s_at 7157 TP53|7157 if", "hla.a X1007_s_at X7157 TP53.7157 if."),
            ("Dl-1 dl-1", "Dl.1 dl.1"),
            ("A A A NKX2-1 NKX2-1", "A A.1 A.2 NKX2.1 NKX2.1.1"),
        ] {
            assert_eq!(found(one, other), other);
            assert_eq!(found(other, one), one);
        }
    }

    #[test]
    fn ids_that_may_be_other_genes_stay_apart() {
        for (one, other) in [
            ("ENSG01.1", "ENSG01.2 ENSG01.3"),
            ("Abc", "ABC abc"),
            ("HLA.A", "HLA-A HLA/A"),
            ("NKX2.1 AC004556.1 RP11-34P13.7", "NKX2.2 AC004556.3 RP11-34P13.8"),
            ("CD4+ miR-21 301.5 1", "CD4- miR-21* 301 X"),
            ("IST", "XIST"),
        ] {
            for (wanted, present) in [(one, other), (other, one)] {
                assert!(found(wanted, present).split(' ').all(|id| id == "-"), "{wanted}");
            }
        }
        assert_eq!(found("ENSG01.1 ENSG01.2", "ENSG01.2 ENSG01.3"), "- ENSG01.2");
    }
}
