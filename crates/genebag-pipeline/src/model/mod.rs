//! One fitted method: training it, adapting and applying it to a new cohort, and storing it.

mod abstentions;
mod adapt;
mod adaptation;
mod alignment;
mod batches;
mod conforming;
mod covariates;
mod decision;
mod description;
mod direction;
mod ensemble;
mod fitted;
mod footprint;
mod gene_names;
mod in_batches;
mod in_groups;
mod panel;
mod panel_shift;
mod predicting;
mod recognition;
mod shift;
mod signature;
mod stored;
mod training;
mod training_notes;

pub use adapt::Adapting;
pub use adaptation::Adaptation;
pub use fitted::Model;
pub use signature::{Signature, SignatureCovariate, SignatureGene};
pub use training::Training;
