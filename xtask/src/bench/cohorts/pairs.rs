//! Training on one cohort and calling another, for every ordered pair.

use std::path::Path;

use anyhow::Context;
use genebag_core::{Seed, Stop};
use genebag_pipeline::{DEFAULT_SEED, MethodSettings, Model, Training};
use genebag_study::ProfileSettings;

use super::new_cohort::NewCohort;
use super::task::Task;

pub(super) const PAIR_ROUTES: [&str; 4] = [
    "`blend` on the shared genes, not adapted",
    "`blend` on the shared genes, then `adapt`",
    "`blend` on all genes, then `adapt`",
    "`tsp` with 30 shared genes, not adapted",
];
pub(super) const SHARE_ROUTES: [&str; 4] = [
    "`adapt`",
    "`adapt` with the true `--prevalence`",
    "`adapt --prevalence 0.5`, which only centres the scores",
    "`tsp`, not adapted",
];
pub(super) const SHARES: [f64; 2] = [0.15, 0.85];
/// For each pair and share.
const RESAMPLES: usize = 10;

/// Balanced accuracies.
#[derive(Default)]
pub(super) struct Pairs {
    /// For each of the `PAIR_ROUTES`, one for each pair.
    pub(super) whole: [Vec<f64>; PAIR_ROUTES.len()],
    /// For each share and each of the `SHARE_ROUTES`, one for each pair and resample.
    pub(super) resampled: [[Vec<f64>; SHARE_ROUTES.len()]; SHARES.len()],
}

impl Pairs {
    pub(super) fn measure(task: &Task, folder: &Path) -> anyhow::Result<Self> {
        let mut cohorts = Vec::new();
        for &name in task.cohorts {
            cohorts.push((name, NewCohort::read(&task.profile(folder, &[name])?)?));
        }
        let mut results = Self::default();
        for &training in task.cohorts {
            let whole = task.profile(folder, &[training])?;
            let on_all_genes = fit(&whole, "svm", "blend")?;
            for (name, cohort) in cohorts.iter().filter(|(name, _)| *name != training) {
                let pair = format!("{} {training} to {name}", task.name);
                eprintln!("{pair}");
                let mut shared = whole.clone();
                shared.set([("only_genes", task.genes_of(folder, name))])?;
                let seed = Seed::new(DEFAULT_SEED).child(&pair, 0);
                results.add(&shared, &on_all_genes, cohort, seed).context(pair)?;
            }
        }
        Ok(results)
    }

    fn add(
        &mut self,
        shared: &ProfileSettings,
        on_all_genes: &Model,
        cohort: &NewCohort,
        seed: Seed,
    ) -> anyhow::Result<()> {
        let (blend, tsp) = (fit(shared, "svm", "blend")?, fit(shared, "tsp", "30")?);
        let found = [
            cohort.accuracy(&blend)?,
            cohort.accuracy_when_adapted(&blend, None)?,
            cohort.accuracy_when_adapted(on_all_genes, None)?,
            cohort.accuracy(&tsp)?,
        ];
        self.whole.iter_mut().zip(found).for_each(|(route, rate)| route.push(rate));

        for (routes, share) in self.resampled.iter_mut().zip(SHARES) {
            for draw in 0..RESAMPLES {
                let cohort = cohort.resampled(share, seed.child("resample", draw))?;
                let found = [
                    cohort.accuracy_when_adapted(&blend, None)?,
                    cohort.accuracy_when_adapted(&blend, Some(share))?,
                    cohort.accuracy_when_adapted(&blend, Some(0.5))?,
                    cohort.accuracy(&tsp)?,
                ];
                routes.iter_mut().zip(found).for_each(|(route, rate)| route.push(rate));
            }
        }
        Ok(())
    }
}

/// As `genebag fit` with these two options.
fn fit(profile: &ProfileSettings, method: &str, genes: &str) -> anyhow::Result<Model> {
    let mut training = Training::default();
    training.method = MethodSettings::of(method);
    training.method.genes = Some(genes.into());
    let cohort = profile.source()?.read()?.into_cohort()?;
    Ok(Model::train(cohort, &training, &Stop::new())?.0)
}
