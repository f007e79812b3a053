//! Paired comparisons, and the table that sets them beside a paper's claims.

use anyhow::Context;
use genebag_metrics::{Difference, Mean};
use genebag_pipeline::{Genes, Rule};
use genebag_study::{Key, ProfileResults, SummaryRow};

use super::claim::Claim;
use crate::table::{Table, Unit};

/// The gene sets at which claims are judged: with selection and without.
pub(super) const FEW: Genes = Genes::Count(16);
pub(super) const JUDGED: [Genes; 2] = [FEW, Genes::All];

/// One result set against another.
#[derive(Clone, Debug)]
pub(super) struct Contrast {
    pub(super) label: String,
    pub(super) unit: Unit,
    pub(super) values: [f64; 2],
    pub(super) difference: Difference,
    /// The shares of the splits or profiles in which the first is higher, and lower.
    pub(super) shares: [f64; 2],
}

impl Contrast {
    /// A comparison that the study has made.
    pub(super) fn from_study(
        label: String,
        profile: &ProfileResults,
        [first, second]: [&Key; 2],
        metric: &str,
    ) -> anyhow::Result<Self> {
        let comparison = profile
            .comparison(first, second, metric)
            .with_context(|| format!("the study does not compare {first} with {second}"))?;
        Ok(Self {
            label,
            unit: Unit::of(metric),
            values: [row(profile, first, metric)?.mean?, row(profile, second, metric)?.mean?],
            difference: comparison.difference?,
            shares: [comparison.won?, comparison.lost?],
        })
    }

    /// From each side's value on the same splits or profiles.
    ///
    /// `overlap` is the ratio of test to training samples for splits, and 0 for profiles, which are
    /// independent.
    pub(super) fn from_pairs(
        label: String,
        unit: Unit,
        [first, second]: [&[f64]; 2],
        overlap: f64,
    ) -> anyhow::Result<Self> {
        let differences: Vec<f64> = first.iter().zip(second).map(|(a, b)| a - b).collect();
        let mean = |values: &[f64]| values.iter().copied().collect::<Mean>().mean();
        Ok(Self {
            label,
            unit,
            values: [mean(first)?, mean(second)?],
            difference: Difference::corrected(&differences, overlap)?,
            shares: shares(&differences),
        })
    }
}

/// The shares of the differences that are above and below 0 by more than rounding.
pub(super) fn shares(differences: &[f64]) -> [f64; 2] {
    [1.0, -1.0].map(|sign| {
        let count = differences.iter().filter(|&&difference| sign * difference > 1e-12).count();
        count as f64 / differences.len() as f64
    })
}

pub(super) fn key(method: &str, genes: Genes, rule: Rule) -> Key {
    Key { method: method.into(), genes, rule }
}

pub(super) fn row<'a>(
    profile: &'a ProfileResults,
    key: &Key,
    metric: &str,
) -> anyhow::Result<&'a SummaryRow> {
    profile.row(key, metric).with_context(|| format!("{} has no result for {key}", profile.name))
}

/// A table with a group of rows for each claim.
pub(super) struct Verdicts(pub(super) Table);

impl Verdicts {
    pub(super) fn new(name: &'static str, title: &str, text: &str) -> Self {
        let header = [
            "claim",
            "first, second",
            "first",
            "second",
            "difference",
            "95% interval",
            "won",
            "lost",
            "verdict",
        ];
        Self(Table::new(name, title, text, header).grouped())
    }

    /// Judges the claim on each comparison.
    pub(super) fn judge(
        &mut self,
        statement: &str,
        claim: Claim,
        comparisons: impl IntoIterator<Item = anyhow::Result<Contrast>>,
    ) -> anyhow::Result<()> {
        for contrast in comparisons {
            let Contrast { label, unit, values, difference, shares } = contrast?;
            let [low, high] =
                [difference.interval.low, difference.interval.high].map(|end| unit.signed(end));
            let [won, lost] = shares.map(|share| format!("{:.0}%", 100.0 * share));
            self.0.push([
                statement.into(),
                label,
                unit.plain(values[0]),
                unit.plain(values[1]),
                unit.signed(difference.mean),
                format!("{low} to {high}"),
                won,
                lost,
                claim.verdict(&difference).to_string(),
            ]);
        }
        Ok(())
    }

    /// Judges a claim that is made against every rival on the comparison least favourable to it.
    pub(super) fn judge_against_all(
        &mut self,
        statement: &str,
        claim: Claim,
        comparisons: impl IntoIterator<Item = anyhow::Result<Contrast>>,
    ) -> anyhow::Result<()> {
        let comparisons = comparisons.into_iter().collect::<anyhow::Result<Vec<_>>>()?;
        let hardest = comparisons.into_iter().min_by(|a, b| {
            let (a, b) = (claim.favour(&a.difference), claim.favour(&b.difference));
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
        });
        self.judge(statement, claim, hardest.map(Ok))
    }
}
