//! Finding the genes of `--prep reference=` in a cohort, and what is wrong with their values.

use genebag_audit::scale_of;
use genebag_core::{Dataset, Note, Samples, list_some};
use genebag_prep::Prep;

use crate::Error;
use crate::gene_ids::find_genes;

/// Binds the steps to the cohort's genes, whose ids match as those of a gene list do.
pub(crate) fn bind(prep: Prep, data: &Dataset) -> Result<(Prep, Option<Note>), Error> {
    let ids = data.gene_ids();
    let prep = prep.with_genes_found_by(ids, |wanted| find_genes(wanted, ids))?;
    let (references, values) = (prep.reference_genes(), data.values());
    let is_empty = |&&gene: &&usize| values.iter_rows().all(|row| row[gene].is_nan());
    if let Some(&empty) = references.iter().find(is_empty) {
        return Err(Error::Setting(format!(
            "the reference gene {} has no value in any sample; leave it out of --prep",
            ids[empty]
        )));
    }
    let note = unlogged_warning(&prep, data)
        .or_else(|| missing_values_warning(values, &references, data.sample_ids(), ids));
    Ok((prep, note))
}

/// More material multiplies a sample's raw values, and only among logs is that a difference.
fn unlogged_warning(prep: &Prep, data: &Dataset) -> Option<Note> {
    let matters = |step: &&str| ["reference", "log2", "log10", "log-cpm", "rank"].contains(step);
    let scale = (prep.step_names().find(matters)? == "reference").then(|| scale_of(data))?;
    scale.needs_log().then(|| {
        let text = format!(
            "the values look like {scale}, and subtracting reference genes corrects a sample only \
             on the log scale; put floor,log2 before reference= in --prep"
        );
        Note::warning(text).with_kind("unlogged-references")
    })
}

/// Names the samples that lack some of their references. To lack all is the prep's error.
pub(crate) fn missing_values_warning(
    samples: &dyn Samples,
    references: &[usize],
    sample_ids: &[String],
    gene_ids: &[String],
) -> Option<Note> {
    if references.is_empty() {
        return None;
    }
    let (mut values, mut named) = (vec![0.0; references.len()], Vec::new());
    for (sample, id) in sample_ids.iter().enumerate() {
        samples.gather(sample, references, &mut values);
        let missing = references.iter().zip(&values).filter(|(_, value)| value.is_nan());
        let missing: Vec<&String> = missing.map(|(&gene, _)| &gene_ids[gene]).collect();
        if !missing.is_empty() && missing.len() < references.len() {
            named.push(format!("{id} ({})", list_some(missing)));
        }
    }
    (!named.is_empty()).then(|| {
        Note::warning(format!(
            "{} of {} samples have no value for a reference gene: {}. It is estimated from their \
             other references, so all their genes are measured less precisely",
            named.len(),
            sample_ids.len(),
            list_some(&named)
        ))
        .with_kind("missing-reference-values")
    })
}
