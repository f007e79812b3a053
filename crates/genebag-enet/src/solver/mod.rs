//! Minimises the objective at one λ over a working set of genes, by conjugate gradients.
//!
//! While no weight changes its sign the objective is smooth. Each iteration takes a direction that
//! is conjugate to the last, and Newton's step along it. A weight that would cross 0 stops there.

mod direction;
mod likelihood;
mod line_search;
mod model;
mod products;
mod solve;
mod start;
mod state;
mod working_set;

pub(crate) use solve::Start;
pub(crate) use state::Solver;
