//! The generated parts of the manual: the tables in docs/reproduction.md, and docs/figures.

use std::fs;
use std::ops::Range;

use anyhow::Context;
use genebag_io::write_whole;

use super::snapshot::{self, Review};
use crate::root;

pub(super) const PAGE: &str = "docs/reproduction.md";

/// Whether the page now agrees with the table. A table that it does not show cannot disagree.
pub(super) fn review_table(name: &str, markdown: &str, review: Review) -> anyhow::Result<bool> {
    let path = root().join(PAGE);
    let mut page = fs::read_to_string(&path).context(PAGE)?;
    let Some(block) = block(&page, name)? else { return Ok(true) };
    if review == Review::Check {
        return Ok(snapshot::agree(&page[block], markdown));
    }
    page.replace_range(block, &format!("\n\n{markdown}\n"));
    write_whole(&path, page.as_bytes())?;
    Ok(true)
}

pub(super) fn accept_figure(name: &str, svg: &str) -> anyhow::Result<()> {
    let path = root().join("docs/figures").join(name).with_extension("svg");
    Ok(write_whole(&path, svg.as_bytes())?)
}

/// What lies between `<!-- NAME -->` and `<!-- /NAME -->`.
fn block(page: &str, name: &str) -> anyhow::Result<Option<Range<usize>>> {
    let (opening, closing) = (format!("<!-- {name} -->"), format!("<!-- /{name} -->"));
    let Some(start) = page.find(&opening).map(|at| at + opening.len()) else { return Ok(None) };
    let length = page[start..].find(&closing).with_context(|| format!("{PAGE} lacks {closing}"))?;
    Ok(Some(start..start + length))
}
