//! Which samples the splits reach.

use genebag_core::{Labels, Note, counted, some_quoted};
use genebag_cv::{Scheme, Split};

use super::validation::Validation;

/// Where fewer groups than this would go untested by chance, the scheme is the cause.
const BY_CHANCE: f64 = 0.05;

/// For each sample, whether any split uses it, and whether any tests it.
pub(super) struct Coverage<'a> {
    labels: &'a Labels,
    splits: &'a [Split],
    used: Vec<bool>,
    tested: Vec<bool>,
}

impl<'a> Coverage<'a> {
    pub(super) fn new(labels: &'a Labels, splits: &'a [Split]) -> Self {
        let mut tested = vec![false; labels.len()];
        splits.iter().flat_map(Split::test).for_each(|&sample| tested[sample] = true);
        let mut used = tested.clone();
        splits.iter().flat_map(Split::train).for_each(|&sample| used[sample] = true);
        Self { labels, splits, used, tested }
    }

    pub(super) fn unused_count(&self) -> usize {
        self.used.iter().filter(|&&is_used| !is_used).count()
    }

    /// A column of roles has its own warning, and its training samples are meant to go untested.
    pub(super) fn warnings(&self, validation: &Validation, ids: &[String]) -> Vec<Note> {
        let cure = match validation {
            Validation::File(_) => "--cv kfold:5x10 tests every sample",
            Validation::Drawn(Scheme::Holdout { .. }) => {
                "a group that is larger than a test set never enters one, whereas --cv kfold:5x10 \
                 tests every sample"
            }
            _ => return Vec::new(),
        };
        let mut warnings = Vec::new();
        let unused: Vec<&String> =
            (0..ids.len()).filter(|&at| !self.used[at]).map(|at| &ids[at]).collect();
        if !unused.is_empty() {
            let text = format!(
                "the splits omit {} of {}, which are neither trained on nor tested: {}; add them \
                 to the file, or leave them out with --where",
                unused.len(),
                counted(ids.len(), "sample"),
                some_quoted(unused)
            );
            warnings.push(Note::warning(text).with_kind("samples-in-no-split"));
        }
        let untested: Vec<usize> =
            (0..ids.len()).filter(|&at| self.used[at] && !self.tested[at]).collect();
        let is_one_given_split = matches!((validation, self.splits), (Validation::File(_), [_]));
        if !untested.is_empty() && !is_one_given_split && self.is_beyond_chance() {
            let text = format!(
                "{} of {} are trained on and never tested, so the estimate says nothing of them: \
                 {}; {cure}",
                untested.len(),
                counted(ids.len(), "sample"),
                some_quoted(untested.iter().map(|&at| &ids[at]))
            );
            warnings.push(Note::warning(text).with_kind("never-tested"));
        }
        warnings
    }

    /// A few random splits miss some samples, as is meant. Many splits should not, and no number of
    /// them reaches a group that outnumbers every test set.
    fn is_beyond_chance(&self) -> bool {
        let largest_test = self.splits.iter().map(|split| split.test().len()).max().unwrap_or(0);
        let is_too_large = |group: &Vec<usize>| self.used[group[0]] && group.len() > largest_test;
        self.labels.group_members().iter().any(is_too_large) || self.expected_untested() < BY_CHANCE
    }

    /// The number of groups that would go untested if each class's tests were dealt out at random.
    fn expected_untested(&self) -> f64 {
        let mut tests = vec![0.0; self.labels.class_count()];
        for &sample in self.splits.iter().flat_map(Split::test) {
            tests[self.labels.classes()[sample]] += 1.0;
        }
        let (splits, sizes) = (self.splits.len() as f64, self.labels.class_sizes());
        let mut expected = 0.0;
        for (class, groups) in self.labels.class_groups().iter().enumerate() {
            let share = tests[class] / (splits * sizes[class] as f64);
            expected += groups.len() as f64 * (1.0 - share).powf(splits);
        }
        expected
    }

    /// A sample of a group that some split takes only a part of.
    pub(super) fn in_parted_group(&self) -> Option<usize> {
        let groups = self.labels.groups();
        for side in self.splits.iter().flat_map(|split| [split.train(), split.test()]) {
            let mut has_sample = vec![false; self.labels.len()];
            let mut has_group = vec![false; self.labels.group_count()];
            for &sample in side {
                (has_sample[sample], has_group[groups[sample]]) = (true, true);
            }
            let lacking = (0..groups.len()).find(|&at| has_group[groups[at]] && !has_sample[at]);
            if lacking.is_some() {
                return lacking;
            }
        }
        None
    }
}
