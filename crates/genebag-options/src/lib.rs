#![doc = include_str!("../README.md")]

mod further;
mod opt;
mod record;

#[doc(hidden)]
pub use {
    further::Further,
    opt::{Form, Opt, find},
    record::{Record, Stored},
};
