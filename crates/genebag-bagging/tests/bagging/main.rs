//! Bags and the rules that combine members, through the public API.

mod bootstrap;
mod rules;
