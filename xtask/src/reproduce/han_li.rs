//! The stability study of Han and Li, its claims, and what bagging does to stability.

use anyhow::{Context, Result};
use genebag_metrics::{Metric, Verdict};
use genebag_pipeline::{Genes, Rule};
use genebag_stability::{Success, delta_a, delta_r};
use genebag_study::{Evaluation, Key, ProfileResults, Results, StabilityRow};

use super::claim::Claim;
use super::contrast::{Contrast, FEW, JUDGED, Verdicts, key, row};
use super::experiment::{Figure, Findings};
use crate::table::{Table, Unit};

/// The paper leaves LDA out of its figure and of its claims on stability.
const SEVEN: [&str; 7] =
    ["svm", "pca-svm", "nmf-svm", "ica-svm", "pca-lda", "mica-lda", "mica-svm"];
const ALIKE: [&str; 4] = ["svm", "pca-svm", "nmf-svm", "pca-lda"];
const BAGGED: &str = "bagged-svm";

/// A measure that is a mean of one term for each profile.
#[derive(Clone, Copy)]
enum Index {
    Success,
    Stability,
    /// The size of δr, which is negative for a method that beats the reference.
    Distance,
}

pub(super) fn stability(evaluation: &Evaluation) -> Result<Findings> {
    let results = evaluation.results();
    let seven = SEVEN.iter().map(|method| stability_row(results, &plain(method)).cloned());
    let svg = genebag_report::stability_figure(&seven.collect::<Result<Vec<_>>>()?)?;
    let text = "The paper's two indices for its seven methods. MICA is a reconstruction, and the \
                six profiles are not the paper's.";
    Ok(Findings {
        figure: Some(Figure { title: "The figure of Han and Li", text, svg }),
        tables: vec![means(results)?, claims(results)?, spread(results)?, bagging(results)?],
    })
}

pub(super) fn published(evaluation: &Evaluation) -> Result<Findings> {
    let results = evaluation.results();
    let mut table = Table::new(
        "svm",
        "The plain SVM beside Han and Li's figures",
        "Success in % over 100 halves, with no scaling. A published rate holds if it lies in the \
         95% interval.",
        ["profile", "the paper's name", "published", "measured", "95% interval", "verdict"],
    );
    let figures = [("prostate", 0.9116), ("breast_2", 0.6304)];
    for (profile, (name, published)) in results.profiles.iter().zip(figures) {
        let (low, high) = interval(profile)?;
        let agrees = (low..=high).contains(&published);
        table.push([
            profile.name.clone(),
            name.into(),
            format!("{:.2}", 100.0 * published),
            mean_and_sd(success(profile, &plain("svm"))?),
            range((low, high)),
            if agrees { Verdict::Holds } else { Verdict::DoesNotHold }.to_string(),
        ]);
    }
    Ok(Findings { figure: None, tables: vec![table] })
}

fn means(results: &Results) -> Result<Table> {
    let profiles = results.profiles.iter().map(|profile| &*profile.name);
    let mut table = Table::new(
        "means",
        "Success and stability",
        "Mean ± standard deviation of the success rate in %, over 100 halves. δr refers to mica-svm.",
        ["method"].into_iter().chain(profiles).chain(["mean", "δa", "δr"]),
    );
    let selected = [Rule::Single, Rule::Avg].map(|rule| key(BAGGED, FEW, rule));
    let paper = SEVEN.into_iter().chain(["lda"]).map(plain);
    for key in paper.chain([key(BAGGED, Genes::All, Rule::Avg)]).chain(selected) {
        let mut cells = vec![label(&key)];
        for profile in &results.profiles {
            cells.push(mean_and_sd(success(profile, &key)?));
        }
        let row = stability_row(results, &key)?;
        cells.push(Unit::Percent.plain(row.mean_success?));
        cells.push(Unit::Ratio.plain(row.delta_a?));
        cells.push(row.delta_r.map_or("NA".into(), |delta_r| Unit::Deviations.plain(delta_r)));
        table.push(cells);
    }
    Ok(table)
}

fn claims(results: &Results) -> Result<Table> {
    let mut verdicts = Verdicts::new(
        "claims",
        "The claims of Han and Li",
        "Methods are paired over the six profiles, and a claim against several rivals shows the \
         comparison that is least favourable to it. The last claim is judged on each profile, \
         paired over its splits.",
    );
    let against = |index, method: &'static str, left_out: &'static str| {
        let rivals = SEVEN.into_iter().filter(move |&rival| rival != method && rival != left_out);
        rivals.map(move |rival| over_profiles(results, index, [&plain(method), &plain(rival)]))
    };
    let (steady, lower, higher) = (Index::Stability, Claim::Lower, Claim::Higher);
    for (statement, claim, index, method, left_out) in [
        ("MICA-SVM has the largest δa", higher, steady, "mica-svm", ""),
        ("MICA-LDA has the next largest δa", higher, steady, "mica-lda", "mica-svm"),
        ("ICA-SVM has the smallest δa", lower, steady, "ica-svm", ""),
        ("MICA-LDA has the δr nearest to 0", lower, Index::Distance, "mica-lda", "mica-svm"),
        ("LDA has the lowest success", lower, Index::Success, "lda", ""),
        ("MICA-SVM has the highest success", higher, Index::Success, "mica-svm", ""),
    ] {
        verdicts.judge_against_all(statement, claim, against(index, method, left_out))?;
    }
    let pairs = (0..ALIKE.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    let alike = pairs.map(|pair| {
        over_profiles(results, steady, pair.map(|method| plain(ALIKE[method])).each_ref())
    });
    let statement = "SVM, PCA-SVM, NMF-SVM and PCA-LDA are level in δa";
    verdicts.judge_against_all(statement, Claim::Level, alike)?;
    let on_each = results.profiles.iter().map(|profile| {
        let label = format!("{}: mica-svm, svm", profile.name);
        Contrast::from_study(
            label,
            profile,
            [&plain("mica-svm"), &plain("svm")],
            Metric::SUCCESS.name,
        )
    });
    verdicts.judge("MICA-SVM succeeds more often than SVM", higher, on_each)?;
    Ok(verdicts.0)
}

/// The paper's opening claim, which compares profiles and so has no pairs.
fn spread(results: &Results) -> Result<Table> {
    let mut table = Table::new(
        "spread",
        "The claim that an SVM does well on some data and badly on others",
        "It holds if one profile's 95% interval of the success rate lies above another's.",
        ["highest", "95% interval", "lowest", "95% interval", "verdict"],
    );
    let mut intervals = Vec::new();
    for profile in &results.profiles {
        intervals.push((&profile.name, interval(profile)?));
    }
    intervals.sort_by(|(_, a), (_, b)| a.0.total_cmp(&b.0));
    let ((worst, low), (best, high)) = (intervals[0], intervals[intervals.len() - 1]);
    let verdict = if high.0 > low.1 { Verdict::Holds } else { Verdict::TooCloseToCall };
    table.push([best.clone(), range(high), worst.clone(), range(low), verdict.to_string()]);
    Ok(table)
}

fn bagging(results: &Results) -> Result<Table> {
    let mut verdicts = Verdicts::new(
        "bagging",
        "Does bagging make an SVM more stable?",
        "Neither paper asks this. The bagged SVM averages 100 members; the pairs are the six profiles.",
    );
    let against_single = |index| {
        JUDGED.map(|genes| {
            let keys = [Rule::Avg, Rule::Single].map(|rule| key(BAGGED, genes, rule));
            over_profiles(results, index, keys.each_ref())
        })
    };
    verdicts.judge("Bagging raises δa", Claim::Higher, against_single(Index::Stability))?;
    verdicts.judge("Bagging raises success", Claim::Higher, against_single(Index::Success))?;
    let selection = [Rule::Single, Rule::Avg].map(|rule| {
        let keys = JUDGED.map(|genes| key(BAGGED, genes, rule));
        over_profiles(results, Index::Stability, keys.each_ref())
    });
    verdicts.judge("Gene selection raises δa", Claim::Higher, selection)?;
    Ok(verdicts.0)
}

fn over_profiles(results: &Results, index: Index, keys: [&Key; 2]) -> Result<Contrast> {
    let terms = |key: &Key| -> Result<Vec<f64>> {
        let whole = stability_row(results, key)?;
        let term = |profile| {
            let own = success(profile, key)?;
            Ok(match index {
                Index::Success => own.mean,
                Index::Stability => delta_a(&[own])?,
                Index::Distance => {
                    let reference = success(profile, &whole.reference)?;
                    whole.delta_r?.signum() * delta_r(&[own], &[reference])?
                }
            })
        };
        results.profiles.iter().map(term).collect()
    };
    let unit = match index {
        Index::Success => Unit::Percent,
        Index::Stability => Unit::Ratio,
        Index::Distance => Unit::Deviations,
    };
    let names = keys.map(label).join(", ");
    Contrast::from_pairs(names, unit, [&terms(keys[0])?, &terms(keys[1])?], 0.0)
}

/// A method as the paper has it: all genes and no bags.
fn plain(method: &str) -> Key {
    key(method, Genes::All, Rule::Single)
}

fn label(key: &Key) -> String {
    let method = match (&*key.method, key.rule) {
        (BAGGED, Rule::Single) => "svm",
        (method, _) => method,
    };
    match key.genes {
        Genes::All => method.into(),
        genes => format!("{method} on {genes} genes"),
    }
}

fn stability_row<'a>(results: &'a Results, key: &Key) -> Result<&'a StabilityRow> {
    let row = results.stability.iter().find(|row| row.key == *key);
    row.with_context(|| format!("the study has no stability for {key}"))
}

fn success(profile: &ProfileResults, key: &Key) -> Result<Success> {
    let row = row(profile, key, Metric::SUCCESS.name)?;
    Ok(Success { mean: row.mean?, sd: row.sd? })
}

/// The 95% interval of the plain SVM's success rate.
fn interval(profile: &ProfileResults) -> Result<(f64, f64)> {
    let interval =
        row(profile, &plain("svm"), Metric::SUCCESS.name)?.interval.context("no interval")?;
    Ok((interval.low, interval.high))
}

fn mean_and_sd(Success { mean, sd }: Success) -> String {
    format!("{} ± {}", Unit::Percent.plain(mean), Unit::Percent.plain(sd))
}

fn range((low, high): (f64, f64)) -> String {
    format!("{} to {}", Unit::Percent.plain(low), Unit::Percent.plain(high))
}
