//! Replicates and aliquots: samples that share a stem of their ids, and resemble each other.

use std::collections::HashSet;

use genebag_core::{Labels, Matrix, Seed, some_quoted};
use genebag_linalg::{add_scaled, dot};

use super::check::Check;
use crate::data::Data;
use crate::finding::Finding;
use crate::sketch::{moments, unit_samples};
use crate::stems::{Stems, groupings};

pub(super) const CHECK: Check = Check::new("replicates", look).unless(&["ungrouped-samples"]);

const SHUFFLES: usize = 60;
/// How far the samples of one stem must exceed shuffled ones: in deviations, and in correlation.
const LEAST_Z: f64 = 4.0;
const LEAST_EXCESS: f64 = 0.05;

/// Tries the finest stems first. Coarser ones replace them if they fit better, or join groups that
/// still resemble each other.
fn look(data: &Data<'_>) -> Option<Finding> {
    let mut candidates = groupings(data.cohort.dataset.sample_ids());
    candidates.retain(|stems| could_be_individuals(stems, data.labels));
    if candidates.is_empty() {
        return None;
    }
    let unit = unit_samples(data.sketch.residuals(data.labels));
    let (given, everyone) = (data.labels.group_members(), Vec::from_iter(0..data.labels.len()));
    let adds_to = |together: &[Vec<usize>], stems: &Stems| {
        let parted = one_of_each(together, stems, everyone.len());
        parted.is_some_and(|parted| resemble(&unit, &parted, data.labels))
    };
    let likeness = |stems: &Stems| mean_correlation(&unit, &stems.groups, &everyone);
    let mut found: Option<&Stems> = None;
    for stems in candidates.iter().filter(|stems| adds_to(&given, stems)) {
        if found
            .is_none_or(|finer| likeness(stems) > likeness(finer) || adds_to(&finer.groups, stems))
        {
            found = Some(stems);
        }
    }
    Some(describe(data, found?))
}

/// A few large groups are classes, subtypes or batches, as `tumor_1` and `tumor_2` are.
fn could_be_individuals(stems: &Stems, labels: &Labels) -> bool {
    let groups = stems.groups.len();
    groups >= 2 * labels.class_count() && 2 * groups * groups >= labels.len()
}

/// The stems' groups, with one sample for all that are `together` already.
///
/// `None` if the stems would part some of those.
fn one_of_each(together: &[Vec<usize>], stems: &Stems, count: usize) -> Option<Vec<Vec<usize>>> {
    let mut stem_of = vec![0; count];
    for (stem, group) in stems.groups.iter().enumerate() {
        group.iter().for_each(|&sample| stem_of[sample] = stem);
    }
    let mut parted = vec![Vec::new(); stems.groups.len()];
    for group in together {
        let stem = stem_of[*group.first()?];
        if group.iter().any(|&sample| stem_of[sample] != stem) {
            return None;
        }
        parted[stem].push(group[0]);
    }
    Some(parted)
}

/// Whether the groups are more alike than after shuffling the samples within their classes.
fn resemble(unit: &Matrix, groups: &[Vec<usize>], labels: &Labels) -> bool {
    if groups.iter().all(|group| group.len() < 2) {
        return false;
    }
    let mut by_class = vec![Vec::new(); labels.class_count()];
    for &sample in groups.iter().flatten() {
        by_class[labels.classes()[sample]].push(sample);
    }
    let mut stand_in: Vec<usize> = (0..labels.len()).collect();
    let observed = mean_correlation(unit, groups, &stand_in);
    let mut draws = Seed::new(0).child("replicates", 0).draws();
    let mut shuffled = Vec::new();
    for _ in 0..SHUFFLES {
        for samples in &by_class {
            let mut order = samples.clone();
            draws.shuffle(&mut order);
            samples.iter().zip(order).for_each(|(&sample, other)| stand_in[sample] = other);
        }
        shuffled.push(mean_correlation(unit, groups, &stand_in));
    }
    // A shuffle that pairs two true replicates by luck must not hide them.
    shuffled.sort_by(f64::total_cmp);
    let (mean, deviation) = moments(&shuffled[..SHUFFLES - 1]);
    observed - mean > LEAST_EXCESS.max(LEAST_Z * deviation)
}

/// Over the pairs within each group. The squared length of a sum holds all of their products.
fn mean_correlation(unit: &Matrix, groups: &[Vec<usize>], stand_in: &[usize]) -> f64 {
    let (mut products, mut pairs) = (0.0, 0);
    let mut sum = vec![0.0; unit.columns()];
    for group in groups.iter().filter(|group| group.len() > 1) {
        sum.fill(0.0);
        group.iter().for_each(|&sample| add_scaled(&mut sum, 1.0, unit.row(stand_in[sample])));
        products += dot(&sum, &sum) - group.len() as f64;
        pairs += group.len() * (group.len() - 1);
    }
    products / pairs as f64
}

fn describe(data: &Data<'_>, stems: &Stems) -> Finding {
    let shared: Vec<&Vec<usize>> = stems.groups.iter().filter(|group| group.len() > 1).collect();
    let seen = format!(
        "{} samples look like replicates of {}: they share a stem of their ids and resemble each \
         other, as do {}",
        shared.iter().map(|group| group.len()).sum::<usize>(),
        shared.len(),
        some_quoted(data.sample_ids(shared[0].iter().copied()))
    );
    let advice = match data.roles.group {
        Some(_) => "the groups that are given part them, so give in their place",
        None => "keep them together with",
    };
    let mut finding = Finding::new(seen, advice).cured_by("group-pattern", [stems.pattern]);
    // A patient's tumour in training does not give away the class of the normal tissue.
    finding.inflates = shared.iter().any(|group| {
        let mut classes = HashSet::new();
        !group.iter().all(|&sample| classes.insert(data.labels.classes()[sample]))
    });
    finding.in_samples(data.sample_ids(shared.into_iter().flatten().copied()))
}
