//! Finds the few genes whose gradient may reach a threshold, without computing most gradients.
//!
//! Both of its shortcuts bound their own errors, so no gene is ever missed.

mod bounds;
mod probe;
mod products;
mod rounding;
mod sketch;

pub(crate) use bounds::Screen;
pub(crate) use sketch::Sketch;
