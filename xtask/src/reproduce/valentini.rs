//! The figures of Valentini, Muselli and Ruffino, and the claims of their section 4.

use anyhow::Result;
use genebag_core::{Labels, Seed, Undefined};
use genebag_metrics::{Difference, Metric, Separation};
use genebag_pipeline::{Genes, Rule};
use genebag_study::{Evaluation, ProfileResults};

use super::claim::Claim;
use super::contrast::{Contrast, FEW, JUDGED, Verdicts, key, row, shares};
use super::experiment::{Figure, Findings};
use super::predictions::{Predictions, Tested};
use crate::table::{Table, Unit};

pub(super) const METHOD: &str = "svm";
pub(super) const SUCCESS: &str = Metric::SUCCESS.name;
pub(super) const MEDIAN: &str = Metric::MEDIAN_MARGIN.name;
pub(super) const EXTREMAL: &str = Metric::EXTREMAL_MARGIN.name;

/// `win` and `max` call as `vote` does.
pub(super) const CALLING: [Rule; 2] = [Rule::Avg, Rule::Vote];
/// The discriminant functions of equation 3.
pub(super) const SCORING: [Rule; 3] = [Rule::Avg, Rule::Win, Rule::Max];

pub(super) fn leukemia(evaluation: &Evaluation) -> Result<Findings> {
    let results = evaluation.results();
    let profile = &results.profiles[0];
    let predictions = Predictions::of(evaluation)?;
    let mut verdicts = verdicts(
        "Success is in %, and is compared by McNemar's exact test; margins are compared by a paired \
         bootstrap of the test samples.",
    );
    let success = bagging(profile, SUCCESS, &JUDGED, &CALLING);
    verdicts.judge("Bagging does not improve success", Claim::NoGain, success)?;
    let success = bagging(profile, SUCCESS, &JUDGED, &[Rule::Avg]);
    verdicts.judge("Its success is equal or better", Claim::NoLoss, success)?;
    let median = bagging(profile, MEDIAN, &JUDGED, &SCORING);
    verdicts.judge("Bagging widens the median margin", Claim::Higher, median)?;
    let gains = SCORING.map(|rule| gain_with_few_genes(&predictions, rule, results.seed));
    verdicts.judge("It does so most with few genes", Claim::Higher, gains)?;
    let extremal = bagging(profile, EXTREMAL, &JUDGED, &SCORING);
    verdicts.judge("Bagging widens the extremal margin", Claim::Higher, extremal)?;
    verdicts.judge(
        "Gene selection improves success",
        Claim::Higher,
        selection(profile, SUCCESS),
    )?;
    findings(profile, verdicts, "Figure 1 of Valentini, Muselli and Ruffino")
}

pub(super) fn colon(evaluation: &Evaluation) -> Result<Findings> {
    let results = evaluation.results();
    let profile = &results.profiles[0];
    let predictions = Predictions::of(evaluation)?;
    let mut verdicts = verdicts(
        "Success is in %. The intervals are Nadeau and Bengio's; won and lost are shares of the splits.",
    );
    let success = bagging(profile, SUCCESS, &JUDGED, &CALLING);
    verdicts.judge("Bagging improves success", Claim::Higher, success)?;
    let rules = JUDGED.map(|genes| avg_against_vote(profile, &predictions, genes));
    verdicts.judge("It does so most with avg", Claim::Higher, rules)?;
    let success = bagging(profile, SUCCESS, &JUDGED, &[Rule::Avg]);
    verdicts.judge("Its success is equal or better", Claim::NoLoss, success)?;
    let median = bagging(profile, MEDIAN, &JUDGED, &SCORING);
    verdicts.judge("Bagging widens the median margin", Claim::Higher, median)?;
    let extremal = bagging(profile, EXTREMAL, &[FEW], &SCORING);
    verdicts.judge("With few genes it widens the extremal margin", Claim::Higher, extremal)?;
    let extremal = bagging(profile, EXTREMAL, &[Genes::All], &SCORING);
    verdicts.judge("With many genes it narrows that margin", Claim::Lower, extremal)?;
    let success = selection(profile, SUCCESS);
    verdicts.judge("Gene selection does not improve success", Claim::NoGain, success)?;
    let median = selection(profile, MEDIAN);
    verdicts.judge("Nor does it widen the median margin", Claim::NoGain, median)?;
    findings(profile, verdicts, "Figure 2 of Valentini, Muselli and Ruffino")
}

fn verdicts(text: &str) -> Verdicts {
    Verdicts::new("claims", "The claims of the paper's section 4", text)
}

fn findings(profile: &ProfileResults, verdicts: Verdicts, title: &'static str) -> Result<Findings> {
    let svg = genebag_report::curves_figure(profile, &[SUCCESS, MEDIAN, EXTREMAL])?;
    let text = "Single against bagged SVMs. The paper shows the success rate and the median \
                margin, and only describes the extremal margin.";
    Ok(Findings {
        figure: Some(Figure { title, text, svg }),
        tables: vec![verdicts.0, curves(profile)?],
    })
}

fn curves(profile: &ProfileResults) -> Result<Table> {
    let header = ["measure", "genes"].map(String::from).into_iter();
    let header = header.chain(Rule::ALL.iter().map(Rule::to_string));
    let text = "Success is in %. With several splits, each value is their mean.";
    let mut table = Table::new("curves", "The values in the figure", text, header).grouped();
    for metric in [SUCCESS, MEDIAN, EXTREMAL] {
        for &genes in profile.methods[0].genes() {
            let mut cells = vec![metric.replace('_', " "), genes.to_string()];
            for &rule in Rule::ALL {
                let mean = row(profile, &key(METHOD, genes, rule), metric)?.mean?;
                cells.push(Unit::of(metric).plain(mean));
            }
            table.push(cells);
        }
    }
    Ok(table)
}

/// Each rule against the single SVM, at each gene set.
fn bagging(
    profile: &ProfileResults,
    metric: &str,
    gene_sets: &[Genes],
    rules: &[Rule],
) -> Vec<Result<Contrast>> {
    let compare = |genes, rule| {
        let keys = [&key(METHOD, genes, rule), &key(METHOD, genes, Rule::Single)];
        Contrast::from_study(format!("{genes} genes: {rule}, single"), profile, keys, metric)
    };
    let at = |&genes| rules.iter().map(move |&rule| compare(genes, rule));
    gene_sets.iter().flat_map(at).collect()
}

/// Few genes against all, for the single SVM and the bagged one.
fn selection(profile: &ProfileResults, metric: &str) -> [Result<Contrast>; 2] {
    [Rule::Single, Rule::Avg].map(|rule| {
        let keys = [&key(METHOD, FEW, rule), &key(METHOD, Genes::All, rule)];
        Contrast::from_study(format!("{rule}: {FEW}, all genes"), profile, keys, metric)
    })
}

fn avg_against_vote(
    profile: &ProfileResults,
    predictions: &Predictions,
    genes: Genes,
) -> Result<Contrast> {
    let avg = predictions.splits(&key(METHOD, genes, Rule::Avg))?;
    let vote = predictions.splits(&key(METHOD, genes, Rule::Vote))?;
    let successes = |splits: &[&Tested]| -> Result<Vec<f64>, Undefined> {
        splits.iter().map(|tested| tested.confusion().success()).collect()
    };
    let tested = avg[0].scores.len();
    let overlap = tested as f64 / (profile.sample_ids.len() - tested) as f64;
    let label = format!("{genes} genes: avg, vote");
    Contrast::from_pairs(label, Unit::Percent, [&successes(&avg)?, &successes(&vote)?], overlap)
}

/// What bagging adds to the median margin with few genes, against what it adds with all.
fn gain_with_few_genes(predictions: &Predictions, rule: Rule, seed: u64) -> Result<Contrast> {
    let only_split = |genes, rule| anyhow::Ok(predictions.splits(&key(METHOD, genes, rule))?[0]);
    let few = [only_split(FEW, rule)?, only_split(FEW, Rule::Single)?];
    let all = [only_split(Genes::All, rule)?, only_split(Genes::All, Rule::Single)?];
    let margin = |tested: &Tested, drawn: &[usize]| {
        let (scores, positive): (Vec<f64>, Vec<bool>) =
            drawn.iter().map(|&sample| (tested.scores[sample], tested.positive[sample])).unzip();
        Separation::of(&scores, &positive).median_margin
    };
    let gain = |[bagged, single]: [&Tested; 2], drawn: &[usize]| -> Result<f64, Undefined> {
        Ok(margin(bagged, drawn)? - margin(single, drawn)?)
    };
    let labels = Labels::from_positive(&few[0].positive);
    let difference = Difference::bootstrap(&labels, Seed::new(seed), |drawn| {
        Ok(gain(few, drawn)? - gain(all, drawn)?)
    })?;
    let everyone: Vec<usize> = (0..labels.len()).collect();
    Ok(Contrast {
        label: format!("gain of {rule}: {FEW}, all genes"),
        unit: Unit::Ratio,
        values: [gain(few, &everyone)?, gain(all, &everyone)?],
        difference,
        shares: shares(&[difference.mean]),
    })
}
