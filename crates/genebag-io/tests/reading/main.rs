//! Reads files through the public API.

mod damage;
mod exports;
mod formats;
mod layouts;
mod limits;
mod published;
mod round_trip;
mod scratch;
mod sheets;
mod spellings;
mod tables;
