//! The one loop over bags: draw a batch, fit it, hand it over, and drop it.

use std::rc::Rc;

use genebag_bagging::{Bags, Bootstrap};

use super::features::{Features, GeneView, Precision};
use super::group::JobGroup;
use super::job::{BagBatch, FeatureMap, Visit};
use super::samples::TrainingSet;
use crate::Error;
use crate::learner::{Candidate, TestSamples};

/// Results depend on this in their last bits, since a batch's first bag picks the solver's method.
pub(crate) const BATCH_BAGS: usize = 256;

/// Every job uses the same bags. They are kept until they hold this many counts, and the rest are
/// drawn again for each job.
pub(crate) const KEPT_COUNTS: usize = 1 << 18;

/// Fits learners on one training set.
pub(super) struct Bagger<'a> {
    train: &'a TrainingSet<'a>,
    precision: Precision,
    visit: &'a mut Visit<'a>,
    kept: Vec<(Bootstrap, Rc<Bags>)>,
    kept_counts: usize,
}

impl<'a> Bagger<'a> {
    pub(super) fn new(
        train: &'a TrainingSet<'a>,
        precision: Precision,
        visit: &'a mut Visit<'a>,
    ) -> Self {
        Self { train, precision, visit, kept: Vec::new(), kept_counts: 0 }
    }

    /// Fits one method at the candidates of these jobs.
    pub(super) fn fit_path(
        &mut self,
        features: &mut Features<'_>,
        map: FeatureMap<'_>,
        jobs: &JobGroup<'_>,
    ) -> Result<(), Error> {
        let (method, stop) = (jobs.method(), self.train.stop);
        if method.kind.needs_gram {
            features.update_products(self.precision, stop)?;
        }
        let products = features.products().filter(|_| method.kind.needs_gram);
        let (train, test) = (features.train(), features.test());
        let task = self.train.task(method, &train, products.map(|products| products.train()));
        let candidates: Vec<Candidate> = jobs.iter().map(|(_, job)| job.candidate).collect();
        let fits = method.learner.fit_path(task, &candidates)?;

        for ((number, job), fit) in jobs.iter().zip(fits) {
            let chosen: Option<Vec<usize>> =
                fit.genes().map(|genes| genes.iter().map(|&gene| map.genes[gene]).collect());
            let map = FeatureMap { genes: chosen.as_deref().unwrap_or(map.genes), ..map };
            let (train, test) =
                (GeneView::new(&train, fit.genes()), GeneView::new(&test, fit.genes()));
            let mut batches = method.bootstrap(job.bagged).batches(BATCH_BAGS);
            while let Some(bootstrap) = batches.next() {
                stop.check()?;
                let members = fit.members(&*self.draw(bootstrap)?)?;
                (self.visit)(&BagBatch {
                    job: number,
                    is_last: batches.len() == 0,
                    members,
                    map,
                    train: &train,
                    test: TestSamples { values: &test, products },
                    precision: features.precision,
                })?;
            }
        }
        Ok(())
    }

    fn draw(&mut self, bootstrap: Bootstrap) -> Result<Rc<Bags>, Error> {
        if let Some((_, bags)) = self.kept.iter().find(|(kept, _)| *kept == bootstrap) {
            return Ok(bags.clone());
        }
        let TrainingSet { labels, seed, .. } = self.train;
        let bags = Rc::new(bootstrap.draw(labels, seed.child("bags", 0))?);
        if self.kept_counts < KEPT_COUNTS {
            self.kept_counts += bags.len() * labels.len();
            self.kept.push((bootstrap, bags.clone()));
        }
        Ok(bags)
    }
}
