//! How a difference in depth shows in the values as they were given.

use genebag_core::Matrix;
use genebag_prep::Scale;

use super::shift::{common_shift, is_in_the_quiet_half};
use crate::contrast::{Contrast, Contrasts, LEVEL};
use crate::data::Data;
use crate::sketch::standardised;

/// The first sign that is there, in words.
pub(super) fn of_depth(data: &Data<'_>) -> Option<String> {
    let level = match data.scale.is_of_reads() {
        true => reads(data),
        false => level(data).map(|shift| all_genes(data, shift)),
    };
    // Raw counts hide nothing, and rescaled ones may.
    if data.scale == Scale::Counts {
        return level;
    }
    level.or_else(|| detection(data)).or_else(|| one_read(data))
}

/// Counts have their depth as their total, which strong markers can raise too. At one depth, such
/// markers take reads from all other genes. So both must agree.
fn reads(data: &Data<'_>) -> Option<String> {
    let shift = level(data)?;
    let total =
        |sample| data.values.row(sample).iter().filter(|it| !it.is_nan()).sum::<f64>().ln_1p();
    let totals = Contrasts::new(data.labels).of_means(total)?;
    totals.confirms(shift).then(|| all_genes(data, shift))
}

fn level(data: &Data<'_>) -> Option<Contrast> {
    let values = &data.sketch.standardised;
    common_shift(values, data.labels)
        .filter(|&shift| is_in_the_quiet_half(values, data.labels, shift))
}

fn all_genes(data: &Data<'_>, shift: Contrast) -> String {
    let side = if shift.is_higher { "higher" } else { "lower" };
    format!("nearly all genes are {side} in {}", data.class_name(shift.class))
}

/// Rescaled counts keep their depth in the genes without a read, which lie at each sample's floor.
fn detection(data: &Data<'_>) -> Option<String> {
    let raw = &data.sketch.raw;
    let floors: Vec<f64> =
        raw.iter_rows().map(|row| row.iter().copied().fold(f64::INFINITY, f64::min)).collect();
    let is_seen = |sample, gene| f64::from(raw[(sample, gene)] != floors[sample]);
    let seen = standardised(&Matrix::from_fn(raw.rows(), raw.columns(), is_seen));
    let shift = common_shift(&seen, data.labels)?;
    let more = if shift.is_higher { "more" } else { "fewer" };
    Some(format!("{more} genes are detected in {}", data.class_name(shift.class)))
}

/// They also keep it in the value of one read, or of voom's half, which many genes have.
fn one_read(data: &Data<'_>) -> Option<String> {
    let lowest_above = |row: &[f64], floor: f64| {
        row.iter().copied().filter(|&value| value > floor).fold(f64::INFINITY, f64::min)
    };
    let floor = lowest_above(data.sketch.raw.as_slice(), f64::NEG_INFINITY);
    let is_shared = data.sketch.raw.iter_rows().filter(|row| row.contains(&floor)).count() > 1;
    let (mut lowest, mut tied) = (Vec::new(), 0);
    for row in data.values.iter_rows() {
        let own = lowest_above(row, if is_shared { floor } else { f64::NEG_INFINITY });
        tied += usize::from(row.iter().filter(|&&value| value == own).count() > 2);
        lowest.push(own);
    }
    if 2 * tied <= lowest.len() {
        return None;
    }
    let contrast = Contrasts::new(data.labels).of_means(|sample| lowest[sample]);
    let contrast = contrast.filter(|contrast| contrast.p_value < LEVEL)?;
    let more = if contrast.is_higher { "fewer" } else { "more" };
    Some(format!(
        "by their lowest values, the samples of {} have {more} reads",
        data.class_name(contrast.class)
    ))
}
