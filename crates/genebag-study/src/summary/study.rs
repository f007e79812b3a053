//! Reading each profile's units back, in their order.

use genebag_core::{Seed, Stop};

use super::gene_sets::GeneSetTotals;
use super::profile::Summary;
use super::{learning_curve, stability};
use crate::plan::Work;
use crate::store::{FinishedSplit, Journals};
use crate::{Error, Plan, Results};

/// The results, and for each profile how often its gene sets held each gene.
///
/// `show` sees the splits as they pass, which spares a caller reading them again.
pub(crate) fn summarise(
    plan: &Plan,
    journals: &Journals,
    stop: &Stop,
    mut show: impl FnMut(&[FinishedSplit]) -> Result<(), Error> + Send,
) -> Result<(Results, Vec<Vec<GeneSetTotals>>), Error> {
    let (seed, permutations) = (plan.study.seed, plan.study.permutations);
    let (mut profiles, mut gene_sets) = (Vec::new(), Vec::new());
    for units in plan.units().chunk_by(|one, next| one.profile == next.profile) {
        let profile = &plan.profiles[units[0].profile];
        let (splits, others) = units.split_at(profile.splits.len());
        let mut summary = Summary::new(profile, journals);
        journals.each_few_splits(&plan.profiles, splits, stop, |splits| {
            let (shown, added) = rayon::join(|| show(splits), || summary.add_splits(splits));
            shown.and(added)
        })?;
        for &unit in others {
            stop.check()?;
            match unit.work {
                Work::Permutation(_) => summary.add_permutation(unit)?,
                Work::Learning(..) => {}
                _ => summary.add_resubstitution(unit)?,
            }
        }
        let whole = &summary.scorecard.totals[summary.leading];
        let curve = learning_curve::rows(profile, (journals, others), whole, stop)?;
        let (results, sets) = summary.finish(curve, Seed::new(seed), stop)?;
        profiles.push(results);
        gene_sets.push(sets);
    }
    let stability = stability::rows(&profiles, plan.reference);
    Ok((Results { profiles, stability, seed, permutations }, gene_sets))
}
