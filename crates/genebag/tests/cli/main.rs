//! The `genebag` command, run as a user runs it.

mod adapting;
mod cases;
mod cohort;
mod covariates;
mod folders;
mod help;
mod inspecting;
mod layering;
mod learning;
mod learning_curve;
mod library;
mod options;
mod pairs;
mod platforms;
mod predicting;
mod probabilities;
mod published;
mod reference;
mod repeatability;
mod sandbox;
mod shards;
mod signature;
mod sparse;
mod stored;
mod tutorial;
mod validation;
