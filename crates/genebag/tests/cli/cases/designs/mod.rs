//! Real study designs: sites, patients of unequal weight, rare classes and pairs.

mod batches;
mod choosing;
mod classes;
mod intervals;
mod page;
mod pairs;
mod schemes;
mod subgroups;

use crate::cohort::Cohort;

/// The quickest analysis.
const PLAIN: &str = "--genes all --bags 0 --out out";
const BEATS: &str = "so the classifier beats this baseline";

/// Two classes of 40 in the sites `north` and `south`. So many of each class are in its own site,
/// and `south` raises 30 genes that are no markers.
fn in_two_sites(signal: f64, at_home: usize) -> Cohort {
    let is_south = |sample: usize| (sample < 40) != (sample % 40 < at_home);
    let mut cohort = Cohort::noise(&[40, 40], 60, 3).with_signal(signal);
    for (at, sample) in cohort.samples.iter_mut().enumerate() {
        sample.values[30..].iter_mut().for_each(|value| *value += 2.0 * f64::from(is_south(at)));
    }
    cohort.with_column("site", |sample| if is_south(sample) { "south" } else { "north" }.into())
}
