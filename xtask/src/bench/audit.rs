//! What the audit adds to the default evaluation. Both run in memory, on one thread.

use std::time::Instant;

use genebag_audit::{Analysis, audit};
use genebag_core::Dataset;
use genebag_io::Cohort;
use genebag_study::{Control, Plan, Study};

use super::timing::repeated;
use super::work::Work;

const TARGET: f64 = 0.1;

pub(super) fn run() -> anyhow::Result<()> {
    println!("\n{:<24} {:>10} {:>12} {:>7}", "cohort", "audit, s", "the rest, s", "share");
    for name in ["colon", "leukemia", "srbct", "bcr-abl"] {
        compare(name, &Work::bundled(name, "auto").cohort()?)?;
    }
    // The slowest check is the one that tries preps until one removes a difference in depth.
    compare(
        "bcr-abl, one class lower",
        &with_a_lower_class(Work::bundled("bcr-abl", "auto").cohort()?)?,
    )?;
    compare("1,000 x 20,000", &Work::simulated(1000, 20_000)?.cohort()?)
}

fn with_a_lower_class(mut cohort: Cohort) -> anyhow::Result<Cohort> {
    let (samples, genes, mut values) = cohort.dataset.into_parts();
    for (sample, &class) in cohort.labels.classes().iter().enumerate() {
        values.row_mut(sample).iter_mut().for_each(|value| *value -= class as f64);
    }
    cohort.dataset = Dataset::new(samples, genes, values)?;
    Ok(cohort)
}

fn compare(name: &str, cohort: &Cohort) -> anyhow::Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(|| {
        let (auditing, _) = repeated(|| Ok(audit(cohort, &Analysis::default())?))?;
        // Planning audits too, so the rest is the evaluation alone, which errs against the audit.
        let plan = Plan::from_cohorts(&Study::default(), [cohort.clone()])?;
        let start = Instant::now();
        plan.evaluate(&Control::default())?;
        let rest = start.elapsed().as_secs_f64();
        let share = auditing / rest;
        let verdict = if share <= TARGET { "reached" } else { "missed" };
        println!("{name:<24} {auditing:>10.4} {rest:>12.3} {:>6.1}%  {verdict}", 100.0 * share);
        Ok(())
    })
}
