//! The claims of Valentini, Muselli and Ruffino, judged over all profiles together.
//!
//! One profile has too few samples to decide most of them. Here each profile gives one difference,
//! the mean over its splits.

use anyhow::Result;
use genebag_pipeline::{Genes, Rule};
use genebag_study::{Evaluation, ProfileResults};

use super::claim::Claim;
use super::contrast::{FEW, JUDGED, key, row};
use super::experiment::Findings;
use super::valentini::{CALLING, EXTREMAL, MEDIAN, METHOD, SCORING, SUCCESS};
use crate::paired::Paired;
use crate::table::{Table, Unit};

struct Judge<'a> {
    profiles: &'a [ProfileResults],
    table: Table,
}

/// Two results, each with a value for each profile.
struct Comparison {
    label: String,
    unit: Unit,
    sides: [Vec<f64>; 2],
}

pub(super) fn claims(evaluation: &Evaluation) -> Result<Findings> {
    let mut judge = Judge::new(&evaluation.results().profiles);

    let success = judge.bagging(SUCCESS, &JUDGED, &CALLING)?;
    judge.add("Bagging improves success", Claim::Higher, success)?;
    let rules = judge.avg_against_vote()?;
    judge.add("It does so most with avg", Claim::Higher, rules)?;
    let success = judge.bagging(SUCCESS, &JUDGED, &[Rule::Avg])?;
    judge.add("Its success is equal or better", Claim::NoLoss, success)?;

    let median = judge.bagging(MEDIAN, &JUDGED, &SCORING)?;
    judge.add("Bagging widens the median margin", Claim::Higher, median)?;
    let gains = judge.gain_with_few_genes()?;
    judge.add("It does so most with few genes", Claim::Higher, gains)?;
    let extremal = judge.bagging(EXTREMAL, &[FEW], &SCORING)?;
    judge.add("With few genes it widens the extremal margin", Claim::Higher, extremal)?;
    let extremal = judge.bagging(EXTREMAL, &[Genes::All], &SCORING)?;
    judge.add("With many genes it narrows that margin", Claim::Lower, extremal)?;

    let success = judge.selection(SUCCESS)?;
    judge.add("Gene selection improves success", Claim::Higher, success)?;
    let median = judge.selection(MEDIAN)?;
    judge.add("It does not widen the median margin", Claim::NoGain, median)?;
    Ok(Findings { figure: None, tables: vec![judge.table] })
}

impl<'a> Judge<'a> {
    fn new(profiles: &'a [ProfileResults]) -> Self {
        let names: Vec<&str> = profiles.iter().map(|profile| &*profile.name).collect();
        let table = Table::new(
            "claims",
            &format!("The claims of Valentini, Muselli and Ruffino over {}", names.join(", ")),
            "Success is in %. Each profile gives one difference, its mean over 100 halves. The \
             intervals are Student's; won and lost count profiles.",
            [
                "claim",
                "first, second",
                "first",
                "second",
                "difference",
                "standard error",
                "95% interval",
                "won",
                "lost",
                "verdict",
            ],
        );
        Self { profiles, table: table.grouped() }
    }

    fn add(&mut self, statement: &str, claim: Claim, comparisons: Vec<Comparison>) -> Result<()> {
        for Comparison { label, unit, sides } in comparisons {
            let paired = Paired::of(&sides[0], &sides[1])?;
            let interval = paired.difference.interval;
            self.table.push([
                statement.into(),
                label,
                unit.plain(paired.means[0]),
                unit.plain(paired.means[1]),
                unit.signed(paired.difference.mean),
                unit.plain(paired.standard_error),
                format!("{} to {}", unit.signed(interval.low), unit.signed(interval.high)),
                paired.wins.to_string(),
                paired.losses.to_string(),
                claim.verdict(&paired.difference).to_string(),
            ]);
        }
        Ok(())
    }

    /// Each rule against the single SVM, at each gene set.
    fn bagging(&self, metric: &str, sets: &[Genes], rules: &[Rule]) -> Result<Vec<Comparison>> {
        let mut comparisons = Vec::new();
        for &genes in sets {
            for &rule in rules {
                let label = format!("{genes} genes: {rule}, single");
                comparisons.push(self.compare(
                    label,
                    metric,
                    (genes, rule),
                    (genes, Rule::Single),
                )?);
            }
        }
        Ok(comparisons)
    }

    fn avg_against_vote(&self) -> Result<Vec<Comparison>> {
        let compare = |genes| {
            let label = format!("{genes} genes: avg, vote");
            self.compare(label, SUCCESS, (genes, Rule::Avg), (genes, Rule::Vote))
        };
        JUDGED.into_iter().map(compare).collect()
    }

    /// Few genes against all, for the single SVM and the bagged one.
    fn selection(&self, metric: &str) -> Result<Vec<Comparison>> {
        let compare = |rule| {
            let label = format!("{rule}: {FEW}, all genes");
            self.compare(label, metric, (FEW, rule), (Genes::All, rule))
        };
        [Rule::Single, Rule::Avg].into_iter().map(compare).collect()
    }

    /// What bagging adds to the median margin with few genes, against what it adds with all.
    fn gain_with_few_genes(&self) -> Result<Vec<Comparison>> {
        let gains = |genes, rule| -> Result<Vec<f64>> {
            let bagged = self.means(MEDIAN, (genes, rule))?;
            let single = self.means(MEDIAN, (genes, Rule::Single))?;
            Ok(bagged.iter().zip(single).map(|(bagged, single)| bagged - single).collect())
        };
        let mut comparisons = Vec::new();
        for rule in SCORING {
            comparisons.push(Comparison {
                label: format!("gain of {rule}: {FEW}, all genes"),
                unit: Unit::of(MEDIAN),
                sides: [gains(FEW, rule)?, gains(Genes::All, rule)?],
            });
        }
        Ok(comparisons)
    }

    fn compare(
        &self,
        label: String,
        metric: &str,
        first: (Genes, Rule),
        second: (Genes, Rule),
    ) -> Result<Comparison> {
        let sides = [self.means(metric, first)?, self.means(metric, second)?];
        Ok(Comparison { label, unit: Unit::of(metric), sides })
    }

    /// Each profile's mean over its splits.
    fn means(&self, metric: &str, (genes, rule): (Genes, Rule)) -> Result<Vec<f64>> {
        let key = key(METHOD, genes, rule);
        self.profiles.iter().map(|profile| Ok(row(profile, &key, metric)?.mean?)).collect()
    }
}
