//! Whether a threshold that aims at a sensitivity or a specificity reaches it on test samples.

use genebag_core::Seed;
use genebag_metrics::{Mean, Metric};
use genebag_pipeline::{DEFAULT_SEED, MethodSettings};
use genebag_study::{Control, Plan, Study};

use super::bound::Bound;
use super::lab::{headline, with_bar};
use super::population::Population;
use super::sheet::Sheet;

const TARGET: f64 = 0.9;
/// Each data set is five times a cohort. One model trains on a cohort, and is tested on the rest.
const POOL_FACTOR: usize = 5;
const SCHEME: &str = "holdout:0.8x1";

/// The values of `--method` and `--genes`, and other options.
type Options = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const DEFAULT: Options = ("svm", "tuned", &[]);
const OTHERS: [Options; 10] = [
    ("svm", "16", &[]),
    ("svm", "all", &[("bags", "0")]),
    ("svm", "blend", &[]),
    ("svm", "16", &[("kernel", "rbf")]),
    ("pca-svm", "all", &[]),
    ("lda", "16", &[("bags", "0")]),
    ("dlda", "tuned", &[("bags", "0")]),
    ("enet", "tuned", &[]),
    ("pam", "tuned", &[]),
    ("tsp", "tuned", &[]),
];

pub(super) fn run(sheet: &mut Sheet, data_sets: usize) -> anyhow::Result<()> {
    let (sensitivity, specificity) = (Metric::SENSITIVITY.name, Metric::SPECIFICITY.name);
    println!("a target of {TARGET}, by the default method");
    for (population, metric) in [
        (Population::NOISE, sensitivity),
        (Population::WEAK, sensitivity),
        (Population::SIGNAL, sensitivity),
        (Population::SIGNAL, specificity),
        (Population::RARE, sensitivity),
        (Population::PATIENTS_AND_SIGNAL, sensitivity),
    ] {
        let rates = reached(&population, DEFAULT, metric, data_sets)?;
        sheet.mean(&format!("{metric}: {}", population.name), &rates, Some(Bound::TARGET))?;
    }
    println!("a target sensitivity of {TARGET}, by other methods");
    for options @ (method, genes, others) in OTHERS {
        let others: String =
            others.iter().map(|(name, value)| format!(", {name} {value}")).collect();
        for population in [Population::NOISE, Population::SIGNAL] {
            let what = format!("{method}, genes {genes}{others}: {}", population.name);
            let rates = reached(&population, options, sensitivity, data_sets)?;
            sheet.mean(&what, &rates, Some(Bound::TARGET))?;
        }
    }
    Ok(())
}

/// What each data set's test samples reach.
fn reached(
    population: &Population,
    (method, genes, others): Options,
    metric: &str,
    data_sets: usize,
) -> anyhow::Result<Mean> {
    let mut settings = MethodSettings::of(method);
    settings.genes = Some(genes.into());
    let target = format!("{metric}={TARGET}");
    settings.set(others.iter().copied())?;
    settings.set([("threshold", target)])?;
    let mut study = Study::default();
    (study.methods, study.cv) = (vec![settings], Some(SCHEME.into()));
    let patients: Vec<usize> = population.patients.iter().map(|it| it * POOL_FACTOR).collect();

    let mut rates = Mean::default();
    for index in with_bar(data_sets, population.name)? {
        let seed = Seed::new(DEFAULT_SEED).child("target", index).child(population.name, 0);
        study.seed = index as u64;
        let plan = Plan::from_cohorts(&study, [population.draw(&patients, true, seed)?])?;
        let results = plan.evaluate(&Control::default())?.into_results();
        rates.add(headline(&results.profiles[0], metric)?.mean?);
    }
    Ok(rates)
}
