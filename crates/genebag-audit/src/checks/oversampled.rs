//! Samples that were made by blending two others, as SMOTE makes them.

use genebag_core::{Matrix, Samples, counted, some_quoted};
use genebag_linalg::{add_scaled, dot, row_products};

use super::check::Check;
use crate::data::Data;
use crate::finding::Finding;
use crate::sketch::{centred_samples, spread, standardised};

pub(super) const CHECK: Check = Check::new("oversampled", look).unless(&["mixed-scales"]);

/// Seen from a blend, its two parents lie in opposite directions, at a cosine of −1.
const OPPOSITE: f64 = -0.95;
const FEWEST_GENES: usize = 16;
/// In a larger cohort, only so many samples are examined.
const MOST_EXAMINED: usize = 256;

fn look(data: &Data<'_>) -> Option<Finding> {
    let everyone: Vec<usize> = (0..data.labels.len()).collect();
    let examined = spread(&everyone, MOST_EXAMINED);
    // Blends lie on a line on the scale on which they were made.
    let mut blends = blends_among(data.sketch.standardised.clone(), &examined)?;
    if data.scale.needs_log() {
        blends.extend(blends_among(standardised(&data.sketch.raw), &examined)?);
        blends.sort_unstable();
        blends.dedup();
    }
    if blends.len() < 2 {
        return None;
    }
    let ids = data.sample_ids(blends);
    let seen = format!(
        "at least {} lie between two others, so they look like mixtures made by oversampling, \
         which carry a test sample into training: {}",
        counted(ids.len(), "sample"),
        some_quoted(&ids)
    );
    let advice = "give only the samples that were measured, and treat a rare class with \
                  --threshold tuned";
    Some(Finding::new(seen, advice).inflating().in_samples(ids))
}

/// Those of the `examined` that have some sample opposite their nearest neighbour.
fn blends_among(values: Matrix, examined: &[usize]) -> Option<Vec<usize>> {
    if values.columns() < FEWEST_GENES {
        return None;
    }
    let values = centred_samples(values);
    let squares: Vec<f64> = values.iter_rows().map(|row| dot(row, row)).collect();
    let mut towards = values.pick_samples(examined).ok()?.to_matrix();
    let mut distances = row_products(&towards, &values).ok()?;
    for (at, &sample) in examined.iter().enumerate() {
        let nearest = to_distances(distances.row_mut(at), squares[sample], &squares);
        let direction = towards.row_mut(at);
        add_scaled(direction, -1.0, values.row(nearest));
        let length = dot(direction, direction).sqrt();
        direction.iter_mut().for_each(|value| *value /= -length.max(f64::MIN_POSITIVE));
    }
    let along = row_products(&towards, &values).ok()?;
    let mut blends = Vec::new();
    for (at, &sample) in examined.iter().enumerate() {
        let cosine =
            |other: usize| (along[(at, other)] - along[(at, sample)]) / distances[(at, other)];
        if (0..values.rows()).any(|other| cosine(other) < OPPOSITE) {
            blends.push(sample);
        }
    }
    Some(blends)
}

/// Turns a sample's products with all samples into distances, and gives the nearest. The sample
/// itself and its copies are put infinitely far.
fn to_distances(products: &mut [f64], own_square: f64, squares: &[f64]) -> usize {
    for (product, square) in products.iter_mut().zip(squares) {
        let squared = own_square + square - 2.0 * *product;
        *product = if squared > 1e-9 * own_square { squared.sqrt() } else { f64::INFINITY };
    }
    (0..products.len()).min_by(|&a, &b| products[a].total_cmp(&products[b])).unwrap_or(0)
}
