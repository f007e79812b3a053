//! Replicates and aliquots: samples that share a stem of their ids, and resemble each other.

use genebag_core::{Labels, Matrix, counted, some_quoted};
use genebag_linalg::{add_scaled, dot};

use super::check::Check;
use crate::columns::repeat_a_class;
use crate::data::Data;
use crate::finding::Finding;
use crate::shuffle::shuffles;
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

/// A few large groups are classes or subtypes, as `tumor_1` and `tumor_2` are, and large ones that
/// mix the classes are sites or batches.
fn could_be_individuals(stems: &Stems, labels: &Labels) -> bool {
    const SMALL: usize = 6;
    let (groups, classes) = (&stems.groups, labels.class_count());
    let large: Vec<&Vec<usize>> = groups.iter().filter(|group| group.len() > SMALL).collect();
    let is_pure = |group: &&&Vec<usize>| {
        group.iter().all(|&sample| labels.classes()[sample] == labels.classes()[group[0]])
    };
    let shared = groups.iter().filter(|group| group.len() > 1).count();
    match large.len() {
        0 => groups.len() >= 2 * classes,
        // Many individuals may well have cells of each class.
        count => {
            shared >= 3 * classes
                && (shared >= 16 || 2 * large.iter().filter(is_pure).count() > count)
        }
    }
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
    let observed = mean_correlation(unit, groups, &Vec::from_iter(0..labels.len()));
    let orders = shuffles(labels, &groups.concat()).take(SHUFFLES);
    let mut shuffled: Vec<f64> =
        orders.map(|order| mean_correlation(unit, groups, &order)).collect();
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
        counted(shared.len(), "individual"),
        some_quoted(data.sample_ids(shared[0].iter().copied()))
    );
    let advice = match data.roles.group {
        Some(_) => "the groups that are given part them, so give in their place",
        None => "keep them together with",
    };
    let mut finding = Finding::new(seen, advice).cured_by("group-pattern", [&stems.pattern]);
    finding.inflates = repeat_a_class(&stems.groups, data.labels);
    finding.in_samples(data.sample_ids(shared.into_iter().flatten().copied()))
}
