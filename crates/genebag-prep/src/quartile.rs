//! The exact lower quartile of the positive values, from those that lie in a range around it.

use genebag_core::{Band, Matrix, Samples, vectorised};
use rayon::prelude::*;

use crate::rows::RowReader;

/// The values that are looked at to find the range.
const PROBES: usize = 1024;
/// The range first spans this many probes on either side of their quartile.
const REACH: usize = 40;
/// No bands are kept if one holds more than one in so many of its sample's values, as with ties.
const VALUES_PER_KEPT: usize = 5;

/// The two values around it, and the share of the way between them.
pub(crate) struct Quartile {
    pub(crate) below: f64,
    pub(crate) above: f64,
    pub(crate) share: f64,
}

/// Of the values above `zero`, if there are any. A range that misses it is widened.
pub(crate) fn lower(train: &dyn Samples, zero: f64) -> Option<Quartile> {
    let samples = 0..train.sample_count();
    let known: Option<Vec<&Band>> =
        samples.clone().map(|sample| train.summary(sample)?.near_quartile.as_ref()).collect();
    if let Some(quartile) = known.and_then(|bands| within(&bands)) {
        return Some(quartile);
    }
    let (probes, rows, mut copy) = (Probes::of(train, zero), RowReader::new(train), Vec::new());
    let mut reach = REACH;
    loop {
        let mut all = Band { positive: 0, below: 0, inside: Vec::new() };
        for sample in samples.clone() {
            add_row(&mut all, rows.row(sample, &mut copy), zero, probes.range(reach));
        }
        if all.positive == 0 {
            return None;
        }
        let Band { positive, below, inside } = &mut all;
        let count = inside.len();
        let nth = |rank| *inside.select_nth_unstable_by(rank, f64::total_cmp).1;
        if let Some(quartile) = by_rank(*positive, *below, count, nth) {
            return Some(quartile);
        }
        reach *= 4;
    }
}

/// For each sample, its values near the quartile of all. That of a training set is then mostly found
/// without a pass over its samples, and is the same either way.
pub(crate) fn bands(values: &Matrix, zero: f64) -> Vec<Band> {
    let range = Probes::of(values, zero).range(REACH);
    let bands = (0..values.rows()).into_par_iter().map(|sample| {
        let mut band = Band { positive: 0, below: 0, inside: Vec::new() };
        add_row(&mut band, values.row(sample), zero, range);
        band.inside.shrink_to_fit();
        band.inside.sort_unstable_by(f64::total_cmp);
        (band.inside.len() <= values.columns() / VALUES_PER_KEPT).then_some(band)
    });
    bands.collect::<Option<_>>().unwrap_or_default()
}

/// `None` if it lies outside the bands.
fn within(bands: &[&Band]) -> Option<Quartile> {
    let sum = |count: fn(&Band) -> usize| bands.iter().map(|band| count(band)).sum();
    let nth = |rank| nth_of_sorted(bands.iter().map(|band| &band.inside[..]).collect(), rank);
    by_rank(sum(|it| it.positive), sum(|it| it.below), sum(|it| it.inside.len()), nth)
}

/// `nth` gives the value of a rank among the `inside` ones.
fn by_rank(
    positive: usize,
    below: usize,
    inside: usize,
    mut nth: impl FnMut(usize) -> f64,
) -> Option<Quartile> {
    let last = positive.checked_sub(1)?;
    let (first, second) = ((last / 4).checked_sub(below)?, last.div_ceil(4) - below);
    let share = (last % 4) as f64 / 4.0;
    (second < inside).then(|| Quartile { below: nth(first), above: nth(second), share })
}

/// The value of this rank, from 0, among several sorted lists. Each round halves the longest.
fn nth_of_sorted(mut lists: Vec<&[f64]>, mut rank: usize) -> f64 {
    loop {
        let longest = lists.iter().max_by_key(|list| list.len()).expect("the rank is within them");
        let pivot = longest[longest.len() / 2];
        let lower = |list: &[f64]| list.partition_point(|&value| value < pivot);
        let not_higher = |list: &[f64]| list.partition_point(|&value| value <= pivot);
        if rank < lists.iter().map(|list| lower(list)).sum() {
            lists.iter_mut().for_each(|list| *list = &list[..lower(list)]);
            continue;
        }
        let passed: usize = lists.iter().map(|list| not_higher(list)).sum();
        if rank < passed {
            return pivot;
        }
        lists.iter_mut().for_each(|list| *list = &list[not_higher(list)..]);
        rank -= passed;
    }
}

/// A spread of the values above `zero`, in rising order.
struct Probes {
    values: Vec<f64>,
    zero: f64,
}

impl Probes {
    fn of(samples: &dyn Samples, zero: f64) -> Self {
        let (rows, count, genes) =
            (RowReader::new(samples), samples.sample_count(), samples.gene_count());
        let mut values: Vec<f64> =
            (0..PROBES).map(|probe| rows.value(probe % count, probe * genes / PROBES)).collect();
        values.retain(|&value| value > zero);
        values.sort_unstable_by(f64::total_cmp);
        Self { values, zero }
    }

    fn range(&self, reach: usize) -> (f64, f64) {
        let centre = self.values.len() / 4;
        let low = centre.checked_sub(reach).map_or(self.zero.next_up(), |at| self.values[at]);
        (low, self.values.get(centre + reach).copied().unwrap_or(f64::INFINITY))
    }
}

/// Leaves the values unsorted.
fn add_row(band: &mut Band, row: &[f64], zero: f64, (low, high): (f64, f64)) {
    let (positive, from_low) = count_above(row, zero, low);
    band.positive += positive;
    band.below += positive - from_low;
    copy_between(row, low, high, &mut band.inside);
}

/// How many values lie above `zero`, and how many at `low` or above.
fn count_above(row: &[f64], zero: f64, low: f64) -> (usize, usize) {
    vectorised(
        #[inline(always)]
        move || {
            let (mut positive, mut from_low) = (0, 0);
            for &value in row {
                positive += usize::from(value > zero);
                from_low += usize::from(value >= low);
            }
            (positive, from_low)
        },
    )
}

/// Few values are wanted, so they are first marked in the bits of a word, without a branch.
fn copy_between(row: &[f64], low: f64, high: f64, inside: &mut Vec<f64>) {
    let is_inside = move |value: f64| (value >= low) & (value <= high);
    let (chunks, rest) = row.as_chunks::<64>();
    inside.extend(rest.iter().filter(|&&value| is_inside(value)));
    vectorised(
        #[inline(always)]
        move || {
            for chunk in chunks {
                let mut marks = 0_u64;
                for (bit, &value) in chunk.iter().enumerate() {
                    marks |= u64::from(is_inside(value)) << bit;
                }
                while marks != 0 {
                    inside.push(chunk[marks.trailing_zeros() as usize]);
                    marks &= marks - 1;
                }
            }
        },
    );
}
