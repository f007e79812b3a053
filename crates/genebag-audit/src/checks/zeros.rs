//! Zeros that stand for missing values, as in proteomics.

use std::collections::HashSet;

use genebag_core::{Matrix, counted};

use super::check::Check;
use crate::data::Data;
use crate::finding::Finding;
use crate::sketch::quantile;

pub(super) const CHECK: Check = Check::new("zeros-for-missing", look).unless(&["mixed-scales"]);

/// One or two columns with zeros are codes, such as 0 and 1.
const FEWEST_GENES: usize = 3;

/// Where the zeros are, apart from samples of nothing else.
struct Zeros {
    count: usize,
    samples: Vec<usize>,
    genes: HashSet<usize>,
    /// The lowest positive value in those samples.
    next_value: f64,
    /// The samples whose own lowest positive value comes several times.
    tied: usize,
}

fn look(data: &Data<'_>) -> Option<Finding> {
    if data.scale.is_of_reads() || data.sketch.raw.as_slice().iter().any(|&value| value < 0.0) {
        return None;
    }
    let zeros = find_zeros(data);
    // However counts were rescaled, each sample has many genes of one read just above its zeros.
    let are_counts = 2 * zeros.tied > zeros.samples.len() || have_one_total(data.values);
    if zeros.genes.len() < FEWEST_GENES || are_counts || !is_far_from_zero(data, zeros.next_value) {
        return None;
    }
    let seen = format!(
        "{} hold {}, and no other value below {}, so the zeros may be missing values that the \
         classifier would take for extreme ones",
        counted(zeros.genes.len(), "gene"),
        counted(zeros.count, "zero"),
        zeros.next_value
    );
    let finding = Finding::new(seen, "if so, pass").cured_by_switch("zeros-missing");
    Some(finding.in_samples(data.sample_ids(zeros.samples)))
}

fn find_zeros(data: &Data<'_>) -> Zeros {
    let (samples, genes) = (Vec::new(), HashSet::new());
    let mut zeros = Zeros { count: 0, samples, genes, next_value: f64::INFINITY, tied: 0 };
    for (sample, row) in data.values.iter_rows().enumerate().filter(|(_, row)| row.contains(&0.0)) {
        let (own, others): (Vec<usize>, Vec<usize>) =
            data.genes.iter().partition(|&&gene| row[gene] == 0.0);
        let least = others.iter().map(|&gene| row[gene]).fold(f64::INFINITY, f64::min);
        if !own.is_empty() && least.is_finite() {
            zeros.count += own.len();
            zeros.samples.push(sample);
            zeros.genes.extend(own);
            zeros.next_value = zeros.next_value.min(least);
            zeros.tied +=
                usize::from(others.iter().filter(|&&gene| row[gene] == least).count() > 2);
        }
    }
    zeros
}

fn is_far_from_zero(data: &Data<'_>, lowest: f64) -> bool {
    if data.scale.needs_log() {
        return lowest > 10.0;
    }
    let mut positive = data.sketch.raw.as_slice().to_vec();
    positive.retain(|&value| value > 0.0);
    lowest > 1.0 && lowest > quantile(&mut positive, 0.75) - quantile(&mut positive, 0.25)
}

/// Counts per million do, also as logs after adding 1. In a small panel, one read is many of them.
fn have_one_total(values: &Matrix) -> bool {
    let unlogs: [fn(f64) -> f64; 3] = [|value| value, |value| value.exp2() - 1.0, f64::exp_m1];
    unlogs.into_iter().any(|unlog| {
        let total = |row: &[f64]| row.iter().filter(|it| !it.is_nan()).map(|&it| unlog(it)).sum();
        let totals: Vec<f64> =
            values.iter_rows().map(total).filter(|&it| it > 0.0).take(20).collect();
        totals.iter().all(|total| (total / totals[0] - 1.0).abs() < 0.01)
    })
}
