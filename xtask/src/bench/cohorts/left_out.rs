//! Training on all cohorts but one, as `evaluate` does under `--cv by:file`.

use std::collections::BTreeMap;
use std::path::Path;

use genebag_metrics::Confusion;
use genebag_pipeline::MethodSettings;
use genebag_study::{Control, Plan, Study};

use super::task::Task;

pub(super) const ROUTES: [&str; 2] = ["`blend`", "`blend` with `--adjust-batch`"];

/// For each route, the balanced accuracy on each cohort.
pub(super) fn measure(task: &Task, folder: &Path) -> anyhow::Result<[Vec<f64>; 2]> {
    eprintln!("{}, leaving out one cohort at a time", task.name);
    let mut study = Study::new(vec![task.profile(folder, task.cohorts)?]);
    study.cv = Some("by:file".into());
    let mut plain = MethodSettings::default();
    plain.genes = Some("blend".into());
    let mut adjusted = plain.clone();
    adjusted.set([("adjust_batch", "true")])?;
    Ok([accuracies(study.clone(), plain)?, accuracies(study, adjusted)?])
}

fn accuracies(mut study: Study, method: MethodSettings) -> anyhow::Result<Vec<f64>> {
    study.methods = vec![method];
    let evaluation = Plan::new(&study)?.evaluate(&Control::default())?;
    let profile = &evaluation.results().profiles[0];
    let is_positive = |class: &str| usize::from(class == profile.class_names[1]);
    let mut cohorts = BTreeMap::new();
    for row in evaluation.predictions() {
        let row = row?;
        if *row.key != profile.headline.key {
            continue;
        }
        let confusion = cohorts.entry(row.split).or_insert_with(|| Confusion::new(2));
        confusion.add(is_positive(row.truth), is_positive(row.call));
    }
    Ok(cohorts.values().map(Confusion::balanced_accuracy).collect::<Result<_, _>>()?)
}
