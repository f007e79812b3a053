//! What the spread between sites adds to the intervals, where each site is left out in turn.

use genebag_core::Note;
use genebag_metrics::{Confusion, FEWEST_SITES, Interval, jackknife_size, wilson};

use super::measures::MetricRow;
use super::sizes::EffectiveSizes;
use crate::plan::Profile;

/// One result's calls, with each site's left out. It is empty under other schemes.
pub(super) struct Jackknife(Vec<Confusion>);

impl Jackknife {
    pub(super) fn new(sites: &[Confusion]) -> Self {
        let Some(first) = sites.first() else { return Self(Vec::new()) };
        let mut before = Confusion::new(first.class_count());
        let mut after = before.clone();
        let mut without_each = Vec::new();
        for site in sites {
            without_each.push(before.clone());
            before.merge(site);
        }
        for (others, site) in without_each.iter_mut().zip(sites).rev() {
            others.merge(&after);
            after.merge(site);
        }
        Self(without_each)
    }

    /// A rate's interval, if the sites differ by more than their sizes explain.
    pub(super) fn interval(
        &self,
        row: &MetricRow,
        rate: f64,
        sizes: &EffectiveSizes,
    ) -> Option<Interval> {
        let without_each: Option<Vec<f64>> =
            self.0.iter().map(|calls| row.of_calls(calls)?.ok()).collect();
        let of_sites = sizes.allowing_for_overlap(jackknife_size(rate, &without_each?)?);
        wilson(rate, of_sites.min(sizes.of_rate(row)?)).ok()
    }
}

pub(super) fn few_sites_note(profile: &Profile) -> Option<Note> {
    let (column, count) = (profile.validation.sites()?, profile.splits.len());
    (count < FEWEST_SITES).then(|| {
        let text = format!(
            "{column} has only {count} values, and so few sites tell little of how the classifier \
             will do at the next one"
        );
        Note::info(text).with_kind("few-sites")
    })
}
