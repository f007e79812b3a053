//! Row numbers under a gene's name, in a table that was once sorted by class.

use genebag_core::some_quoted;

use super::check::Check;
use crate::data::Data;
use crate::finding::Finding;

pub(super) const CHECK: Check = Check::new("row-numbers-as-genes", look);

const FEWEST_SAMPLES: usize = 12;

fn look(data: &Data<'_>) -> Option<Finding> {
    let sketch = data.sketch.raw.as_slice();
    // Among counts, a true marker is whole too.
    let whole = sketch.iter().filter(|value| value.fract() == 0.0 && **value != 0.0).count();
    let fractional = sketch.iter().filter(|value| value.fract().abs() > 0.0).count();
    if data.labels.len() < FEWEST_SAMPLES || data.scale.is_of_reads() || whole > fractional {
        return None;
    }
    let mut genes = data.genes.clone();
    for row in data.values.iter_rows() {
        genes.retain(|&gene| row[gene] >= 0.0 && row[gene].fract() == 0.0);
    }
    genes.retain(|&gene| counts_through_the_classes(data, gene));
    genes.first()?;
    let ids = data.gene_ids(genes);
    let seen = format!(
        "these are whole numbers that rise from class to class, as row numbers do, but are used as \
         genes: {}",
        some_quoted(&ids)
    );
    let finding = Finding::new(seen, "leave them out with").cured_by("exclude", &ids);
    Some(finding.inflating().in_genes(ids))
}

/// Whether the values all differ, and each class has one stretch of them.
fn counts_through_the_classes(data: &Data<'_>, gene: usize) -> bool {
    let values = data.values.iter_rows().map(|row| row[gene]);
    let mut sorted: Vec<(f64, &usize)> = values.zip(data.labels.classes()).collect();
    sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
    let stretches = sorted.chunk_by(|a, b| a.1 == b.1).count();
    sorted.is_sorted_by(|a, b| a.0 < b.0) && stretches == data.labels.class_count()
}
