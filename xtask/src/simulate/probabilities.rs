//! Whether every class's probability means what it says on fresh samples, under every method.

use anyhow::{Context, ensure};
use genebag_core::Seed;
use genebag_metrics::{Calibration, Mean};
use genebag_pipeline::DEFAULT_SEED;
use genebag_study::{Control, Plan, PredictionRow, Study};

use super::bound::Bound;
use super::lab::{POOL_FACTOR, POOL_SCHEME, TRAINING_SETS_PER_POOL, with_bar};
use super::population::Population;
use super::sheet::Sheet;

/// A probability above this counts as confident.
const CONFIDENT: f64 = 0.8;

/// The values of `--method`, `--genes` and `--bags`.
type Options = (&'static str, &'static str, usize);

const DEFAULT: Options = ("svm", "tuned", 100);
const OTHERS: [Options; 6] = [
    ("svm", "16", 100),
    ("svm", "blend", 100),
    ("svm", "smallest", 100),
    ("enet", "tuned", 0),
    ("pam", "tuned", 0),
    ("tsp", "tuned", 0),
];

/// The sizes of the classes in a training set.
const CLASS_SIZES: [&[usize]; 6] =
    [&[30, 30], &[20, 20, 20], &[36, 15, 9], &[15; 4], &[12; 5], &[24, 15, 9, 6, 6]];
/// The other methods meet this many of them.
const SIZES_FOR_OTHERS: usize = 2;

pub(super) fn run(sheet: &mut Sheet, data_sets: usize) -> anyhow::Result<()> {
    let pools = data_sets.div_ceil(2 * TRAINING_SETS_PER_POOL);
    for sizes in CLASS_SIZES {
        on_noise_and_signal(sheet, DEFAULT, sizes, pools)?;
    }
    for options in OTHERS {
        for sizes in &CLASS_SIZES[..SIZES_FOR_OTHERS] {
            on_noise_and_signal(sheet, options, sizes, pools)?;
        }
    }
    Ok(())
}

fn on_noise_and_signal(
    sheet: &mut Sheet,
    options: Options,
    sizes: &[usize],
    pools: usize,
) -> anyhow::Result<()> {
    println!("probabilities of {} with genes {}, classes of {sizes:?}", options.0, options.1);
    let noise = Totals::of(&Population::NOISE, options, sizes, pools)?;
    noise.show(sheet, "noise", Some(Bound::CALIBRATION))?;
    sheet.value("noise: share of confident calls", noise.confident.mean()?, Some(Bound::CONFIDENT));
    let signal = if sizes.len() == 2 { Population::SIGNAL } else { Population::THREE };
    // A method that learns much from a few more samples outdoes its inner folds, and is too cautious.
    let of_error = (options == DEFAULT).then_some(Bound::CALIBRATION);
    Totals::of(&signal, options, sizes, pools)?.show(sheet, "signal", of_error)
}

/// The probabilities that many models give to fresh samples.
#[derive(Default)]
struct Totals {
    all_classes: Calibration,
    each_class: Vec<Calibration>,
    /// The probabilities of the first class, than which none is larger.
    first_class: Mean,
    confident: Mean,
    /// The call's probability, less 1 if the call is right.
    overconfidence: Mean,
}

impl Totals {
    fn of(
        population: &Population,
        (method, genes, bags): Options,
        sizes: &[usize],
        pools: usize,
    ) -> anyhow::Result<Self> {
        let mut study = Study::default();
        let settings = &mut study.methods[0];
        (settings.method, settings.genes, settings.bags) =
            (method.into(), Some(genes.into()), bags);
        (study.cv, study.probabilities) = (Some(POOL_SCHEME.into()), true);
        let pooled: Vec<usize> = sizes.iter().map(|size| size * POOL_FACTOR).collect();
        let fresh = TRAINING_SETS_PER_POOL * (POOL_FACTOR - 1) * sizes.iter().sum::<usize>();
        let mut totals =
            Self { each_class: vec![Calibration::default(); sizes.len()], ..Self::default() };
        for pool in with_bar(pools, population.name)? {
            study.seed = pool as u64;
            let seed =
                Seed::new(DEFAULT_SEED).child("probabilities", pool).child(population.name, 0);
            let cohort = population.draw(&pooled, false, seed)?;
            let evaluation = Plan::from_cohorts(&study, [cohort])?.evaluate(&Control::default())?;
            let results = &evaluation.results().profiles[0];
            ensure!(
                results.headline.confusion.total() == fresh,
                "{POOL_SCHEME} does not train on {sizes:?}"
            );
            for row in evaluation.predictions() {
                let row = row?;
                if *row.key == results.headline.key {
                    totals.add(row, &results.class_names)?;
                }
            }
        }
        Ok(totals)
    }

    fn add(&mut self, row: PredictionRow<'_>, class_names: &[String]) -> anyhow::Result<()> {
        let probability = row.probability.context("a call has no probability")?;
        let probabilities = match class_names {
            [_, _] => vec![1.0 - probability, probability],
            _ => row.class_probabilities,
        };
        for (class, &probability) in probabilities.iter().enumerate() {
            let happened = row.truth == class_names[class];
            self.all_classes.add(probability, happened);
            self.each_class[class].add(probability, happened);
            if row.call == class_names[class] {
                self.overconfidence.add(probability - f64::from(happened));
            }
        }
        self.first_class.add(*probabilities.first().context("the classes have no probabilities")?);
        self.confident.add(f64::from(probabilities.iter().any(|&it| it > CONFIDENT)));
        Ok(())
    }

    fn show(&self, sheet: &mut Sheet, data: &str, of_error: Option<Bound>) -> anyhow::Result<()> {
        let mut show =
            |what: &str, value, bound| sheet.value(&format!("{data}: {what}"), value, bound);
        show("calibration error, all classes", self.all_classes.error()?, of_error);
        show("overconfidence", self.overconfidence.mean()?, Some(Bound::CALIBRATION));
        // One sigmoid serves all classes, so a single class's error has no bound.
        if self.each_class.len() > 2 {
            let mut worst = 0.0_f64;
            for class in &self.each_class {
                worst = worst.max(class.error()?);
            }
            show("calibration error, worst class", worst, None);
            show("mean probability of the first class", self.first_class.mean()?, None);
        }
        Ok(())
    }
}
