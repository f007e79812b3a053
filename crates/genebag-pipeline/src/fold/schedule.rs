//! The order in which a fold fits its jobs, so that they share rankings, Gram matrices and
//! decompositions.

use super::bagging::Bagger;
use super::features::{Features, GeneView};
use super::job::{Batch, Job, Route};
use super::prepare::{Fold, FoldValues};
use super::reduce::Reducer;
use crate::selection::Selection;
use crate::{Error, Genes};

/// A job, and its place among those that the fold was given.
type Numbered<'a> = (usize, Job<'a>);

impl Fold<'_> {
    /// Fits the jobs, and shows `visit` their members a batch at a time.
    pub(crate) fn fit(
        &self,
        jobs: &[Job<'_>],
        mut visit: impl FnMut(&Batch<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut bagger = Bagger::new(self.train, &mut visit);
        let mut jobs: Vec<Numbered<'_>> = jobs.iter().copied().enumerate().collect();
        jobs.sort_by_key(|(_, job)| job.given_genes());
        for jobs in grouped(&jobs, |job| (job.method.kind.reads, &job.method.selection)) {
            let earlier = self.earlier_values(jobs[0].1.method.kind.reads)?;
            self.fit_gene_sets(earlier.as_ref().unwrap_or(&self.prepared), &jobs, &mut bagger)?;
        }
        Ok(())
    }

    /// These jobs rank the genes in the same way, and come from the fewest genes to the most.
    fn fit_gene_sets(
        &self,
        values: &FoldValues<'_>,
        jobs: &[Numbered<'_>],
        bagger: &mut Bagger<'_>,
    ) -> Result<(), Error> {
        let selection = &jobs[0].1.method.selection;
        let listed = selection.usable(&values.kept)?;
        let largest = jobs.iter().filter_map(|(_, job)| job.given_genes().count()).max();
        let ranking = self.rank(values, selection, listed.as_deref(), largest)?;
        let route = Route {
            prep: &values.steps,
            kept: &values.kept,
            ranking: &ranking,
            genes: &[],
            reduction: &[],
        };
        let mut features = Features::none(&values.train, &values.test);
        for jobs in grouped(jobs, Job::given_genes) {
            match jobs[0].1.given_genes() {
                Genes::Count(count) => features.widen(&ranking[..count.min(ranking.len())]),
                _ if listed.is_some() => features.widen(&ranking),
                _ => features.widen_to_all(),
            }
            self.fit_reductions(&mut features, route, &jobs, bagger)?;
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
        route: Route<'_>,
        jobs: &[Numbered<'_>],
        bagger: &mut Bagger<'_>,
    ) -> Result<(), Error> {
        let mut reducer = Reducer::new(self.train.seed, self.train.stop);
        for jobs in grouped(jobs, |job| job.method.reduction) {
            let reduced = match jobs[0].1.method.reduction {
                Some(reduction) => Some(reducer.fit(reduction, features)?),
                None => None,
            };
            let genes = features.genes();
            let route = Route { genes: &genes, ..route };
            match &reduced {
                Some(reduced) => {
                    let mut components = Features::all(&reduced.train, &reduced.test);
                    let route = Route { reduction: &reduced.stages, ..route };
                    fit_learners(&mut components, route, &jobs, bagger)?;
                }
                None => fit_learners(features, route, &jobs, bagger)?,
            }
        }
        Ok(())
    }
}

/// These jobs are handed the same features.
fn fit_learners(
    features: &mut Features<'_>,
    route: Route<'_>,
    jobs: &[Numbered<'_>],
    bagger: &mut Bagger<'_>,
) -> Result<(), Error> {
    for jobs in grouped(jobs, |job| std::ptr::from_ref(job.method)) {
        bagger.fit_path(features, route, &jobs)?;
    }
    Ok(())
}

/// Jobs with equal keys together. The groups come in the order of their first jobs.
fn grouped<'a, K: PartialEq>(
    jobs: &[Numbered<'a>],
    key: impl Fn(&Job<'a>) -> K,
) -> Vec<Vec<Numbered<'a>>> {
    let mut groups: Vec<Vec<Numbered<'a>>> = Vec::new();
    for &(number, job) in jobs {
        match groups.iter_mut().find(|group| key(&group[0].1) == key(&job)) {
            Some(group) => group.push((number, job)),
            None => groups.push(vec![(number, job)]),
        }
    }
    groups
}
