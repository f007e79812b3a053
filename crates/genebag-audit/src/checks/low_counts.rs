//! Genes of a few reads at the head of the ranking, where chance has put them.

use genebag_core::some_quoted;
use genebag_prep::Scale;
use genebag_select::Filter;

use super::check::Check;
use crate::data::Data;
use crate::finding::Finding;

pub(super) const CHECK: Check =
    Check::new("low-counts-lead", look).unless(&["mixed-scales", "depth-follows-class"]);

/// A gene that never has more reads is low.
const MOST_READS: f64 = 10.0;
const HEAD: usize = 20;

fn look(data: &Data<'_>) -> Option<Finding> {
    if data.scale != Scale::Counts || data.has_gene_list {
        return None;
    }
    let mut highest = vec![0.0_f64; data.values.columns()];
    for row in data.values.iter_rows() {
        highest.iter_mut().zip(row).for_each(|(highest, &value)| *highest = highest.max(value));
    }
    if highest.iter().filter(|&&reads| reads > 0.0 && reads <= MOST_READS).count() < HEAD / 2 {
        return None;
    }
    let prepared = data.prepared()?;
    let filter =
        if data.labels.class_count() == 2 { Filter::GOLUB } else { Filter::BETWEEN_WITHIN };
    let ranking = filter.rank(&prepared.values, data.labels, HEAD).ok()?;
    let head = ranking.genes().iter().map(|&column| prepared.genes[column]);
    let ids = data.gene_ids(head.filter(|&gene| highest[gene] <= MOST_READS));
    if ids.len() <= HEAD / 2 {
        return None;
    }
    let seen = format!(
        "genes of very few reads lead the ranking: {} of the first {HEAD} never have more than \
         {MOST_READS}, among them {}",
        ids.len(),
        some_quoted(&ids)
    );
    let finding = Finding::new(seen, "drop such genes with");
    Some(finding.cured_by("prep", [data.prep_after(&format!("vary=0:{MOST_READS}"))]).in_genes(ids))
}
