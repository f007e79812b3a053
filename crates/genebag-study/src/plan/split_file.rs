//! Splits from a table in the form of splits.tsv.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use genebag_core::list_some;
use genebag_cv::Split;
use genebag_io::read_columns;

use crate::Error;

/// `None` for a word that is neither role.
pub(super) fn is_test(role: &str) -> Option<bool> {
    match role.to_lowercase().as_str() {
        "train" | "training" => Some(false),
        "test" | "testing" => Some(true),
        _ => None,
    }
}

/// A name that sorts whole numbers by value.
type Name = (usize, String);

/// `ids` are sorted.
pub(super) fn read(path: &Path, profile: &str, ids: &[String]) -> Result<Vec<Split>, Error> {
    let rows = read_columns(path, &["split", "sample", "role"], &["repeat", "profile"])?;
    let profiles: BTreeSet<&str> =
        rows.iter().filter_map(|(_, cells)| cells[4].as_deref()).collect();
    let mut sides: BTreeMap<(Name, Name), [Vec<usize>; 2]> = BTreeMap::new();
    for (line, cells) in
        rows.iter().filter(|(_, cells)| profiles.len() < 2 || cells[4].as_deref() == Some(profile))
    {
        let failed = |problem: String| Error::file(path, format!("line {line}: {problem}"));
        let [Some(split), Some(sample), Some(role), repeat, _] = &cells[..] else {
            return Err(failed("a split, a sample and a role are all needed".into()));
        };
        let index = ids.binary_search(sample).map_err(|_| {
            failed(format!("sample {sample} is not among those in use: {}", list_some(ids)))
        })?;
        let is_test = is_test(role).ok_or_else(|| {
            failed(format!("the role is `{role}`, and must be `train` or `test`"))
        })?;
        let name = |text: &String| (text.len(), text.clone());
        let side = &mut sides
            .entry((name(repeat.as_ref().unwrap_or(split)), name(split)))
            .or_default()[usize::from(is_test)];
        if is_test && side.contains(&index) {
            return Err(failed(format!("sample {sample} is tested twice in split {split}")));
        }
        side.push(index);
    }
    if sides.is_empty() {
        return Err(Error::file(path, format!("there is no split for the profile {profile}")));
    }
    let repeats: BTreeSet<Name> = sides.keys().map(|(repeat, _)| repeat.clone()).collect();
    let numbers: BTreeMap<Name, usize> = repeats.into_iter().zip(0..).collect();
    let split = |((repeat, _), [mut train, mut test]): ((Name, Name), [Vec<usize>; 2])| {
        train.sort_unstable();
        test.sort_unstable();
        Split::new(numbers[&repeat], train, test)
    };
    let splits: Vec<Split> = sides.into_iter().map(split).collect();
    let names_repeats = rows.iter().any(|(_, cells)| cells[3].is_some());
    Ok(if names_repeats { splits } else { as_folds(&splits).unwrap_or(splits) })
}

/// Numbers the repeats, if the splits come in runs that each test every tested sample once.
fn as_folds(splits: &[Split]) -> Option<Vec<Split>> {
    let everyone: BTreeSet<&usize> = splits.iter().flat_map(Split::test).collect();
    let (mut folds, mut tested, mut repeat) = (Vec::new(), BTreeSet::new(), 0);
    for split in splits {
        if !split.test().iter().all(|sample| tested.insert(sample)) {
            return None;
        }
        folds.push(Split::new(repeat, split.train().to_vec(), split.test().to_vec()));
        if tested.len() == everyone.len() {
            tested.clear();
            repeat += 1;
        }
    }
    tested.is_empty().then_some(folds)
}
