//! What the options for reviewers' questions add to an evaluation of tuned genes, with its report.
//! Both run in memory, on one thread, and take turns.

use std::time::Instant;

use genebag_cohort::{Annotations, Cohort, Roles};
use genebag_core::Seed;
use genebag_study::{Control, Plan, Study};

use super::timing::{REPEATS, median};
use super::work::Work;

const TARGET: f64 = 0.1;

type Asking = fn(&mut Study, &mut Roles) -> anyhow::Result<()>;

const OPTIONS: [(&str, Asking); 5] = [
    ("--covariates", covariates),
    ("--batch, --by", subgroups),
    ("--threshold sensitivity=", threshold),
    ("--prevalence, --min-probability", decisions),
    ("all of these", |study, roles| {
        [covariates, subgroups, threshold, decisions].iter().try_for_each(|ask| ask(study, roles))
    }),
];

fn covariates(_: &mut Study, roles: &mut Roles) -> anyhow::Result<()> {
    roles.covariates = vec!["age".into(), "grade".into()];
    Ok(())
}

fn subgroups(_: &mut Study, roles: &mut Roles) -> anyhow::Result<()> {
    (roles.batch, roles.by) = (Some("site".into()), vec!["grade".into()]);
    Ok(())
}

fn threshold(study: &mut Study, _: &mut Roles) -> anyhow::Result<()> {
    study.methods[0].set([("threshold", "sensitivity=0.9")])?;
    Ok(())
}

fn decisions(study: &mut Study, _: &mut Roles) -> anyhow::Result<()> {
    (study.prevalence, study.min_probability) = (Some(0.1), Some(0.8));
    Ok(())
}

pub(super) fn run() -> anyhow::Result<()> {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    for name in ["colon", "bcr-abl"] {
        println!("\n{name:<32} {:>10} {:>10} {:>7}", "without, s", "with, s", "added");
        let cohort = Work::bundled(name, "auto").cohort()?;
        for (options, ask) in OPTIONS {
            let (mut plain, mut asked) = (Vec::new(), Vec::new());
            for _ in 0..REPEATS {
                plain.push(one_thread.install(|| seconds(&cohort, |_, _| Ok(())))?);
                asked.push(one_thread.install(|| seconds(&cohort, ask))?);
            }
            let (plain, asked) = (median(plain), median(asked));
            let added = asked / plain - 1.0;
            let verdict = if added <= TARGET { "reached" } else { "missed" };
            println!(
                "{options:<32} {plain:>10.3} {asked:>10.3} {:>6.1}%  {verdict}",
                100.0 * added
            );
        }
    }
    Ok(())
}

fn seconds(cohort: &Cohort, ask: Asking) -> anyhow::Result<f64> {
    let (mut study, mut roles) = (Study::default(), Roles::default());
    // These genes have their inner folds anyway, and other counts would get them for the options.
    study.methods[0].genes = Some("tuned".into());
    ask(&mut study, &mut roles)?;
    let cohort = Cohort::new(cohort.dataset.clone(), made_up_sheet(cohort)?, &roles)?;
    let start = Instant::now();
    let evaluation = Plan::from_cohorts(&study, [cohort])?.evaluate(&Control::default())?;
    genebag_report::study_files(evaluation.results())?;
    Ok(start.elapsed().as_secs_f64())
}

fn made_up_sheet(cohort: &Cohort) -> anyhow::Result<Annotations> {
    let (classes, mut draws) = (cohort.labels.classes(), Seed::new(1).draws());
    let mut column =
        |values: usize| classes.iter().map(|_| draws.below(values).to_string()).collect();
    let labels: Vec<String> =
        classes.iter().map(|&class| cohort.class_names[class].clone()).collect();
    let columns =
        [("label", labels), ("age", column(50)), ("grade", column(3)), ("site", column(4))];
    Ok(Annotations::from_columns(columns)?)
}
