//! No command destroys a result, an input or unfinished work.

mod edited_studies;
mod formats;
mod inputs;
mod kinds;
mod locks;
mod paths;
#[cfg(unix)]
mod permissions;
mod runs;
mod saving_models;
mod tuned_shards;
mod unfinished;
