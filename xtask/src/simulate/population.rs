//! Populations whose truth is known, and cohorts drawn from them.

use genebag_core::Seed;
use genebag_io::Table;

const GENES: usize = 200;
/// Each class but the first has so many genes of its own, which go alternately up and down.
const MARKERS: usize = 10;

/// Independent normal genes with a variance of 1 within each class.
#[derive(Clone, Copy, Debug)]
pub(super) struct Population {
    pub(super) name: &'static str,
    /// How far the markers differ between the classes.
    shift: f64,
    /// The patients of each class in a cohort of 60 samples.
    pub(super) patients: &'static [usize],
    pub(super) samples_per_patient: usize,
    /// The share of each gene's variance that a patient's samples have in common.
    patient_share: f64,
}

impl Population {
    pub(super) const NOISE: Self = Self {
        name: "pure noise",
        shift: 0.0,
        patients: &[30, 30],
        samples_per_patient: 1,
        patient_share: 0.0,
    };
    pub(super) const WEAK: Self = Self { name: "weak signal", shift: 0.5, ..Self::NOISE };
    pub(super) const SIGNAL: Self = Self { name: "signal", shift: 0.8, ..Self::NOISE };
    pub(super) const RARE: Self =
        Self { name: "signal, classes of 20 and 80%", patients: &[48, 12], ..Self::SIGNAL };
    pub(super) const THREE: Self =
        Self { name: "signal, three classes", shift: 1.2, patients: &[20, 20, 20], ..Self::NOISE };
    pub(super) const PATIENTS: Self = Self {
        name: "patient effect alone",
        shift: 0.0,
        patients: &[10, 10],
        samples_per_patient: 3,
        patient_share: 0.5,
    };
    pub(super) const PATIENTS_AND_SIGNAL: Self =
        Self { name: "patient effect and signal", shift: Self::SIGNAL.shift, ..Self::PATIENTS };

    /// The expression file and the sample sheet of a cohort with so many patients of each class.
    pub(super) fn draw(&self, patients: &[usize], seed: Seed) -> [Table; 2] {
        let mut matrix = Table::new();
        matrix.text("sample");
        for gene in 1..=GENES {
            matrix.text(&format!("g{gene}"));
        }
        matrix.end_row();
        let mut sheet = Table::with_header(&["sample", "label", "patient"]);

        let (shared_sd, own_sd) = (self.patient_share.sqrt(), (1.0 - self.patient_share).sqrt());
        let classes = patients.iter().enumerate().flat_map(|(class, &size)| vec![class; size]);
        for (patient, class) in classes.enumerate() {
            let mut draws = seed.child("patient", patient).draws();
            let level = |gene: usize| {
                let is_shifted = gene / MARKERS + 1 == class;
                let shift = if is_shifted { [self.shift, -self.shift][gene % 2] } else { 0.0 };
                shift + shared_sd * draws.normal()
            };
            let levels: Vec<f64> = (0..GENES).map(level).collect();
            for sample in 0..self.samples_per_patient {
                let id = format!("p{patient}-{sample}");
                sheet
                    .text(&id)
                    .text(&format!("class {class}"))
                    .text(&format!("p{patient}"))
                    .end_row();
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
