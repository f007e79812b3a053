//! A fixed list of genes. Nothing can tell whether it was chosen on these samples.

use super::check::Check;
use crate::data::Data;
use crate::finding::Finding;

pub(super) const CHECK: Check = Check::new("fixed-gene-list", look);

/// It does not count as inflating, or no published signature could get a plain verdict.
fn look(data: &Data<'_>) -> Option<Finding> {
    let seen = "a fixed list of genes gives an honest estimate only if it was chosen without these \
                samples, which genebag cannot check";
    let advice = "if it was not, leave out --gene-list, so that each training set chooses its own";
    data.has_gene_list.then(|| Finding::new(seen, advice))
}
