//! What the prep leaves of a difference in depth.

use std::ops::Range;

use genebag_core::Matrix;
use genebag_linalg::{add_scaled, dot};

use super::shift::{FEWEST_GENES, shift_of_more_than};
use crate::contrast::{Contrasts, LEVEL};
use crate::data::{Data, PreparedValues};
use crate::sketch::{SKETCH_GENES, gathered, moments, spread, standardised, without_class_means};

/// It is looked for in so many genes.
const MOST_GENES: usize = 4096;

struct Gene {
    /// Among the prepared values.
    column: usize,
    mean: f64,
    deviation: f64,
}

pub(super) fn keeps_a_shift(data: &Data<'_>, prepared: &PreparedValues<'_>) -> bool {
    let genes = by_abundance(data, &prepared.genes);
    let columns: Vec<usize> = genes.iter().map(|gene| gene.column).collect();
    let band = |band: Range<usize>| {
        let values = gathered(&prepared.values, &spread(&columns[band], SKETCH_GENES));
        standardised(&data.as_learned_from(values))
    };
    // Centred genes have lost their abundance, and only chance puts them in an order.
    let (_, between) = moments(&Vec::from_iter(genes.iter().map(|gene| gene.mean)));
    let (within, _) = moments(&Vec::from_iter(genes.iter().map(|gene| gene.deviation)));
    let are_centred = between < within / 2.0;
    if are_centred && lies_along_the_level(data, &band(0..columns.len())) {
        return true;
    }
    bands(columns.len()).into_iter().any(|own| {
        // Among the very lowest genes, those with the most zeros are enough to give the depth away.
        let share = if own == (0..FEWEST_GENES) && !are_centred { 0.5 } else { 0.7 };
        shift_of_more_than(share, &band(own), data.labels).is_some()
    })
}

/// An even spread of those that vary, from the lowest.
fn by_abundance(data: &Data<'_>, genes: &[usize]) -> Vec<Gene> {
    let mut varying = Vec::new();
    for columns in spread(&Vec::from_iter(0..genes.len()), MOST_GENES).chunks(SKETCH_GENES) {
        let own: Vec<usize> = columns.iter().map(|&column| genes[column]).collect();
        for (values, &column) in gathered(data.values, &own).transposed().iter_rows().zip(columns) {
            let (mean, deviation) = moments(values);
            varying.extend((deviation > 0.0).then_some(Gene { column, mean, deviation }));
        }
    }
    varying.sort_by(|a, b| a.mean.total_cmp(&b.mean));
    varying
}

/// Whether the classes differ in the direction in which the level moves a sample within its class.
fn lies_along_the_level(data: &Data<'_>, prepared: &Matrix) -> bool {
    let residuals =
        without_class_means(data.as_learned_from(data.sketch.standardised.clone()), data.labels);
    let mut direction = vec![0.0; prepared.columns()];
    for (residual, row) in residuals.iter_rows().zip(prepared.iter_rows()) {
        add_scaled(&mut direction, residual.iter().sum(), row);
    }
    let contrast =
        Contrasts::new(data.labels).of_means(|sample| dot(prepared.row(sample), &direction));
    contrast.is_some_and(|contrast| contrast.p_value < LEVEL)
}

/// All genes, then bands that double from the lowest, since a trace of depth stays longest there.
fn bands(genes: usize) -> Vec<Range<usize>> {
    let (mut bands, mut start) = (Vec::new(), 0);
    bands.push(0..genes);
    while start + FEWEST_GENES <= genes {
        let end = genes.min(start + start.clamp(FEWEST_GENES, SKETCH_GENES));
        bands.push(start..end);
        start = end;
    }
    bands
}
