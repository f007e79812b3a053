//! Jobs that have some of their work in common.

use super::job::Job;
use crate::{Genes, Method};

/// One or more jobs, each with its place among those that the fold was given.
pub(super) struct JobGroup<'a>(Vec<(usize, Job<'a>)>);

impl<'a> JobGroup<'a> {
    /// All jobs, from those that are handed the fewest genes to those that are handed the most.
    pub(super) fn by_rising_genes(jobs: &[Job<'a>]) -> Self {
        let mut numbered: Vec<(usize, Job<'a>)> = jobs.iter().copied().enumerate().collect();
        numbered.sort_by_key(|(_, job)| job.given_genes());
        Self(numbered)
    }

    /// Puts together the jobs that are `alike`. The groups come in the order of their first jobs.
    pub(super) fn split(&self, alike: impl Fn(&Job<'a>, &Job<'a>) -> bool) -> Vec<Self> {
        let mut groups: Vec<Self> = Vec::new();
        for &(number, job) in &self.0 {
            match groups.iter_mut().find(|group| alike(group.first(), &job)) {
                Some(group) => group.0.push((number, job)),
                None => groups.push(Self(vec![(number, job)])),
            }
        }
        groups
    }

    /// The first job's method, for what the group has in common.
    pub(super) fn method(&self) -> &'a Method {
        self.first().method
    }

    /// The genes that the first job is handed.
    pub(super) fn given_genes(&self) -> Genes {
        self.first().given_genes()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, Job<'a>)> {
        self.0.iter().copied()
    }

    fn first(&self) -> &Job<'a> {
        &self.0[0].1
    }
}
