//! Noise into which the labels, or the test samples, have leaked.

use genebag_core::{Draws, Matrix};

use super::draft::Draft;

/// 20 samples of each of two classes by 300 genes, with no signal.
pub(super) fn noise(draws: &mut Draws) -> Draft {
    Draft::noise(&[20, 20], 300, draws)
}

/// Counts with a median of 16 reads, and half as many in the tumours.
pub(super) fn half_depth(draws: &mut Draws) -> Draft {
    noise(draws).map(|value, at| value - 3.0 - at.class as f64).sequenced(draws)
}

/// Each `size` samples in a row become one individual's, with so much deviation of their own.
pub(super) fn replicated(size: usize, deviation: f64, draws: &mut Draws) -> Draft {
    let draft = noise(draws);
    let individuals = draft.values.clone();
    draft.map(|_, at| individuals[(at.sample / size * size, at.gene)] + deviation * draws.normal())
}

pub(super) fn named(mut draft: Draft, id: fn(usize) -> String) -> Draft {
    draft.ids = (0..draft.ids.len()).map(id).collect();
    draft
}

/// Three quarters of the tumours become blends of two of the others, as by SMOTE.
pub(super) fn oversampled(draft: Draft, draws: &mut Draws) -> Draft {
    let real = draft.values.clone();
    let blend = |_| {
        let first = draws.below(5);
        (20 + first, 20 + (first + 1 + draws.below(4)) % 5, draws.uniform())
    };
    let blends: Vec<(usize, usize, f64)> = (0..real.rows()).map(blend).collect();
    draft.map(|value, at| match blends[at.sample] {
        _ if at.sample < 25 => value,
        (one, other, share) => {
            share * real[(one, at.gene)] + (1.0 - share) * real[(other, at.gene)]
        }
    })
}

/// This share of the values goes missing, and takes the mean of its gene in its class.
pub(super) fn imputed(share: f64, draws: &mut Draws) -> Draft {
    let draft = noise(draws).map(|value, _| if draws.uniform() < share { f64::NAN } else { value });
    let means = cell_means(&draft, &draft.classes);
    draft.map(|value, at| if value.is_nan() { means[(at.class, at.gene)] } else { value })
}

/// Two batches with 80% and 20% of tumours, of whose effect a `share` is regressed out beside the class.
pub(super) fn corrected(share: f64, draws: &mut Draws) -> Draft {
    let batches: Vec<usize> =
        (0..40).map(|sample| usize::from((16..36).contains(&sample))).collect();
    let draft = noise(draws).in_batches(&batches, draws);
    let cells: Vec<usize> =
        draft.classes.iter().zip(&batches).map(|(class, batch)| 2 * class + batch).collect();
    let means = cell_means(&draft, &cells);
    // Both classes have 16 samples in one batch and 4 in the other, so least squares weighs them alike.
    let effect =
        |gene| (means[(1, gene)] - means[(0, gene)]).midpoint(means[(3, gene)] - means[(2, gene)]);
    draft.map(|value, at| value - share * batches[at.sample] as f64 * effect(at.gene))
}

/// Each gene's mean in each of up to four cells of samples.
fn cell_means(draft: &Draft, cells: &[usize]) -> Matrix {
    Matrix::from_fn(4, draft.genes.len(), |cell, gene| {
        let own = draft.values.iter_rows().zip(cells).filter(|(_, own)| **own == cell);
        let present: Vec<f64> =
            own.map(|(row, _)| row[gene]).filter(|value| !value.is_nan()).collect();
        present.iter().sum::<f64>() / present.len() as f64
    })
}
