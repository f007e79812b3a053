//! What a model computes and stores.

mod class_probabilities;
mod few_genes;
mod file_formats;
mod flat_prep;
mod moved_threshold;
mod pairs;
mod ties;
