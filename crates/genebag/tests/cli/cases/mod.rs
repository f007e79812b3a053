//! Kinds of fault, each with its right outcome. The inputs are in fixtures/cases.

mod audit;
mod batches;
mod cost;
mod designs;
mod formats;
mod lost_work;
mod models;
mod new_cohorts;
mod tables;
