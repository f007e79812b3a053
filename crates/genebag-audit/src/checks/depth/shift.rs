//! A shift that nearly all genes share.

use genebag_core::{Labels, Matrix};
use genebag_linalg::add_scaled;

use crate::contrast::{Contrast, Contrasts, LEVEL};

/// In a smaller panel, a level that follows the class may be the very signal.
pub(super) const FEWEST_GENES: usize = 40;

/// The class in which the samples' mean differs, if nearly every gene differs the same way. Markers
/// in a third of the genes make only two thirds do so.
pub(super) fn common_shift(standardised: &Matrix, labels: &Labels) -> Option<Contrast> {
    shift_of_more_than(0.7, standardised, labels)
}

/// Likewise, if clearly more than this `share` of the genes do.
pub(super) fn shift_of_more_than(
    share: f64,
    standardised: &Matrix,
    labels: &Labels,
) -> Option<Contrast> {
    let genes = standardised.columns();
    if genes < FEWEST_GENES {
        return None;
    }
    let contrast =
        Contrasts::new(labels).of_means(|sample| standardised.row(sample).iter().sum())?;
    let along = shifts(standardised, labels, contrast).iter().filter(|&&shift| shift > 0.0).count();
    // Chance adds up to two standard errors.
    let least = share + 1.0 / (genes as f64).sqrt();
    (contrast.p_value < LEVEL && along as f64 > least * genes as f64).then_some(contrast)
}

/// Whether the half of the genes that differ least still shows the shift. Markers are in the other.
pub(super) fn is_in_the_quiet_half(
    standardised: &Matrix,
    labels: &Labels,
    shift: Contrast,
) -> bool {
    let shifts = shifts(standardised, labels, shift);
    let mut quiet: Vec<usize> = (0..shifts.len()).collect();
    quiet.sort_by(|&a, &b| shifts[a].total_cmp(&shifts[b]));
    quiet.truncate(shifts.len() / 2);
    let level = |sample| quiet.iter().map(|&gene| standardised[(sample, gene)]).sum();
    Contrasts::new(labels).of_means(level).is_some_and(|own| own.confirms(shift))
}

/// For each gene, how far it goes the way of the contrast, times the class's size.
fn shifts(standardised: &Matrix, labels: &Labels, contrast: Contrast) -> Vec<f64> {
    let mut sums = vec![0.0; standardised.columns()];
    for (row, &class) in standardised.iter_rows().zip(labels.classes()) {
        if class == contrast.class {
            add_scaled(&mut sums, if contrast.is_higher { 1.0 } else { -1.0 }, row);
        }
    }
    sums
}
