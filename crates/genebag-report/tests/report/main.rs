//! The pages and figures, made from real runs on small simulated cohorts.

#[cfg(unix)]
mod browser;
#[cfg(unix)]
mod chromium;
mod cohort;
mod figures;
mod names;
mod prediction;
mod reading;
mod study;
