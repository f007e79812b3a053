//! Results that are too good, and what the audit says of them.

mod advice;
mod columns;
mod depth;
mod labels;
mod leaks;
mod replicates;
mod scales;
mod showing;
