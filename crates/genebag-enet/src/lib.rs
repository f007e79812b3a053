#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod columns;
mod elastic_net;
mod error;
mod exact;
mod linear;
mod path;
mod penalty;
mod refit;
mod response;
mod screen;
mod solver;
mod step;
mod tracer;
mod vector;

pub use elastic_net::ElasticNet;
pub use error::Error;
pub use path::Path;
pub use refit::Refit;
pub use step::Step;
