//! Cohorts with nothing wrong, of many sizes, class shares, scales and strengths of signal.

use genebag_core::Draws;

use super::draft::Draft;

const SAMPLES: [usize; 4] = [12, 30, 60, 200];
const SHARES: [&[usize]; 3] = [&[1, 1], &[5, 1], &[1, 1, 1]];
const GENES: [usize; 4] = [16, 60, 300, 1500];
/// The shift of a marker, in log2. The genes' own deviation is about 0.7.
const SIGNALS: [f64; 4] = [0.0, 0.5, 1.0, 3.0];
const SCALES: [Scale; 8] = [
    Scale::Logs,
    Scale::LogRatios,
    Scale::Intensities,
    Scale::Counts,
    Scale::EstimatedCounts,
    Scale::LoggedCounts,
    Scale::Fpkm,
    Scale::Proportions,
];

#[derive(Clone, Copy, Debug)]
enum Scale {
    Logs,
    LogRatios,
    Intensities,
    Counts,
    EstimatedCounts,
    LoggedCounts,
    Fpkm,
    Proportions,
}

#[derive(Clone, Copy)]
pub(super) struct Design {
    samples: usize,
    shares: &'static [usize],
    genes: usize,
    signal: f64,
    scale: Scale,
}

impl Design {
    pub(super) fn draw(draws: &mut Draws) -> Self {
        Self {
            samples: SAMPLES[draws.below(SAMPLES.len())],
            shares: SHARES[draws.below(SHARES.len())],
            genes: GENES[draws.below(GENES.len())],
            signal: SIGNALS[draws.below(SIGNALS.len())],
            scale: SCALES[draws.below(SCALES.len())],
        }
    }

    pub(super) fn levels(&self) -> [String; 5] {
        [
            format!("{} samples", self.samples),
            format!("classes of {:?}", self.shares),
            format!("{} genes", self.genes),
            format!("a signal of {}", self.signal),
            format!("{:?}", self.scale),
        ]
    }

    /// Each class but the first has a tenth of the genes as markers, which all rise. There are also
    /// batches, control probes and sometimes gaps, none of which has to do with the class.
    pub(super) fn cohort(&self, draws: &mut Draws) -> Draft {
        let parts: usize = self.shares.iter().sum();
        let sizes: Vec<usize> =
            self.shares.iter().map(|share| share * self.samples / parts).collect();
        let mut batches: Vec<usize> = (0..sizes.iter().sum()).map(|sample| sample % 3).collect();
        draws.shuffle(&mut batches);
        let is_marker = |class: usize, gene: usize| class > 0 && gene % 10 == class;
        let mut draft = Draft::noise(&sizes, self.genes, draws)
            .in_batches(&batches, draws)
            .map(|value, at| value + if is_marker(at.class, at.gene) { self.signal } else { 0.0 });
        for gene in [0, 10] {
            draft.genes[gene] = format!("AFFX-{gene}");
        }
        name_samples(&mut draft, draws.below(4));
        let gaps = [0.0, 0.0, 0.05][draws.below(3)];
        self.measured(draft, draws)
            .map(|value, _| if draws.uniform() < gaps { f64::NAN } else { value })
    }

    fn measured(&self, draft: Draft, draws: &mut Draws) -> Draft {
        // Sequencing sees a wider range than an array, down to no reads.
        let mut reads = |draft: Draft| {
            let levels: Vec<f64> = (0..self.genes).map(|_| 2.0 * draws.normal() - 1.0).collect();
            draft.map(|value, at| value + levels[at.gene]).sequenced(draws)
        };
        match self.scale {
            Scale::Logs => draft,
            Scale::LogRatios => {
                let means = genebag_linalg::gene_means(&draft.values);
                draft.map(|value, at| value - means[at.gene])
            }
            Scale::Intensities => draft.map(|value, _| value.exp2()),
            Scale::Counts => reads(draft),
            Scale::EstimatedCounts => {
                reads(draft).map(|count, _| count * (0.9 + 0.2 * draws.uniform()))
            }
            Scale::LoggedCounts => reads(draft).map(|count, _| (count + 1.0).log2()),
            Scale::Fpkm => reads(draft).map(|count, at| count / (10 + at.gene % 40) as f64),
            Scale::Proportions => draft.map(|value, _| 1.0 / (1.0 + (7.0 - value).exp2())),
        }
    }
}

/// Ids with stems that are no individuals: the class, a plate's well, or a barcode's hospital.
fn name_samples(draft: &mut Draft, style: usize) {
    let mut counts = [0; 3];
    for (sample, &class) in draft.classes.iter().enumerate() {
        counts[class] += 1;
        draft.ids[sample] = match style {
            0 => format!("{}_{}", draft.class_names[class], counts[class]),
            1 => format!("plate{}_{}", sample / 4, sample % 4),
            2 => format!("TCGA-A{}-{sample:04}-01A", sample % 7),
            _ => format!("GSM{}.CEL", 1000 + sample),
        };
    }
}
