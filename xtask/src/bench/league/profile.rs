//! What every method meets: one profile's samples, its prep steps and its splits.

use anyhow::Context;
use genebag_cohort::Cohort;
use genebag_cv::Split;
use genebag_io::profile_name;
use genebag_pipeline::MethodSettings;
use genebag_prep::Prep;
use genebag_study::{Control, Evaluation, Plan, ProfileSettings, Study};

pub(super) struct Profile {
    pub(super) name: String,
    pub(super) cohort: Cohort,
    pub(super) prep: Prep,
    pub(super) splits: Vec<Split>,
}

impl Profile {
    pub(super) fn read(settings: &ProfileSettings, study: &Study) -> anyhow::Result<Self> {
        let cohort = settings.source()?.read()?.into_cohort()?;
        Self::new(profile_name(&settings.matrix), cohort, study)
    }

    /// Takes the prep and the splits from a quick run, so that they are those that a user gets.
    pub(super) fn new(name: String, cohort: Cohort, study: &Study) -> anyhow::Result<Self> {
        let mut quick = MethodSettings::default();
        quick.genes = Some("2".into());
        quick.bags = 0;
        let evaluation = plan(&quick, &cohort, study)?.evaluate(&Control::default())?;
        let prep = evaluation.results().profiles[0].prep_steps.clone();
        Ok(Self { name, cohort, prep, splits: splits_of(&evaluation)? })
    }
}

/// The study, for one method on one cohort.
pub(super) fn plan(
    method: &MethodSettings,
    cohort: &Cohort,
    study: &Study,
) -> anyhow::Result<Plan> {
    let mut study = study.clone();
    study.profiles.clear();
    study.methods = vec![method.clone()];
    Ok(Plan::from_cohorts(&study, [cohort.clone()])?)
}

pub(super) fn splits_of(evaluation: &Evaluation) -> anyhow::Result<Vec<Split>> {
    let ids = &evaluation.results().profiles[0].sample_ids;
    let rows: Vec<_> = evaluation.splits().collect();
    let mut splits = Vec::new();
    for rows in rows.chunk_by(|a, b| a.split == b.split) {
        let (mut train, mut test) = (Vec::new(), Vec::new());
        for row in rows {
            let sample = ids.iter().position(|id| id == row.sample).context("an unknown sample")?;
            if row.is_test { test.push(sample) } else { train.push(sample) }
        }
        splits.push(Split::new(rows[0].repeat - 1, train, test));
    }
    Ok(splits)
}
