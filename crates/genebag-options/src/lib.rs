#![doc = include_str!("../README.md")]

mod further;
mod opt;
mod record;
mod respell;

#[doc(hidden)]
pub use {
    further::Further,
    opt::{Form, Opt, find},
    record::{Record, Stored},
    respell::respell,
};
