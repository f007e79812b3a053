//! Populations whose truth is known, and cohorts drawn from them.

use genebag_cohort::{Annotations, Cohort, Roles};
use genebag_core::{Dataset, Matrix, Seed};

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

    /// A cohort with so many patients of each class. If `grouped`, a patient's samples stay together.
    pub(super) fn draw(
        &self,
        patients: &[usize],
        grouped: bool,
        seed: Seed,
    ) -> anyhow::Result<Cohort> {
        let (mut ids, mut labels, mut owners, mut values) = (vec![], vec![], vec![], vec![]);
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
                ids.push(format!("p{patient}-{sample}"));
                labels.push(format!("class {class}"));
                owners.push(format!("p{patient}"));
                for level in &levels {
                    values.push(((level + own_sd * draws.normal()) * 1e3).round() / 1e3);
                }
            }
        }
        let values = Matrix::new(ids.len(), GENES, values)?;
        let genes = (1..=GENES).map(|gene| format!("g{gene}")).collect();
        let sheet = Annotations::from_columns([("label", labels), ("patient", owners)])?;
        let mut roles = Roles::default();
        roles.group = (grouped && self.samples_per_patient > 1).then(|| "patient".into());
        Ok(Cohort::new(Dataset::new(ids, genes, values)?, sheet, &roles)?)
    }
}
