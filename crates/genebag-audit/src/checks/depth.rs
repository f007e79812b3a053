//! Sequencing depth, or the overall level of an array, that follows the class.
//!
//! Such a difference moves nearly all genes of like abundance the same way, and biology does not.

use std::ops::Range;

use genebag_core::{Labels, Matrix};
use genebag_prep::{Prep, Scale};

use super::check::Check;
use crate::contrast::{Contrast, Contrasts, LEVEL};
use crate::data::Data;
use crate::data::PreparedValues;
use crate::finding::Finding;
use crate::sketch::{SKETCH_GENES, gathered, moments, spread, standardised};

pub(super) const CHECK: Check =
    Check::new("depth-follows-class", look).unless(&["mixed-scales", "zeros-for-missing"]);

/// In a smaller panel, a level that follows the class may be the very signal.
const FEWEST_GENES: usize = 40;
/// What the prep leaves of it is looked for in so many genes.
const MOST_GENES: usize = 4096;

fn look(data: &Data<'_>) -> Option<Finding> {
    let contrast = common_shift(&data.sketch.standardised, data.labels)
        .or_else(|| common_shift(&standardised(&detected(&data.sketch.raw)), data.labels))?;
    if !keeps_a_shift(data, data.prepared()?) {
        return None;
    }
    let seen = format!(
        "the {} follows the class: nearly all genes are {} in {}, and the prep steps {} let that \
         reach the classifier",
        if data.scale.is_of_reads() {
            "sequencing depth"
        } else {
            "depth or overall level of the samples"
        },
        if contrast.is_higher { "higher" } else { "lower" },
        data.class_name(contrast.class),
        data.prep
    );
    let cures = cures(data.scale);
    let works = |steps: &&&str| {
        let prep = steps.parse::<Prep>().ok().filter(|prep| *prep != data.prep);
        let prepared = prep.and_then(|prep| PreparedValues::new(&prep, data.values));
        prepared.is_some_and(|prepared| !keeps_a_shift(data, &prepared))
    };
    let finding = match cures.iter().find(works) {
        Some(&steps) => Finding::new(seen, "remove it with").cured_by("prep", [steps]),
        None => Finding::new(
            seen,
            format!(
                "the steps {} remove only a part of it, so give the raw counts or intensities, or \
                 thin all samples to one depth",
                cures[0]
            ),
        ),
    };
    Some(finding.inflating())
}

/// From the mildest. Genes of few reads keep a trace of the depth after any rescaling.
fn cures(scale: Scale) -> &'static [&'static str] {
    const UPPER_RANKS: [&str; 2] = ["rank,clip=0.25:1,gene-z", "rank,clip=0.5:1,gene-z"];
    if scale.is_of_reads() {
        &[
            "log-cpm,gene-z",
            "vary=0:30,log-cpm,gene-z",
            "vary=0:100,log-cpm,gene-z",
            "vary=0:300,log-cpm,gene-z",
            "vary=0:1000,log-cpm,gene-z",
        ]
    } else if scale.needs_log() {
        &["floor,log2,sample-z,gene-z", UPPER_RANKS[0], UPPER_RANKS[1]]
    } else {
        &["sample-z,gene-z", UPPER_RANKS[0], UPPER_RANKS[1]]
    }
}

/// 1 where a gene was seen. Counts per million keep their depth in their zeros.
fn detected(raw: &Matrix) -> Matrix {
    Matrix::from_fn(raw.rows(), raw.columns(), |sample, gene| f64::from(raw[(sample, gene)] != 0.0))
}

fn keeps_a_shift(data: &Data<'_>, prepared: &PreparedValues<'_>) -> bool {
    let columns = by_abundance(data.values, &prepared.genes);
    let is_shifted = |band: Range<usize>| {
        let own = gathered(&prepared.values, &spread(&columns[band], SKETCH_GENES));
        common_shift(&standardised(&own), data.labels).is_some()
    };
    bands(columns.len()).into_iter().any(is_shifted)
}

/// The places in `genes` of an even spread of those that vary, from the lowest.
fn by_abundance(values: &Matrix, genes: &[usize]) -> Vec<usize> {
    let mut means = Vec::new();
    for places in spread(&Vec::from_iter(0..genes.len()), MOST_GENES).chunks(SKETCH_GENES) {
        let own: Vec<usize> = places.iter().map(|&place| genes[place]).collect();
        for (values, &place) in gathered(values, &own).transposed().iter_rows().zip(places) {
            let (mean, deviation) = moments(values);
            means.extend((deviation > 0.0).then_some((mean, place)));
        }
    }
    means.sort_by(|a, b| a.0.total_cmp(&b.0));
    means.into_iter().map(|(_, place)| place).collect()
}

/// All genes, then bands that double from the lowest, since a trace of depth stays longest there.
fn bands(genes: usize) -> Vec<Range<usize>> {
    let (mut bands, mut start) = (Vec::new(), 0);
    bands.push(0..genes);
    while start + FEWEST_GENES <= genes {
        let end = genes.min(start + start.clamp(FEWEST_GENES, SKETCH_GENES));
        bands.push(start..end);
        start = end;
    }
    bands
}

/// The class in which the samples' mean differs, if nearly every gene differs the same way.
fn common_shift(standardised: &Matrix, labels: &Labels) -> Option<Contrast> {
    let genes = standardised.columns();
    if genes < FEWEST_GENES {
        return None;
    }
    let levels: Vec<f64> = standardised.iter_rows().map(|row| row.iter().sum()).collect();
    let contrast = Contrasts::new(labels).of_means(|sample| levels[sample])?;
    let mut sums = vec![0.0; genes];
    for (row, &class) in standardised.iter_rows().zip(labels.classes()) {
        if class == contrast.class {
            genebag_linalg::add_scaled(&mut sums, 1.0, row);
        }
    }
    let along = sums.iter().filter(|&&sum| (sum > 0.0) == contrast.is_higher).count();
    // Markers in a third of the genes make two thirds, and chance adds up to two standard errors.
    let most_by_biology = 0.7 + 1.0 / (genes as f64).sqrt();
    (contrast.p_value < LEVEL && along as f64 > most_by_biology * genes as f64).then_some(contrast)
}
