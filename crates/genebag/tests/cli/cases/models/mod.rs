//! What a model computes and stores.

mod flat_prep;
