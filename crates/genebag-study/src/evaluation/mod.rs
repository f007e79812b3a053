//! Running a plan, and what that gives: the results, and the long tables row by row.

mod finished;
mod rows;
mod running;

pub use finished::Evaluation;
pub use rows::{GeneRow, PredictionRow, SplitRow};
