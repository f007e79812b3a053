//! The order in which a fold fits its jobs, so that they share rankings, Gram matrices and
//! decompositions.

use super::bagging::Bagger;
use super::features::{Features, GeneView, Precision};
use super::group::JobGroup;
use super::job::{BagBatch, FeatureMap, Job};
use super::prepare::{Fold, FoldValues};
use super::reduce::Reducer;
use crate::selection::Selection;
use crate::{Error, Genes};

impl Fold<'_> {
    /// Fits the jobs, and shows `visit` their members a batch at a time.
    pub(crate) fn fit(
        &self,
        jobs: &[Job<'_>],
        visit: impl FnMut(&BagBatch<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.fit_in(Precision::Double, jobs, visit)
    }

    pub(super) fn fit_in(
        &self,
        precision: Precision,
        jobs: &[Job<'_>],
        mut visit: impl FnMut(&BagBatch<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut bagger = Bagger::new(self.train, precision, &mut visit);
        for same_ranking in JobGroup::by_rising_genes(jobs).split(Job::ranks_like) {
            let method = same_ranking.method();
            let adjusted = method.adjusts_batch().then(|| self.adjust(drop)).transpose()?;
            let own = match &adjusted {
                Some(adjusted) => Some(self.adjusted_values(adjusted, method.kind.reads)?),
                None => self.earlier_values(method.kind.reads)?,
            };
            let values = own.as_ref().unwrap_or(&self.prepared);
            self.fit_gene_sets(values, &same_ranking, &mut bagger)?;
        }
        Ok(())
    }

    /// These jobs rank the genes in the same way, and come from the fewest genes to the most.
    fn fit_gene_sets(
        &self,
        values: &FoldValues<'_>,
        jobs: &JobGroup<'_>,
        bagger: &mut Bagger<'_>,
    ) -> Result<(), Error> {
        let selection = &jobs.method().selection;
        let listed = selection.usable(&values.kept)?;
        let largest = jobs.iter().filter_map(|(_, job)| job.given_genes().count()).max();
        let ranking = self.rank(values, selection, listed.as_deref(), largest)?;
        let map = FeatureMap {
            prep: &values.steps,
            kept: &values.kept,
            ranking: &ranking,
            genes: &[],
            reduction: &[],
        };
        let mut features = Features::none(&values.train, &values.test);
        for same_genes in jobs.split(|one, other| one.given_genes() == other.given_genes()) {
            match same_genes.given_genes() {
                Genes::Count(count) => features.widen(&ranking[..count.min(ranking.len())]),
                _ if listed.is_some() => features.widen(&ranking),
                _ => features.widen_to_all(),
            }
            self.fit_reductions(&mut features, map, &same_genes, bagger)?;
        }
        Ok(())
    }

    /// As many genes as the `largest` count needs; of a fixed list, all.
    fn rank(
        &self,
        values: &FoldValues<'_>,
        selection: &Selection,
        listed: Option<&[usize]>,
        largest: Option<usize>,
    ) -> Result<Vec<usize>, Error> {
        let Some(largest) = largest else { return Ok(listed.unwrap_or_default().to_vec()) };
        let keep = listed.map_or(largest, <[usize]>::len);
        let samples = GeneView::new(&values.train, listed);
        let ranking = selection.rank(&samples, &self.train.labels, keep, self.train.stop)?;
        let best = ranking.genes().iter().take(keep);
        Ok(best.map(|&gene| listed.map_or(gene, |listed| listed[gene])).collect())
    }

    /// These jobs are handed the same genes.
    fn fit_reductions(
        &self,
        features: &mut Features<'_>,
        map: FeatureMap<'_>,
        jobs: &JobGroup<'_>,
        bagger: &mut Bagger<'_>,
    ) -> Result<(), Error> {
        let mut reducer = Reducer::new(jobs, self.train.seed, self.train.stop);
        for same_reduction in jobs.split(Job::reduces_like) {
            let reduced = reducer.fit(same_reduction.method(), features)?;
            let genes = features.genes();
            let map = FeatureMap { genes: &genes, ..map };
            match &reduced {
                Some(reduced) => {
                    let mut components = Features::all(&reduced.train, &reduced.test);
                    let map = FeatureMap { reduction: &reduced.stages, ..map };
                    fit_learners(&mut components, map, &same_reduction, bagger)?;
                }
                None => fit_learners(features, map, &same_reduction, bagger)?,
            }
        }
        Ok(())
    }
}

/// These jobs are handed the same features.
fn fit_learners(
    features: &mut Features<'_>,
    map: FeatureMap<'_>,
    jobs: &JobGroup<'_>,
    bagger: &mut Bagger<'_>,
) -> Result<(), Error> {
    for same_method in jobs.split(Job::has_method_of) {
        bagger.fit_path(features, map, &same_method)?;
    }
    Ok(())
}
