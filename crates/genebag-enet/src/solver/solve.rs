//! The solver's loop, and its other entrances to the vector instructions.

use genebag_core::{Stop, Stopped};
use pulp::{Arch, Simd, WithSimd};

use super::products::correlate;
use super::state::Solver;
use crate::columns::Columns;
use crate::penalty::Penalty;
use crate::vector::Lanes;

/// For one λ. Five are usual on a path, and twenty for a bag.
const MOST_ITERATIONS: usize = 10_000;

/// Where the iterations begin.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Start {
    /// At the weights as they were admitted.
    Fresh,
    /// At a guess from the last solutions, for the next λ of a path.
    Extrapolated,
    /// At the last solution, after more genes were admitted.
    Resumed,
}

impl Solver {
    /// Minimises the objective over the working sets. Returns whether it converged.
    pub(crate) fn solve(
        &mut self,
        columns: &Columns,
        penalty: Penalty,
        start: Start,
        stop: &Stop,
    ) -> Result<bool, Stopped> {
        Arch::new().dispatch(Solve { solver: self, columns, penalty, start, stop })
    }

    /// For each of the columns, how fast the loss falls with the weight of the gene as it is.
    pub(crate) fn gradients(&self, score: usize, columns: &Columns, places: &[usize]) -> Vec<f64> {
        let residuals = self.residuals(score);
        Arch::new().dispatch(Gradients { columns, places, residuals })
    }
}

struct Solve<'a> {
    solver: &'a mut Solver,
    columns: &'a Columns,
    penalty: Penalty,
    start: Start,
    stop: &'a Stop,
}

impl WithSimd for Solve<'_> {
    type Output = Result<bool, Stopped>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        let Self { solver, columns, penalty, start, stop } = self;
        if start == Start::Extrapolated {
            solver.extrapolate(simd);
        }
        if start != Start::Resumed {
            solver.score_afresh(simd, columns);
        }
        solver.impose(simd, penalty);

        let mut last_size = f32::INFINITY;
        for _ in 0..MOST_ITERATIONS {
            stop.check()?;
            let descent = solver.find_descent(simd, columns);
            if descent.optimal {
                return Ok(true);
            }
            // Polak and Ribière's rule, which forgets the last direction when it stops helping.
            let momentum = ((descent.size - descent.overlap) / last_size).max(0.0);
            let line = solver.turn(simd, momentum);
            if solver.follow(simd, columns, &line) {
                last_size = descent.size;
            } else if momentum > 0.0 {
                last_size = f32::INFINITY;
            } else {
                break;
            }
        }
        Ok(false)
    }
}

struct Gradients<'a> {
    columns: &'a Columns,
    places: &'a [usize],
    residuals: &'a [Lanes],
}

impl WithSimd for Gradients<'_> {
    type Output = Vec<f64>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        let Self { columns, places, residuals } = self;
        let mut standardised = vec![0.0; places.len()];
        correlate(simd, &columns.list, places, residuals, &mut standardised);
        let deviations = places.iter().map(|&place| columns.list[place].deviation);
        deviations
            .zip(standardised)
            .map(|(deviation, gradient)| deviation * f64::from(gradient))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use genebag_core::{Labels, Matrix, Seed};

    use super::*;
    use crate::response::Response;

    #[test]
    fn the_width_of_the_vectors_changes_no_result() {
        for classes in [2, 3] {
            let (mut draws, stop) = (Seed::new(1).draws(), &Stop::new());
            let values = Matrix::from_fn(45, 37, |_, _| draws.normal());
            let labels = Labels::new((0..45).map(|sample| sample % classes).collect(), classes);
            let response = Response::new(&labels.unwrap(), None).unwrap();
            let mut columns = Columns::new(45);
            columns.read(&values, &response.weights, &Vec::from_iter(0..37), stop).unwrap();
            let penalty = Penalty { lambda: 0.02, alpha: 0.5, tolerance: 1e-3 };

            let solve_with = |instructions: Arch| {
                let (columns, solver) =
                    (&columns, &mut Solver::new(&response, &response.prior_scores()));
                for score in 0..response.scored_classes().len() {
                    for &place in &columns.by_gene {
                        solver.admit(score, columns, place, 0.0);
                    }
                }
                let start = Start::Fresh;
                assert_eq!(
                    instructions.dispatch(Solve { solver, columns, penalty, start, stop }),
                    Ok(true)
                );
                solver.model(columns, false).unwrap()
            };
            let plain = solve_with(Arch::Scalar);
            assert!(plain.genes.len() > 10);
            assert_eq!(solve_with(Arch::new()), plain);
            #[cfg(target_arch = "x86_64")]
            if let Some(avx2) = pulp::x86::V3::try_new() {
                assert_eq!(solve_with(Arch::V3(avx2)), plain);
            }
        }
    }
}
