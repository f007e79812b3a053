use genebag_core::{Draws, Seed};

use crate::units::Units;
use crate::{Error, Split};

/// Keeps 0.29 × 100, which is 28.999999999999996, from being rounded down to 28.
const SLACK: f64 = 1.0 + 4.0 * f64::EPSILON;

pub(crate) fn splits(
    units: &Units,
    share: f64,
    trials: usize,
    seed: Seed,
) -> Result<Vec<Split>, Error> {
    let targets: Vec<usize> =
        units.class_sizes.iter().map(|&size| (share * size as f64 * SLACK) as usize).collect();
    if let Some(class) = targets.iter().position(|&target| target == 0) {
        let needed = ((1.0 / (share * SLACK)).ceil() as usize).max(2);
        return Err(Error::ClassTooSmall { class, units: units.class_units[class], needed });
    }
    units.require(2)?;
    Ok((0..trials)
        .map(|trial| {
            let held = hold_out(units, &targets, &mut seed.child("holdout", trial).draws());
            Split::holding_out(trial, units.labels.groups(), |group| held[group])
        })
        .collect())
}

/// Goes through the groups in random order and holds out those that bring the test set nearer to
/// its targets. A class whose groups are all too large for that then gets one all the same.
fn hold_out(units: &Units, targets: &[usize], draws: &mut Draws) -> Vec<bool> {
    let mut order: Vec<usize> = (0..units.len()).collect();
    draws.shuffle(&mut order);
    let mut held = vec![false; units.len()];
    let mut taken = vec![0; targets.len()];
    for only_untested in [false, true] {
        for &group in &order {
            let parts = &units.parts[group];
            let wanted = if only_untested {
                parts.iter().any(|part| taken[part.class] == 0)
            } else {
                let change_in_squared_distance = parts.iter().map(|part| {
                    let excess = taken[part.class] as f64 - targets[part.class] as f64;
                    let size = part.size as f64;
                    size * (2.0 * excess + size) / units.class_sizes[part.class] as f64
                });
                change_in_squared_distance.sum::<f64>() < 0.0
            };
            let spares_training = || {
                parts
                    .iter()
                    .all(|part| taken[part.class] + part.size < units.class_sizes[part.class])
            };
            if wanted && !held[group] && spares_training() {
                held[group] = true;
                for part in parts {
                    taken[part.class] += part.size;
                }
            }
        }
    }
    held
}
