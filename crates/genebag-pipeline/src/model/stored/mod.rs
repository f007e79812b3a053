//! The model file.
//!
//! A model is saved to `format2` and loaded from it. `upgrade` and `downgrade` lead between that and
//! `format1`, which is written wherever it loses nothing, so that the first release opens the file.

mod batches;
mod clinical;
mod downgrade;
mod file;
mod format1;
mod format2;
mod loading;
#[cfg(test)]
mod loading_tests;
mod provenance;
mod saving;
mod symbols;
mod upgrade;
