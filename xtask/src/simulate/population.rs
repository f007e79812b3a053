//! Populations whose truth is known, and cohorts drawn from them.

use genebag_core::Seed;
use genebag_io::Table;

const GENES: usize = 200;
/// The first genes are the markers. They go alternately up and down in the positive class.
const MARKERS: usize = 10;

/// Independent normal genes with a variance of 1 within each class.
#[derive(Clone, Copy, Debug)]
pub(super) struct Population {
    pub(super) name: &'static str,
    /// How far the markers differ between the classes.
    shift: f64,
    /// The negative and the positive patients in a cohort of 60 samples.
    pub(super) patients: [usize; 2],
    pub(super) samples_per_patient: usize,
    /// The share of each gene's variance that a patient's samples have in common.
    patient_share: f64,
}

impl Population {
    pub(super) const NOISE: Self = Self {
        name: "pure noise",
        shift: 0.0,
        patients: [30, 30],
        samples_per_patient: 1,
        patient_share: 0.0,
    };
    pub(super) const WEAK: Self = Self { name: "weak signal", shift: 0.5, ..Self::NOISE };
    pub(super) const SIGNAL: Self = Self { name: "signal", shift: 0.8, ..Self::NOISE };
    pub(super) const RARE: Self =
        Self { name: "signal, classes of 20 and 80%", patients: [48, 12], ..Self::SIGNAL };
    pub(super) const PATIENTS: Self = Self {
        name: "patient effect alone",
        shift: 0.0,
        patients: [10, 10],
        samples_per_patient: 3,
        patient_share: 0.5,
    };
    pub(super) const PATIENTS_AND_SIGNAL: Self =
        Self { name: "patient effect and signal", shift: Self::SIGNAL.shift, ..Self::PATIENTS };

    /// The expression file and the sample sheet of a cohort with so many patients of each class.
    pub(super) fn draw(&self, patients: [usize; 2], seed: Seed) -> [Table; 2] {
        let mut matrix = Table::new();
        matrix.text("sample");
        for gene in 1..=GENES {
            matrix.text(&format!("g{gene}"));
        }
        matrix.end_row();
        let mut sheet = Table::with_header(&["sample", "label", "patient"]);

        let (shared_sd, own_sd) = (self.patient_share.sqrt(), (1.0 - self.patient_share).sqrt());
        for patient in 0..patients[0] + patients[1] {
            let mut draws = seed.child("patient", patient).draws();
            let positive = patient >= patients[0];
            let level = |gene: usize| {
                let is_shifted = positive && gene < MARKERS;
                let shift = if is_shifted { [self.shift, -self.shift][gene % 2] } else { 0.0 };
                shift + shared_sd * draws.normal()
            };
            let levels: Vec<f64> = (0..GENES).map(level).collect();
            for sample in 0..self.samples_per_patient {
                let id = format!("p{patient}-{sample}");
                let label = if positive { "positive" } else { "negative" };
                sheet.text(&id).text(label).text(&format!("p{patient}")).end_row();
                matrix.text(&id);
                for level in &levels {
                    matrix.number(((level + own_sd * draws.normal()) * 1e3).round() / 1e3);
                }
                matrix.end_row();
            }
        }
        [matrix, sheet]
    }
}
