use genebag_core::{Draws, Seed};

use crate::units::{ATTEMPTS, Units};
use crate::{Error, Split};

pub(crate) fn splits(
    units: &Units,
    folds: usize,
    repeats: usize,
    seed: Seed,
) -> Result<Vec<Split>, Error> {
    units.require(folds)?;
    let mut splits = Vec::with_capacity(folds * repeats);
    for repeat in 0..repeats {
        let mut draws = seed.child("kfold", repeat).draws();
        let fold_of = (0..ATTEMPTS)
            .find_map(|attempt| deal(units, folds, &order(units, attempt, &mut draws)))
            .ok_or(Error::NoValidSplit)?;
        splits.extend((0..folds).map(|fold| {
            Split::holding_out(repeat, units.labels.groups(), |group| fold_of[group] == fold)
        }));
    }
    Ok(splits)
}

/// The order in which groups are dealt: stratum by stratum, and large groups early, so that the
/// small ones can even out the folds.
fn order(units: &Units, attempt: usize, draws: &mut Draws) -> Vec<usize> {
    let mut order: Vec<usize> = (0..units.len()).collect();
    if attempt == 0 {
        // Without the random factor, groups of distinct sizes would make all repeats the same.
        let bulk: Vec<f64> =
            order.iter().map(|&group| units.size(group) as f64 * (1.0 + draws.uniform())).collect();
        order.sort_by(|&a, &b| {
            units.stratum(a).cmp(&units.stratum(b)).then(bulk[b].total_cmp(&bulk[a]))
        });
    } else {
        draws.shuffle(&mut order);
    }
    order
}

/// Gives each group to the fold that most lacks its classes. `None` if a fold takes a whole class.
fn deal(units: &Units, folds: usize, order: &[usize]) -> Option<Vec<usize>> {
    let mut held = vec![0; units.class_sizes.len() * folds];
    let mut sizes = vec![0; folds];
    let mut fold_of = vec![0; units.len()];
    for &group in order {
        let crowding = |fold: usize| {
            let (mut present, mut overlap) = (0, 0.0);
            for part in &units.parts[group] {
                let count = held[part.class * folds + fold];
                present += usize::from(count > 0);
                overlap +=
                    (count * part.size) as f64 / (units.class_sizes[part.class] as f64).powi(2);
            }
            // Floats that are not negative are ordered as their bits are.
            (present, overlap.to_bits(), sizes[fold])
        };
        let fold = (0..folds).min_by_key(|&fold| crowding(fold))?;
        for part in &units.parts[group] {
            let count = &mut held[part.class * folds + fold];
            *count += part.size;
            if *count == units.class_sizes[part.class] {
                return None;
            }
            sizes[fold] += part.size;
        }
        fold_of[group] = fold;
    }
    Some(fold_of)
}
