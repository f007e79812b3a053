//! What `--adjust-batch` finds in noise, what it recovers, and what it costs.

use anyhow::Context;
use genebag_core::Seed;
use genebag_metrics::{Mean, Metric};
use genebag_pipeline::{DEFAULT_SEED, MethodSettings};
use genebag_study::{Control, Key, Plan, Study};

use super::bound::Bound;
use super::design::{Design, Effects};
use super::lab::with_bar;
use super::sheet::Sheet;

const FOLDS: &str = "kfold:5x1";
const BY_BATCH: &str = "by:batch";

const BALANCED: Design =
    Design { name: "3 balanced batches of 20", batches: &[(3, [10, 10])], cv: FOLDS };
const SMALL: Design =
    Design { name: "15 balanced batches of 4", batches: &[(15, [2, 2])], ..BALANCED };
const LEANING: Design = Design {
    name: "2 batches, 30 and 70% positive",
    batches: &[(1, [21, 9]), (1, [9, 21])],
    ..BALANCED
};
const FOLLOWING: Design = Design {
    name: "2 batches, 10 and 90% positive",
    batches: &[(1, [27, 3]), (1, [3, 27])],
    ..BALANCED
};
const COINCIDING: Design =
    Design { name: "a batch for each class", batches: &[(1, [30, 0]), (1, [0, 30])], ..BALANCED };
const SMALL_POSITIVES: Design = Design {
    name: "the positives in 10 batches of 3",
    batches: &[(1, [30, 0]), (10, [0, 3])],
    ..BALANCED
};
const LEFT_OUT: Design =
    Design { name: "3 balanced batches, each left out", cv: BY_BATCH, ..BALANCED };
const LEFT_OUT_UNEQUAL: Design = Design {
    name: "3 batches, 25, 50 and 75% positive, each left out",
    batches: &[(1, [15, 5]), (1, [10, 10]), (1, [5, 15])],
    cv: BY_BATCH,
};

const NOISE: Effects = Effects { signal: 0.0, batch: 2.0 };
const SIGNAL: Effects = Effects { signal: 1.0, ..NOISE };
const SIGNAL_ALONE: Effects = Effects { batch: 0.0, ..SIGNAL };

/// A name, and the options beside `--genes 16 --bags 20`. Without bags, an SVM finds no direction at
/// all once a batch for each class is centred, which would be too easy a test.
type Variant = (&'static str, &'static [(&'static str, &'static str)]);

const PLAIN: Variant = ("plain", &[]);
const ADJUSTED: Variant = ("adjusted", &[("adjust-batch", "true")]);
/// It can tell samples apart by their spread alone.
const GAUSSIAN: Variant = ("gaussian", &[("adjust-batch", "true"), ("kernel", "rbf")]);

pub(super) fn run(sheet: &mut Sheet, data_sets: usize) -> anyhow::Result<()> {
    let (chance, at_most_chance) = (Bound::CHANCE, Bound::AT_MOST_CHANCE);
    for (design, on_noise, on_loss) in [
        (BALANCED, chance, Some(Bound::RECOVERED)),
        (SMALL, chance, None),
        (LEANING, chance, None),
        (FOLLOWING, chance, None),
        (COINCIDING, chance, None),
        (SMALL_POSITIVES, chance, None),
        (LEFT_OUT, chance, Some(Bound::RECOVERED)),
        // Leaving out the batch with the most positives leaves the fewest to train on.
        (LEFT_OUT_UNEQUAL, at_most_chance, None),
    ] {
        println!("{}", design.name);
        let mut means: [Mean; 7] = Default::default();
        for index in with_bar(data_sets, design.name)? {
            let noise = accuracies(&design, NOISE, &[PLAIN, ADJUSTED, GAUSSIAN], index)?;
            let signal = accuracies(&design, SIGNAL, &[PLAIN, ADJUSTED], index)?;
            let best = accuracies(&design, SIGNAL_ALONE, &[PLAIN], index)?[0];
            let values =
                [noise[0], noise[1], noise[2], best, signal[0], signal[1], best - signal[1]];
            means.iter_mut().zip(values).for_each(|(mean, value)| mean.add(value));
        }
        let rows = [
            ("noise", None),
            ("noise, adjusted", Some(on_noise)),
            ("noise, adjusted, --kernel rbf", None),
            ("signal without a batch effect", None),
            ("signal", None),
            ("signal, adjusted", None),
            ("lost against no batch effect", on_loss),
        ];
        for ((what, bound), mean) in rows.into_iter().zip(&means) {
            sheet.mean(what, mean, bound)?;
        }
    }
    Ok(())
}

/// On one data set, the balanced accuracy of each variant.
fn accuracies(
    design: &Design,
    effects: Effects,
    variants: &[Variant],
    index: usize,
) -> anyhow::Result<Vec<f64>> {
    let mut study = Study::default();
    study.methods.clear();
    for &(name, options) in variants {
        let mut method = MethodSettings::default();
        method.set(options.iter().copied())?;
        (method.name, method.genes, method.bags) = (Some(name.into()), Some("16".into()), 20);
        study.methods.push(method);
    }
    (study.cv, study.seed) = (Some(design.cv.into()), index as u64);
    let cohort = design.draw(effects, Seed::new(DEFAULT_SEED).child(design.name, index))?;
    let evaluation = Plan::from_cohorts(&study, [cohort])?.evaluate(&Control::default())?;

    let results = &evaluation.results().profiles[0];
    let mut accuracies = Vec::new();
    for method in &results.methods {
        let row = results.row(&Key::leading(method), Metric::BALANCED_ACCURACY.name);
        accuracies.push(row.context("there is no balanced accuracy")?.mean?);
    }
    Ok(accuracies)
}
