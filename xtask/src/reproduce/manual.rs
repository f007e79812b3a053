//! The generated parts of the manual: the tables in docs/methods/reproduction.md, and docs/figures.

use genebag_io::write_whole;

use super::snapshot::{self, Review};
use crate::manual::{read_table, write_table};
use crate::root;

pub(super) const PAGE: &str = "docs/methods/reproduction.md";

/// Whether the page now agrees with the table. A table that it does not show cannot disagree.
pub(super) fn review_table(name: &str, markdown: &str, review: Review) -> anyhow::Result<bool> {
    if review == Review::Check {
        return Ok(read_table(PAGE, name)?.is_none_or(|shown| snapshot::agree(&shown, markdown)));
    }
    write_table(PAGE, name, markdown)?;
    Ok(true)
}

pub(super) fn accept_figure(name: &str, svg: &str) -> anyhow::Result<()> {
    let path = root().join("docs/figures").join(name).with_extension("svg");
    Ok(write_whole(&path, svg.as_bytes())?)
}
