//! Whether a new cohort is like the training data.

use genebag_core::{Matrix, Note, Samples, Stop, list_some};
use genebag_linalg::gene_means;
use genebag_metrics::Mean;
use genebag_prep::{FittedPrep, FittedStep, Scale};

use crate::Error;

const FAR_SAMPLE: f64 = 5.0;
const FAR_COHORT: f64 = 2.0;
const SMALLEST_COHORT: usize = 10;
const SPREAD_FOLD: f64 = 10.0;
/// Fewer genes, if their values are coarse, can have the same means in two cohorts.
const TELLING_GENES: usize = 10;
/// Statistics that agree this closely are of the same samples, whose order changes the rounding.
const SAME_STATISTIC: f64 = 1e-6;
/// Two samples of even a large cohort come this close only where the values are coarse.
const ROUNDING: f64 = 1e-12;

/// What a model remembers of its training data, or of the cohort that it was adapted to, to notice
/// a dataset shift.
#[derive(Clone, Debug)]
pub(super) struct ShiftCheck {
    /// Logs where the training values needed them, and then standardises each gene.
    pub(super) prep: FittedPrep,
    /// The training samples' median distance from the gene means; 0 if there is none to compare.
    pub(super) distance: f64,
    /// The training samples' median standard deviation of raw values; likewise.
    pub(super) spread: f64,
}

/// Each gene's training mean, taken on the logs where the values needed them, as a raw value.
pub(super) struct TypicalSample {
    pub(super) values: Vec<f64>,
    /// Whether they are counts per million, which a sample's depth has yet to scale.
    pub(super) per_million: bool,
}

impl TypicalSample {
    /// Leaves these genes missing.
    pub(super) fn without(mut self, genes: &[usize]) -> Self {
        for &gene in genes {
            if let Some(value) = self.values.get_mut(gene) {
                *value = f64::NAN;
            }
        }
        self
    }
}

impl ShiftCheck {
    pub(super) fn fit(values: &Matrix, stop: &Stop) -> Result<Self, Error> {
        let (prep, _) = Scale::of(values).prep_for_comparing().fit(values)?;
        stop.check()?;
        let (distances, spreads) = measure(&prep, values)?;
        stop.check()?;
        Ok(Self { prep, distance: typical(distances), spread: typical(spreads) })
    }

    /// Whether these samples have the training set's gene means, distance and spread, or `None` if
    /// those are too few or too coarse to tell by.
    pub(super) fn was_fitted_on(&self, samples: &dyn Samples) -> Option<bool> {
        if factors(&self.prep).iter().filter(|&&factor| factor > 0.0).count() < TELLING_GENES {
            return None;
        }
        let is_centred = |mean: &f64| mean.abs() < SAME_STATISTIC;
        if !self.prep.apply(samples).is_ok_and(|z| gene_means(&z).iter().all(is_centred)) {
            return Some(false);
        }
        // Cohorts whose genes were standardised beforehand all have the same means.
        let (distances, spreads) = measure(&self.prep, samples).ok()?;
        // Genes that were cut at their medians give all cohorts of one size the same few values.
        if repeats_a_value(&distances) && repeats_a_value(&spreads) {
            return None;
        }
        let agrees = |values, own: f64| (typical(values) - own).abs() <= SAME_STATISTIC * own;
        Some(agrees(distances, self.distance) && agrees(spreads, self.spread))
    }

    /// Each gene's training mean, and one over its deviation, on the logs where those were needed.
    pub(super) fn gene_statistics(&self) -> Option<(&[f64], &[f64])> {
        match self.prep.steps().last()? {
            FittedStep::GeneZ { means, factors } => Some((means, factors)),
            _ => None,
        }
    }

    pub(super) fn typical_sample(&self) -> TypicalSample {
        let mut typical = TypicalSample { values: Vec::new(), per_million: false };
        for step in self.prep.steps().iter().rev() {
            let values = typical.values.iter_mut();
            match step {
                FittedStep::GeneZ { means, .. } => typical.values = means.to_vec(),
                FittedStep::Log2 => values.for_each(|value| *value = value.exp2()),
                FittedStep::LogCpm => {
                    values.for_each(|value| *value = value.exp2() - 1.0);
                    typical.per_million = true;
                }
                _ => {}
            }
        }
        typical
    }

    pub(super) fn warnings(
        &self,
        samples: &dyn Samples,
        ids: &[String],
    ) -> Result<Vec<Note>, Error> {
        let (distances, spreads) = measure(&self.prep, samples)?;
        Ok(self.judge(distances, spreads, ids))
    }

    pub(super) fn judge(
        &self,
        distances: PerSample,
        spreads: PerSample,
        ids: &[String],
    ) -> Vec<Note> {
        let ratios = |values: Vec<Option<f64>>, typical: f64| -> Vec<(&String, f64)> {
            ids.iter()
                .zip(values)
                .filter(|_| typical > 0.0)
                .filter_map(|(id, value)| Some((id, value? / typical)))
                .collect()
        };
        let named = |ratios: &[(&String, f64)], is_odd: &dyn Fn(f64) -> bool| {
            let odd: Vec<String> = ratios
                .iter()
                .filter(|(_, ratio)| is_odd(*ratio))
                .map(|(id, ratio)| format!("{id} ({}×)", shown(*ratio, 2)))
                .collect();
            (!odd.is_empty())
                .then(|| format!("{} of {} samples", odd.len(), ids.len()))
                .zip(Some(list_some(&odd)))
        };
        let (distances, spreads) = (ratios(distances, self.distance), ratios(spreads, self.spread));
        let mut warnings = Vec::new();
        if let Some((count, names)) =
            named(&spreads, &|ratio| !(1.0 / SPREAD_FOLD..=SPREAD_FOLD).contains(&ratio))
        {
            warnings.push(Note::warning(format!(
                "{count} are on another scale than the training data, by the spread of their values: {names}. \
                 One may be logged and the other raw; their calls cannot be trusted"
            )).with_kind("other-scale"));
        }
        let middle = median(distances.iter().map(|(_, ratio)| *ratio).collect()).unwrap_or(0.0);
        if let Some((count, names)) = named(&distances, &|ratio| ratio > FAR_SAMPLE) {
            warnings.push(Note::warning(format!(
                "{count} are unlike the training data, by their distance over that of a typical training sample: {names}. \
                 Check the platform and the normalisation; their calls cannot be trusted"
            )).with_kind("outlying-samples"));
        }
        if distances.len() >= SMALLEST_COHORT && middle > FAR_COHORT {
            warnings.push(Note::warning(format!(
                "the cohort is shifted: it lies {} times as far from the training means as the training samples do. \
                 The calls may lean to one class; if it is from another batch or laboratory, adapt the model to it",
                shown(middle, 1)
            )).with_kind("shifted-cohort"));
        }
        warnings
    }
}

type PerSample = Vec<Option<f64>>;

/// Each sample's median |z| over the genes that it has and that vary, and its raw deviation.
fn measure(prep: &FittedPrep, samples: &dyn Samples) -> Result<(PerSample, PerSample), Error> {
    let standardised = prep.apply(samples)?;
    let factors = factors(prep);
    let (mut raw, mut z) = (vec![0.0; samples.gene_count()], vec![0.0; standardised.gene_count()]);
    let measure_one = |sample| {
        samples.read(sample, 0, &mut raw);
        standardised.read(sample, 0, &mut z);
        let informative = z
            .iter()
            .zip(&raw)
            .zip(factors)
            .filter(|((_, raw), factor)| !raw.is_nan() && **factor > 0.0);
        (median(informative.map(|((z, _), _)| z.abs()).collect()), spread(&raw))
    };
    Ok((0..samples.sample_count()).map(measure_one).unzip())
}

/// One over each gene's training deviation, or 0 if it had none.
fn factors(prep: &FittedPrep) -> &[f64] {
    match prep.steps().last() {
        Some(FittedStep::GeneZ { factors, .. }) => factors,
        _ => &[],
    }
}

/// The standard deviation of the values that are present, also where their squares overflow.
pub(super) fn spread(values: &[f64]) -> Option<f64> {
    let present = || values.iter().filter(|value| !value.is_nan());
    let in_units = |unit: f64| present().map(|value| value / unit).collect::<Mean>().sd().ok();
    in_units(1.0).or_else(|| {
        let largest = present().fold(0.0, |largest, value| value.abs().max(largest));
        Some(largest * in_units(largest)?)
    })
}

/// With an exponent where decimals would show too many digits, or none.
fn shown(ratio: f64, decimals: usize) -> String {
    if ratio == 0.0 || (0.005..1e6).contains(&ratio) {
        format!("{ratio:.decimals$}")
    } else {
        format!("{ratio:.1e}")
    }
}

fn repeats_a_value(values: &PerSample) -> bool {
    let mut sorted: Vec<f64> = values.iter().flatten().copied().collect();
    sorted.sort_by(f64::total_cmp);
    sorted.windows(2).any(|pair| pair[1] - pair[0] <= ROUNDING * pair[1])
}

fn typical(values: PerSample) -> f64 {
    median(values.into_iter().flatten().collect()).unwrap_or(0.0)
}

pub(super) fn median(mut values: Vec<f64>) -> Option<f64> {
    let last = values.len().checked_sub(1)?;
    let mut nth = |rank| *values.select_nth_unstable_by(rank, f64::total_cmp).1;
    Some(nth(last / 2).midpoint(nth(last.div_ceil(2))))
}
