//! Bags and the rules that combine members, through the public API.

mod batches;
mod bootstrap;
mod rules;
