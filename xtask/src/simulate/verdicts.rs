//! How often noise wins the verdict in real designs, and how often a signal does.

use anyhow::Context;
use genebag_cohort::Roles;
use genebag_core::Seed;
use genebag_metrics::{Metric, delong, wilson};
use genebag_pipeline::DEFAULT_SEED;
use genebag_study::{Control, Plan, ProfileResults, Study};

use super::bound::Bound;
use super::design::{Design, Effects};
use super::lab::{headline, with_bar};
use super::sheet::Sheet;

const NOISE: Effects = Effects { signal: 0.0, batch: 1.0 };
const SIGNAL: Effects = Effects { signal: 2.0, ..NOISE };
const FOLDS: &str = "kfold:5x2";

/// What the analysis is told of a design's batches.
#[derive(Clone, Copy, PartialEq)]
enum Told {
    /// No more than the scheme says.
    Nothing,
    Batch,
    Group,
    Paired,
}

const fn case(
    name: &'static str,
    batches: &'static [(usize, [usize; 2])],
    cv: &'static str,
    told: Told,
) -> (Design, Told) {
    (Design { name, batches, cv }, told)
}

const CASES: [(Design, Told); 17] = [
    case("one population", &[(1, [30, 30])], FOLDS, Told::Nothing),
    case("a rare class", &[(1, [48, 12])], FOLDS, Told::Nothing),
    case("one test set", &[(1, [30, 30])], "holdout:0.5x1", Told::Nothing),
    case("leave-one-out", &[(1, [30, 30])], "loo", Told::Nothing),
    case("2 batches, 33 and 67% positive", &[(1, [20, 10]), (1, [10, 20])], FOLDS, Told::Batch),
    case("2 batches, 20 and 80% positive", &[(1, [24, 6]), (1, [6, 24])], FOLDS, Told::Batch),
    case("6 batches, 20 and 80% positive", &[(3, [8, 2]), (3, [2, 8])], FOLDS, Told::Batch),
    case("a batch for each class", &[(1, [30, 0]), (1, [0, 30])], FOLDS, Told::Batch),
    case("2 sites of 30", &[(1, [24, 6]), (1, [6, 24])], "by:batch", Told::Nothing),
    case("3 sites of 30", &[(1, [24, 6]), (1, [15, 15]), (1, [6, 24])], "by:batch", Told::Nothing),
    case("4 sites of 30", &[(2, [24, 6]), (2, [6, 24])], "by:batch", Told::Nothing),
    case("6 sites of 30", &[(3, [24, 6]), (3, [6, 24])], "by:batch", Told::Nothing),
    case("10 sites of 20", &[(5, [16, 4]), (5, [4, 16])], "by:batch", Told::Nothing),
    case("sites of 40, 40, 2, 2 and 2", &[(2, [20, 20]), (3, [1, 1])], "by:batch", Told::Nothing),
    case("30 sites of 2", &[(30, [1, 1])], "by:batch", Told::Nothing),
    case(
        "2 of 42 patients hold half of the samples",
        &[(1, [20, 0]), (1, [0, 20]), (20, [1, 0]), (20, [0, 1])],
        FOLDS,
        Told::Group,
    ),
    case("30 pairs, with --paired", &[(30, [1, 1])], FOLDS, Told::Paired),
];

pub(super) fn run(sheet: &mut Sheet, data_sets: usize) -> anyhow::Result<()> {
    for (design, told) in CASES {
        println!("verdicts: {}", design.name);
        let on_noise = analyse(&design, told, NOISE, data_sets)?;
        let bound = if told == Told::Batch { Bound::FALSE_CLAIMS } else { Bound::FALSE_ALARMS };
        sheet.share("noise wins", &wins(&on_noise), Some(bound))?;
        let naive: Vec<bool> = on_noise.iter().map(would_win).collect::<anyhow::Result<_>>()?;
        sheet.share("it would, were the design ignored", &naive, None)?;
        // A batch that follows the class does tell the classes apart, but not within itself.
        let metric = if told == Told::Batch { Metric::AUC_WITHIN_BATCH } else { Metric::AUC };
        let mut covers = Vec::new();
        for results in &on_noise {
            let interval = headline(results, metric.name)?.interval;
            covers.extend(interval.map(|it| (it.low..=it.high).contains(&0.5)));
        }
        if !covers.is_empty() {
            let what = format!("interval of {} covers 0.5", metric.name);
            sheet.share(&what, &covers, Some(Bound::COVERAGE))?;
        }
        let on_signal = analyse(&design, told, SIGNAL, data_sets)?;
        sheet.share("a signal wins", &wins(&on_signal), None)?;
        sheet.accuracy("with a balanced accuracy of", &on_signal, None)?;
    }
    fixed_test_sets(sheet, data_sets)
}

fn wins(results: &[ProfileResults]) -> Vec<bool> {
    results.iter().map(|own| own.verdict.beats_chance).collect()
}

/// By the interval of independent samples from one population. It shows that a design is a trap.
fn would_win(results: &ProfileResults) -> anyhow::Result<bool> {
    let accuracy = headline(results, Metric::BALANCED_ACCURACY.name)?.mean?;
    Ok(wilson(accuracy, results.labels.len() as f64 * 2.0 / 3.0)?.low > 0.5)
}

/// With all genes, a classifier learns the most of a site or a patient.
fn analyse(
    design: &Design,
    told: Told,
    effects: Effects,
    data_sets: usize,
) -> anyhow::Result<Vec<ProfileResults>> {
    let mut study = Study::default();
    (study.methods[0].genes, study.methods[0].bags) = (Some("all".into()), 0);
    study.cv = Some(design.cv.into());
    let mut roles = Roles::default();
    roles.batch = (told == Told::Batch).then(|| "batch".into());
    roles.group = matches!(told, Told::Group | Told::Paired).then(|| "batch".into());
    roles.paired = told == Told::Paired;
    let mut all = Vec::new();
    for index in with_bar(data_sets, design.name)? {
        study.seed = index as u64;
        let seed = Seed::new(DEFAULT_SEED).child("verdict", index).child(design.name, 0);
        let plan = Plan::from_cohorts(&study, [design.draw_with(&roles, effects, seed)?])?;
        all.push(plan.evaluate(&Control::default())?.into_results().profiles.remove(0));
    }
    Ok(all)
}

/// One model's scores are normal in each class. Classes one deviation apart have an AUC of Φ(1/√2).
fn fixed_test_sets(sheet: &mut Sheet, data_sets: usize) -> anyhow::Result<()> {
    const TRUE_AUC: f64 = 0.760_25;
    println!("DeLong's interval");
    for (negatives, positives) in [(30, 30), (48, 12), (260, 47)] {
        let positive: Vec<bool> = (0..negatives + positives).map(|at| at >= negatives).collect();
        let mut covers = Vec::new();
        for index in 0..data_sets {
            let mut draws = Seed::new(DEFAULT_SEED).child("test set", index).draws();
            let scores = positive.iter().map(|&is| f64::from(is) + draws.normal()).collect();
            let interval = delong(&[(scores, positive.clone())]).context("no interval")?;
            covers.push((interval.low..=interval.high).contains(&TRUE_AUC));
        }
        let what = format!("covers {TRUE_AUC:.3} with {negatives} and {positives} samples");
        sheet.share(&what, &covers, Some(Bound::COVERAGE))?;
    }
    Ok(())
}
