//! Reads the solver's weights back in the genes' own units.

use genebag_core::Matrix;

use super::state::Solver;
use crate::Error;
use crate::columns::Columns;
use crate::linear::Linear;
use crate::vector::LANES;

impl Solver {
    /// The model on the genes in use, or on all columns if `keep_unused`.
    pub(crate) fn model(&self, columns: &Columns, keep_unused: bool) -> Result<Linear, Error> {
        let mut standardised = Matrix::zeros(self.sets.len(), columns.list.len());
        let mut listed = vec![keep_unused; columns.list.len()];
        for (score, set) in self.sets.iter().enumerate() {
            let row = standardised.row_mut(score);
            for (places, terms) in set.places.chunks(LANES).zip(&set.terms) {
                for (&place, &weight) in places.iter().zip(&terms.weight.0) {
                    row[place] = f64::from(weight);
                    listed[place] |= weight != 0.0;
                }
            }
        }
        let mut places = columns.by_gene.clone();
        let mut count = 0;
        for &place in &columns.by_gene {
            places[count] = place;
            count += usize::from(listed[place]);
        }
        places.truncate(count);

        let mut weights = Matrix::zeros(self.sets.len(), places.len());
        let mut intercepts = Vec::new();
        for (score, standardised) in standardised.iter_rows().enumerate() {
            let mut intercept = standardised[Columns::INTERCEPT];
            for (weight, &place) in weights.row_mut(score).iter_mut().zip(&places) {
                let column = &columns.list[place];
                *weight = standardised[place] / column.deviation.max(f64::MIN_POSITIVE);
                intercept -= *weight * column.mean;
            }
            intercepts.push(intercept);
        }
        if !intercepts.iter().all(|intercept| intercept.is_finite()) {
            return Err(Error::NotFinite);
        }
        let genes = places.iter().map(|&place| columns.list[place].gene).collect();
        Ok(Linear::new(genes, weights, intercepts))
    }
}
