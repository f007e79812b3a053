//! The file of one sample.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use genebag_cohort::Error;
use genebag_core::{counted, some_quoted};

use crate::error::Fault;
use crate::file::open;
use crate::file::reader::Opening;
use crate::hints::Hints;
use crate::holdings::Holdings;
use crate::names::word_of;
use crate::parsed::Parsed;

/// Whether its first lines leave it possible. This spares a cohort's matrix from being read twice.
pub(super) fn may_hold_one_sample(path: &Path, opening: Opening<'_>) -> bool {
    const MOST_COLUMNS: usize = 50;
    let is_narrow = || {
        open::read_lines(path, opening, |lines| {
            let (separator, head) = (lines.separator()?, lines.head()?);
            let width = head.last().map_or(0, |line| separator.split(line.text).count());
            Ok(head.len() <= 2 || width <= MOST_COLUMNS)
        })
    };
    // A file that cannot be read gets its message later.
    path.is_file() && !open::has_no_lines(path) && is_narrow().unwrap_or(true)
}

/// The first file, which the others have to agree with.
pub(super) struct Pattern<'a> {
    pub(super) path: &'a Path,
    pub(super) parsed: &'a Parsed,
}

impl Pattern<'_> {
    /// Writes the values of the file that `hints` name in the order of the first file's genes.
    pub(super) fn align(
        &self,
        other: &Parsed,
        hints: &Hints<'_>,
        out: &mut [f64],
    ) -> Result<(), Error> {
        let fault = |problem: String| Fault::new(problem).in_file(hints.path);
        self.check_measure(other).map_err(fault)?;
        let values = other.grid.sample(0, other.orientation);
        if other.gene_ids == self.parsed.gene_ids {
            out.iter_mut().zip(values).for_each(|(slot, value)| *slot = value);
            return Ok(());
        }
        let by_id: HashMap<&String, f64> = other.gene_ids.iter().zip(values).collect();
        self.check_genes(&other.gene_ids).map_err(fault)?;
        out.iter_mut().zip(&self.parsed.gene_ids).for_each(|(slot, id)| *slot = by_id[id]);
        Ok(())
    }

    /// A difference between programs or units would be learned as one between the samples.
    fn check_measure(&self, other: &Parsed) -> Result<(), String> {
        let measure = |parsed: &Parsed| {
            let holdings: &Holdings = parsed.holdings.as_ref().filter(|it| it.are_additive)?;
            Some(format!("`{}` of {}", holdings.assay()?, holdings.what))
        };
        match (measure(other), measure(self.parsed)) {
            (Some(own), Some(first)) if word_of(&own) != word_of(&first) => Err(format!(
                "it holds {own}, but {} holds {first}; quantify all samples with one program, or \
                 give a folder for each program as a cohort",
                self.path.display()
            )),
            _ => Ok(()),
        }
    }

    fn check_genes(&self, own: &[String]) -> Result<(), String> {
        let first = &self.parsed.gene_ids;
        let only_in = |ids: &[String], others: &[String], verb: &str| {
            let others: HashSet<&String> = others.iter().collect();
            let only = Vec::from_iter(ids.iter().filter(|id| !others.contains(id)));
            let count = counted(only.len(), "id");
            (!only.is_empty()).then(|| format!("{verb} {count} ({})", some_quoted(only)))
        };
        let mut differences = Vec::from_iter(only_in(first, own, "lacks"));
        differences.extend(only_in(own, first, "adds"));
        if differences.is_empty() {
            if own.len() == first.len() && own.iter().collect::<HashSet<_>>().len() == own.len() {
                return Ok(());
            }
            differences.push("has repeated ids in another number or order".into());
        }
        Err(format!(
            "its genes are not those of {}: it {}; one of the two may be cut short, or made with \
             another annotation",
            self.path.display(),
            differences.join(" and ")
        ))
    }
}
