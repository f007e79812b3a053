//! One fitted method: training it, applying it to a new cohort, and storing it.

mod abstentions;
mod alignment;
mod direction;
mod ensemble;
mod fitted;
mod footprint;
mod recognition;
mod shift;
mod stored;
mod training;

pub use fitted::Model;
pub use training::Training;
