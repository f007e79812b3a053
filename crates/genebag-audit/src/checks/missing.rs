//! Missing values that follow the class, so that they are no accidents.

use genebag_core::some_quoted;

use super::check::Check;
use crate::contrast::{Contrasts, LEVEL};
use crate::data::Data;
use crate::finding::Finding;

pub(super) const CHECK: Check = Check::new("missing-follows-class", look);

const ADVICE: &str = "if a gap means that nothing was detected, write ND there and give its value \
                      with --undetected, such as the last cycle of a qPCR";

fn look(data: &Data<'_>) -> Option<Finding> {
    let (mut in_gene, mut in_sample) = (vec![0_usize; data.values.columns()], Vec::new());
    for row in data.values.iter_rows() {
        in_gene.iter_mut().zip(row).for_each(|(gaps, value)| *gaps += usize::from(value.is_nan()));
        in_sample.push(row.iter().filter(|value| value.is_nan()).count());
    }
    // Two gaps can follow a class by chance.
    let mut genes: Vec<usize> =
        data.genes.iter().copied().filter(|&gene| in_gene[gene] > 2).collect();
    let (contrasts, tests) = (Contrasts::new(data.labels), genes.len() as f64);
    genes.retain(|&gene| {
        let contrast = contrasts.of_shares(|sample| data.values[(sample, gene)].is_nan());
        contrast.is_some_and(|contrast| contrast.p_value * tests < 2.0 * LEVEL)
    });
    let place = if genes.is_empty() {
        let contrast = contrasts.of_means(|sample| (in_sample[sample] as f64).ln_1p());
        let contrast = contrast.filter(|contrast| contrast.p_value < LEVEL)?;
        let more = if contrast.is_higher { "more" } else { "fewer" };
        format!(", with {more} in {}", data.class_name(contrast.class))
    } else {
        format!(" in {}", some_quoted(data.gene_ids(genes.iter().copied())))
    };
    let seen = format!(
        "the missing values follow the class{place}. Each takes its gene's training mean, which \
         turns an absent gene into an average one"
    );
    Some(Finding::new(seen, ADVICE).in_genes(data.gene_ids(genes)))
}
