use genebag_core::Undefined;
use genebag_metrics::{Mean, Metric};
use genebag_pipeline::Rule;
use genebag_stability::{Success, delta_a, delta_r};

use super::measures::keys;
use crate::{Key, ProfileResults, StabilityRow};

const LACKING: Undefined = Undefined::because("a profile has too few genes for this result");

/// A row for each result. One that a profile lacks, for having too few genes, is undefined.
///
/// δr sets it against the reference method with the same genes and rule, or failing that the same
/// genes and `single`, or failing that the reference's leading result.
pub(super) fn rows(profiles: &[ProfileResults], reference: usize) -> Vec<StabilityRow> {
    let [first, _, ..] = profiles else { return Vec::new() };
    let mut all = Vec::new();
    for key in profiles.iter().flat_map(|profile| keys(&profile.methods)) {
        if !all.contains(&key) {
            all.push(key);
        }
    }
    let mut shared = all.clone();
    shared.retain(|key| {
        profiles.iter().all(|profile| profile.row(key, Metric::SUCCESS.name).is_some())
    });
    let successes = |key: &Key| -> Result<Vec<Success>, Undefined> {
        let success = |profile: &ProfileResults| {
            let row = profile.row(key, Metric::SUCCESS.name).ok_or(LACKING)?;
            Ok(Success {
                mean: row.mean?,
                sd: row
                    .sd
                    .map_err(|_| Undefined::because("a profile has one repeat only, so no sd"))?,
            })
        };
        profiles.iter().map(success).collect()
    };
    let leading = Key::leading(&first.methods[reference]);
    let row = |key: &Key| {
        let alike = [key.rule, Rule::Single].map(|rule| Key {
            method: leading.method.clone(),
            genes: key.genes,
            rule,
        });
        let reference =
            alike.into_iter().find(|key| shared.contains(key)).unwrap_or_else(|| leading.clone());
        let means = profiles
            .iter()
            .map(|profile| profile.row(key, Metric::SUCCESS.name).ok_or(LACKING)?.mean);
        StabilityRow {
            key: key.clone(),
            delta_a: successes(key).and_then(|own| delta_a(&own)),
            delta_r: if reference == *key {
                Ok(0.0)
            } else {
                successes(key).and_then(|own| delta_r(&own, &successes(&reference)?))
            },
            mean_success: means.collect::<Result<Mean, _>>().and_then(|means| means.mean()),
            reference,
        }
    };
    all.iter().map(row).collect()
}
