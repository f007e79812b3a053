//! Cohorts in batches, and how the classes are spread over them.

use genebag_cohort::{Annotations, Cohort, Roles};
use genebag_core::{Dataset, Matrix, Seed};

const GENES: usize = 200;
/// These differ between the classes, alternately up and down.
const MARKERS: usize = 10;
/// The deviation of the log of the factor by which a batch stretches a gene, per unit of shift.
const STRETCH: f64 = 0.15;

/// Samples in batches, which may also stand for sites or patients.
#[derive(Clone, Copy)]
pub(super) struct Design {
    pub(super) name: &'static str,
    /// So many batches, each with so many negative and positive samples.
    pub(super) batches: &'static [(usize, [usize; 2])],
    pub(super) cv: &'static str,
}

/// Both are in standard deviations of a gene within a class and batch.
#[derive(Clone, Copy)]
pub(super) struct Effects {
    /// How far the markers differ between the classes.
    pub(super) signal: f64,
    /// The deviation of the shift that a batch gives a gene.
    pub(super) batch: f64,
}

impl Design {
    /// One seed gives the same samples under any effects.
    pub(super) fn draw(&self, effects: Effects, seed: Seed) -> anyhow::Result<Cohort> {
        let mut roles = Roles::default();
        roles.batch = Some("batch".into());
        self.draw_with(&roles, effects, seed)
    }

    /// The column `batch` plays the part that `roles` gives it.
    pub(super) fn draw_with(
        &self,
        roles: &Roles,
        effects: Effects,
        seed: Seed,
    ) -> anyhow::Result<Cohort> {
        let (mut labels, mut names, mut values) = (Vec::new(), Vec::new(), Vec::new());
        let batches = self.batches.iter().flat_map(|&(count, sizes)| vec![sizes; count]);
        for (batch, [negatives, positives]) in batches.enumerate() {
            let mut draws = seed.child("batch", batch).draws();
            let mut effect = || effects.batch * draws.normal();
            let genes: Vec<(f64, f64)> =
                (0..GENES).map(|_| (effect(), (STRETCH * effect()).exp())).collect();
            for sample in 0..negatives + positives {
                let is_positive = sample >= negatives;
                labels.push(format!("class {}", u8::from(is_positive)));
                names.push(format!("batch {batch}"));
                for (gene, (shift, stretch)) in genes.iter().enumerate() {
                    let is_raised = is_positive && gene < MARKERS;
                    let signal =
                        if is_raised { [1.0, -1.0][gene % 2] * effects.signal } else { 0.0 };
                    values.push(shift + stretch * (signal + draws.normal()));
                }
            }
        }
        let ids = |letter: char, count| (0..count).map(|at| format!("{letter}{at:03}")).collect();
        let values = Matrix::new(labels.len(), GENES, values)?;
        let dataset = Dataset::new(ids('s', labels.len()), ids('g', GENES), values)?;
        let sheet = Annotations::from_columns([("label", labels), ("batch", names)])?;
        Ok(Cohort::new(dataset, sheet, roles)?)
    }
}
