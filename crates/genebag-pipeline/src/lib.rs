#![doc = include_str!("../README.md")]

mod batches;
mod candidates;
mod clinical;
mod columns;
mod compat;
mod decision;
mod error;
mod folds;
mod genes;
mod hash;
mod input;
mod learner;
mod memory;
mod method;
mod mixture;
mod model;
mod new_batch;
mod operating_point;
mod options;
mod outcome;
mod paired;
mod pipeline;
mod predictions;
mod ranking;
mod reduction;
mod references;
mod score_scale;
mod scores;
mod selection;
mod settings;
mod test_result;
mod ties;
mod tuning;

use genebag_cohort::gene_ids;

#[doc(hidden)]
pub use batches::{calibrated_prevalences, new_batch_notes};
#[doc(hidden)]
pub use clinical::Covariates;
pub use compat::{choose_prep, control_probe_warning};
#[doc(hidden)]
pub use decision::DecisionSettings;
pub use error::Error;
pub use genebag_bagging::Rule;
pub use genes::Genes;
pub use hash::data_hash;
#[doc(hidden)]
pub use hash::hash_with_batches;
#[doc(hidden)]
pub use input::Input;
pub use input::{prep_for, steps_in_use};
#[doc(hidden)]
pub use memory::{Sizes, loading_memory};
pub use method::Method;
pub use model::{
    Adaptation, Adapting, Model, Signature, SignatureCovariate, SignatureGene, Training,
};
#[doc(hidden)]
pub use operating_point::OperatingPoint;
pub use outcome::{GeneSetOutcome, MethodOutcome};
#[doc(hidden)]
pub use paired::unpaired_method_note;
pub use pipeline::Pipeline;
pub use predictions::Predictions;
pub use ranking::{RankSettings, RankedGene, rank_genes};
pub use settings::{DEFAULT_SEED, MethodSettings};
#[doc(hidden)]
pub use ties::TieCount;
