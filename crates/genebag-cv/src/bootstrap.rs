use std::collections::BTreeMap;

use genebag_core::{Draws, Seed};

use crate::units::{ATTEMPTS, Units};
use crate::{Error, Split};

pub(crate) fn splits(units: &Units, count: usize, seed: Seed) -> Result<Vec<Split>, Error> {
    units.require(2)?;
    let strata = strata(units);
    (0..count)
        .map(|repeat| {
            let mut draws = seed.child("bootstrap", repeat).draws();
            (0..ATTEMPTS)
                .map(|_| draw(units, &strata, repeat, &mut draws))
                .find(|split| split.check(units.labels).is_ok())
                .ok_or(Error::NoValidSplit)
        })
        .collect()
}

/// The groups of each stratum. A group alone in its stratum would always be drawn and never be
/// tested, so it joins the largest.
fn strata(units: &Units) -> Vec<Vec<usize>> {
    let mut by_stratum: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for group in 0..units.len() {
        by_stratum.entry(units.stratum(group)).or_default().push(group);
    }
    let (mut strata, lone): (Vec<_>, Vec<_>) =
        by_stratum.into_values().partition(|groups| groups.len() > 1);
    match strata.iter_mut().max_by_key(|groups| groups.len()) {
        Some(largest) => largest.extend(lone.concat()),
        None => strata.push(lone.concat()),
    }
    strata
}

fn draw(units: &Units, strata: &[Vec<usize>], repeat: usize, draws: &mut Draws) -> Split {
    let mut counts = vec![0; units.len()];
    for groups in strata {
        for _ in groups {
            counts[groups[draws.below(groups.len())]] += 1;
        }
    }
    let (mut train, mut test) = (Vec::with_capacity(units.labels.len()), Vec::new());
    for (sample, &group) in units.labels.groups().iter().enumerate() {
        match counts[group] {
            0 => test.push(sample),
            count => train.extend(std::iter::repeat_n(sample, count)),
        }
    }
    Split::new(repeat, train, test)
}
