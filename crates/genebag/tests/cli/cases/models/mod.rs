//! What a model computes and stores.

mod class_probabilities;
mod file_formats;
mod flat_prep;
mod moved_threshold;
mod ties;
