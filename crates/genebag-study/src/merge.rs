//! Joining the shards of a study.

use std::path::{Path, PathBuf};

use genebag_core::{FreeMemory, Need, Note, Stop, list_some};

use crate::plan::read_profiles;
use crate::run::check_summary;
use crate::settings::Format;
use crate::store::{Header, Journal, Journals, SHARD_FILE, STUDY};
use crate::tables::claim_for_results;
use crate::{Error, Evaluation, Output, Plan, Results, Shard, Study};

/// Why the data can be read differently than a shard has recorded.
const CHANGED_OR_MISREAD: &str = "either the study or its data have changed, or an earlier genebag \
    misread a file, and the results of its shards are wrong; run those shards again";

const PULLED_PROBABILITIES: &str = "an earlier genebag, which under a tuned threshold pulled some \
    probabilities towards their calls";

/// All shards of one study, checked and ready to merge.
#[derive(Debug)]
pub struct Shards {
    plan: Plan,
    dirs: Vec<PathBuf>,
    journals: Journals,
}

impl Shards {
    /// Opens the shards' folders, in any order, and the data that the first one's study.ron names.
    ///
    /// # Errors
    /// If a shard is missing, doubled, unfinished or damaged, or is from another study or other data.
    pub fn open(dirs: &[PathBuf]) -> Result<Self, Error> {
        let mut shards = dirs.iter().map(|dir| Opened::new(dir)).collect::<Result<Vec<_>, _>>()?;
        shards.sort_by_key(Opened::number);
        let Some(first) = shards.first() else {
            return Err(Error::Setting("there are no shards to merge".into()));
        };
        check_same_run(&shards, first)?;
        check_each_once(&shards, first.count())?;

        let study_path = dirs[0].join(STUDY);
        let study = Study::read(&study_path)?;
        let mut profiles =
            read_profiles(&study).map_err(|error| now_refused(error, &study_path))?;
        first.header.restore_notes(&mut profiles);
        if study.tunes_threshold() {
            let warning = check_probabilities(&shards)?;
            profiles.iter_mut().for_each(|profile| profile.notes.extend(warning.clone()));
        }
        let plan = Plan::resolve(&study, profiles)?;
        let header = Header::new(&plan, Shard::WHOLE)?;
        if let Some(other) = header.differs_from(&first.header) {
            let cause = format!("the shards were run on {other} than this file now names");
            return Err(Error::file(&study_path, with_reasons(cause, &header, &first.header)));
        }
        let journals = Journals::new(shards.into_iter().map(|shard| shard.journal).collect());
        Ok(Self { plan, dirs: dirs.to_vec(), journals })
    }

    /// The study that the shards belong to.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Stages the same tables as a single run would.
    ///
    /// # Errors
    /// If a shard lacks some of its work, or the output cannot be written or is a shard's own folder.
    pub fn merge(&self, output: &mut Output) -> Result<Results, Error> {
        if self.dirs.iter().any(|dir| dir.canonicalize().ok() == output.dir().canonicalize().ok()) {
            return Err(Error::file(output.dir(), "this folder holds a shard; merge into another"));
        }
        check_summary(&self.plan, Need::default(), &FreeMemory::now())?;
        claim_for_results(&self.plan, output)?;
        let evaluation =
            Evaluation::new(&self.plan, self.journals.clone(), Some(output), &Stop::new())?;
        Ok(evaluation.into_results())
    }
}

/// One shard, whose every byte was checked.
struct Opened<'a> {
    dir: &'a Path,
    header: Header,
    journal: Journal,
}

impl<'a> Opened<'a> {
    fn new(dir: &'a Path) -> Result<Self, Error> {
        let path = dir.join(SHARD_FILE);
        if !path.is_file() {
            return Err(Error::file(
                dir,
                "there is no finished shard here; write one with `genebag run STUDY --shard I/N --out DIR`",
            ));
        }
        let journal = Journal::open_whole(&path)?;
        Ok(Self { dir, header: journal.header()?, journal })
    }

    fn number(&self) -> usize {
        self.header.shard.0
    }

    fn count(&self) -> usize {
        self.header.shard.1
    }
}

fn check_same_run(shards: &[Opened<'_>], first: &Opened<'_>) -> Result<(), Error> {
    for shard in shards {
        let other_count =
            (shard.count() != first.count()).then_some("a run with another number of shards");
        if let Some(other) = shard.header.differs_from(&first.header).or(other_count) {
            let cause = format!("this shard is from {other} than {}", first.dir.display());
            return Err(Error::file(shard.dir, with_reasons(cause, &shard.header, &first.header)));
        }
    }
    Ok(())
}

/// Under a tuned threshold, shards of format 1 merge only with each other, and with a warning.
fn check_probabilities(shards: &[Opened<'_>]) -> Result<Option<Note>, Error> {
    let earlier = shards.iter().filter(|shard| shard.journal.format() == Format::One);
    let earlier: Vec<String> = earlier.map(|shard| shard.dir.display().to_string()).collect();
    if earlier.is_empty() {
        return Ok(None);
    }
    if earlier.len() < shards.len() {
        return Err(Error::Setting(format!(
            "some shards are from {PULLED_PROBABILITIES}, and cannot be merged with the others; \
             run these again: {}",
            list_some(earlier)
        )));
    }
    let text = format!(
        "the shards are from {PULLED_PROBABILITIES}; run them again to correct the probabilities, \
         `brier` and `calibration_error`"
    );
    Ok(Some(Note::warning(text).with_kind("pulled-probabilities")))
}

fn with_reasons(difference: String, one: &Header, other: &Header) -> String {
    match one.has_other_data(other) {
        true => format!("{difference}; {CHANGED_OR_MISREAD}"),
        false => difference,
    }
}

/// The shards were run, so their genebag had accepted the content of the files.
fn now_refused(error: Error, study_path: &Path) -> Error {
    use genebag_io::Error::{Content, Setting};
    match error {
        Error::Data(Content { .. } | Setting(_)) | Error::Setting(_) => Error::file(
            study_path,
            format!("the shards' data are now refused ({error}); {CHANGED_OR_MISREAD}"),
        ),
        other => other,
    }
}

/// `shards` are sorted by their numbers.
fn check_each_once(shards: &[Opened<'_>], count: usize) -> Result<(), Error> {
    if let Some([one, other]) = shards.windows(2).find(|pair| pair[0].number() == pair[1].number())
    {
        let (number, earlier) = (one.number(), one.dir.display());
        let cause = format!("shard {number}/{count} is given twice, here and as {earlier}");
        return Err(Error::file(other.dir, cause));
    }
    if shards.len() != count {
        let is_missing =
            |number: &usize| shards.binary_search_by_key(number, Opened::number).is_err();
        let missing = (1..=count).filter(is_missing).take(100_000);
        return Err(Error::Setting(format!(
            "shards are missing: {}; run them, and give every shard's folder",
            list_some(missing.map(|number| format!("{number}/{count}")))
        )));
    }
    Ok(())
}
