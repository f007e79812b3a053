//! Views of all samples for the report's figures. Nothing here feeds an estimate.

use genebag_core::{GeneSubset, SampleSubset, Samples, Stop};
use genebag_pipeline::Genes;
use genebag_prep::Prep;
use genebag_reduce::{Components, Pca};

use super::gene_sets::GeneSetTotals;
use crate::plan::Profile;
use crate::{Overview, TopGenes};

const SHOWN_GENES: usize = 30;
/// An even spread of this many samples fixes two components well enough for a picture.
const PCA_SAMPLES: usize = 150;

pub(super) fn views(
    profile: &Profile,
    gene_sets: &[GeneSetTotals],
) -> (Option<Overview>, Option<TopGenes>) {
    let input = &profile.input;
    let Ok((fitted, prepared)) =
        input.prep.fit_in_groups(&input.values, input.paired_groups(), &Stop::new())
    else {
        return (None, None);
    };
    (overview(&prepared), top_genes(profile, gene_sets, &prepared, &fitted.genes()))
}

fn overview(prepared: &dyn Samples) -> Option<Overview> {
    let count = prepared.sample_count().min(PCA_SAMPLES);
    let spread: Vec<usize> =
        (0..count).map(|index| index * prepared.sample_count() / count).collect();
    let pca = Pca::fit(&SampleSubset::new(prepared, &spread).ok()?).ok()?;
    let total: f64 = pca.variances().iter().sum();
    let shares = pca.variances().first_chunk::<2>()?.map(|variance| variance / total);
    Some(Overview {
        coordinates: pca.projection(Components::Count(2)).ok()?.apply(prepared).ok()?,
        shares,
    })
}

/// From the first method's count nearest to what a figure can show: in a larger set, many genes
/// are always selected and their frequencies say nothing. A short panel that leads is shown itself.
fn top_genes(
    profile: &Profile,
    gene_sets: &[GeneSetTotals],
    prepared: &dyn Samples,
    kept: &[usize],
) -> Option<TopGenes> {
    let own = gene_sets.iter().filter(|set| set.method == 0 && !set.frequencies.is_empty());
    let headline = profile.methods()[0].headline().0;
    let set = own.min_by_key(|set| match set.genes {
        Genes::Smallest if headline == Genes::Smallest => 0,
        Genes::Count(count) => 1 + count.abs_diff(SHOWN_GENES * 2 / 3),
        _ => usize::MAX,
    })?;
    let found = set
        .frequencies
        .iter()
        .filter_map(|&(gene, frequency)| Some((kept.binary_search(&gene).ok()?, frequency)));
    let (columns, frequencies): (Vec<usize>, Vec<f64>) = found.take(SHOWN_GENES).unzip();
    let shown = GeneSubset::new(prepared, &columns).ok()?;
    let values = "gene-z".parse::<Prep>().ok()?.fit(&shown).ok()?.1.to_matrix();
    let ids = columns.iter().map(|&column| profile.input.gene_ids[kept[column]].clone()).collect();
    let symbols = columns.iter().map(|&column| profile.symbol(kept[column]).map(String::from));
    Some(TopGenes { genes: set.genes, ids, symbols: symbols.collect(), frequencies, values })
}
