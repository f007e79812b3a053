//! The generated tables of a page of the manual, each between `<!-- NAME -->` and `<!-- /NAME -->`.

use std::fs;
use std::ops::Range;

use anyhow::Context;
use genebag_io::write_whole;

use crate::root;

/// `None` if the page does not show the table.
pub(crate) fn read_table(page: &str, name: &str) -> anyhow::Result<Option<String>> {
    let (text, block) = find(page, name)?;
    Ok(block.map(|block| text[block].into()))
}

/// Leaves a page as it is if it does not show the table.
pub(crate) fn write_table(page: &str, name: &str, markdown: &str) -> anyhow::Result<()> {
    if let (mut text, Some(block)) = find(page, name)? {
        text.replace_range(block, &format!("\n\n{markdown}\n"));
        write_whole(&root().join(page), text.as_bytes())?;
    }
    Ok(())
}

/// The page's text, and the table's place in it.
fn find(page: &str, name: &str) -> anyhow::Result<(String, Option<Range<usize>>)> {
    let text = fs::read_to_string(root().join(page)).with_context(|| page.to_string())?;
    let (opening, closing) = (format!("<!-- {name} -->"), format!("<!-- /{name} -->"));
    let Some(start) = text.find(&opening).map(|at| at + opening.len()) else {
        return Ok((text, None));
    };
    let length = text[start..].find(&closing).with_context(|| format!("{page} lacks {closing}"))?;
    Ok((text, Some(start..start + length)))
}
