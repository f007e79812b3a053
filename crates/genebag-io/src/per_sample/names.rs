//! What the samples of these files are called.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use genebag_cohort::Error;
use genebag_core::quoted;

use crate::file_name::{JOINERS, folder_name, profile_name, sample_name, without_folders};
use crate::hints::Hints;
use crate::object::frame::are_ids;

/// Words at the end of a file's name that say what it holds.
const ENDINGS: [&str; 8] =
    ["counts", "count", "htseq", "featurecounts", "readcounts", "gene", "genes", "raw"];
const MOST_FOLDERS_UP: usize = 4;

/// Each file's name, or else its folder's, unless the sheet knows more of them in another form.
/// `headings` are what the files call their columns of values.
pub(super) fn choose(
    files: &[PathBuf],
    headings: Vec<String>,
    hints: &Hints<'_>,
) -> Result<Vec<String>, Error> {
    let each = |name: &dyn Fn(&Path) -> String| Vec::from_iter(files.iter().map(|file| name(file)));
    let mut forms = vec![each(&usual_name), each(&sample_name)];
    for level in 1..=MOST_FOLDERS_UP {
        forms.push(each(&|file| {
            file.ancestors().nth(level).and_then(folder_name).unwrap_or_default()
        }));
    }
    let without_sheet = forms.len();
    // The GDC's sheet has the whole name, and featureCounts' heading is that of the alignments.
    forms.extend([each(&profile_name), each(&without_folders), headings]);
    let shortened: Vec<Vec<String>> = forms.iter().map(|it| without_shared_ending(it)).collect();
    // GEO puts the accession before the submitter's name.
    let first_words = each(&|file| profile_name(file).split(['_', '.']).take(1).collect());
    forms.extend(shortened.into_iter().chain([first_words]));

    let in_sheet = |names: &Vec<String>| names.iter().filter(|it| hints.is_in_sheet(it)).count();
    // Two files of one sample would otherwise pass for two samples, by their extensions.
    let suits = |(place, names): &(usize, Vec<String>)| {
        are_ids(names) && (*place < without_sheet || in_sheet(names) > 0)
    };
    let best = forms.into_iter().enumerate().rev().filter(suits).max_by_key(|it| in_sheet(&it.1));
    best.map(|(_, names)| names).ok_or_else(|| same_name(files))
}

fn usual_name(file: &Path) -> String {
    let whole = sample_name(file);
    let is_ending = |word: &str| ENDINGS.iter().any(|ending| ending.eq_ignore_ascii_case(word));
    let mut name = whole.as_str();
    while let Some((start, _)) = name.rsplit_once(JOINERS).filter(|&(_, last)| is_ending(last)) {
        name = start;
    }
    if is_ending(name) { String::new() } else { name.into() }
}

/// `P1_quant` and `P2_quant` become `P1` and `P2`.
fn without_shared_ending(names: &[String]) -> Vec<String> {
    let first = names.first().map_or("", String::as_str);
    let mut endings = first.match_indices(JOINERS).map(|(place, _)| &first[place..]);
    let shared = endings.find(|ending| names.iter().all(|name| name.ends_with(ending)));
    let length = shared.map_or(0, str::len);
    names.iter().map(|name| name[..name.len() - length].into()).collect()
}

fn same_name(files: &[PathBuf]) -> Error {
    let mut seen = HashMap::new();
    let pair = files.iter().find_map(|file| Some((seen.insert(sample_name(file), file)?, file)));
    let (first, second) = pair.unwrap_or((&files[0], &files[0]));
    Error::Setting(match first == second {
        true => format!("{} is given twice; leave one out", first.display()),
        false => format!(
            "{} and {} would both be the sample {}; rename one, or leave it out",
            first.display(),
            second.display(),
            quoted(&sample_name(first))
        ),
    })
}
