//! A model on samples that differ from its own.
