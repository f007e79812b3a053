//! One pass from values to fitted members: prep, select, reduce, classify.

use genebag_bagging::{Bags, Bootstrap};
use genebag_core::{Labels, Matrix, SampleSubset, Samples, Seed};
use genebag_cv::Split;
use genebag_prep::{FittedPrep, Prep, Prepared};

use crate::classifier::{Members, Task, one_against_rest};
use crate::method::Candidate;
use crate::reduction::{Reducer, Stage};
use crate::selection::Selection;
use crate::space::{Features, Space};
use crate::{Error, Genes, Method};

/// Labelled samples to learn from, and the address of the draws made for them.
#[derive(Clone, Copy)]
pub(crate) struct TrainingSet<'a> {
    pub(crate) samples: &'a dyn Samples,
    pub(crate) labels: &'a Labels,
    pub(crate) seed: Seed,
}

impl<'a> TrainingSet<'a> {
    pub(crate) fn whole(
        samples: &'a dyn Samples,
        labels: &'a Labels,
        seed: Seed,
    ) -> Result<Self, Error> {
        genebag_core::Error::check_size("labels", samples.sample_count(), labels.len())?;
        if labels.class_count() < 2 {
            return Err(Error::setting("classifying needs at least two classes"));
        }
        Ok(Self { samples, labels, seed })
    }

    /// Runs `work` on the training side of a split. The test side's labels do not reach it.
    pub(crate) fn divide<T>(
        &self,
        split: &Split,
        seed: Seed,
        prep: &Prep,
        work: impl FnOnce(&Fold<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let train = SampleSubset::new(self.samples, split.train())?;
        let test = SampleSubset::new(self.samples, split.test())?;
        let labels = self.labels.pick(split.train())?;
        let (fitted, prepared) =
            prep.fit(&train).map_err(|error| error.among_samples(split.train()))?;
        let test = fitted.apply(&test).map_err(|error| error.among_samples(split.test()))?;
        let set = TrainingSet { samples: &train, labels: &labels, seed };
        work(&Fold { set, kept: fitted.genes(), prep: fitted, train: prepared, test })
            .map_err(|error| error.among_samples(split.train()))
    }
}

/// One method at one gene count and cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Job {
    pub(crate) method: usize,
    pub(crate) candidate: Candidate,
    pub(crate) bagged: bool,
}

/// What a job has fitted, with the space to score in.
pub(crate) struct Fitted<'a, 'b> {
    /// The prepared genes in use, in the order of the features.
    pub(crate) genes: &'a [usize],
    pub(crate) stages: &'a [Stage],
    pub(crate) space: &'a mut Space<'b>,
    /// For each two-class problem.
    pub(crate) members: &'a [Members],
}

impl Fitted<'_, '_> {
    pub(crate) fn score_test(&mut self) -> Result<Vec<Matrix>, Error> {
        self.members.iter().map(|members| members.score_test(self.space)).collect()
    }

    pub(crate) fn unconverged(&self) -> usize {
        self.members.iter().map(Members::unconverged).sum()
    }
}

/// The result of each job, and each method's prepared genes in the order of selection.
pub(crate) struct Run<T> {
    pub(crate) results: Vec<T>,
    pub(crate) orders: Vec<Vec<usize>>,
}

/// A training set and a test set, both preprocessed as the training set dictates.
pub(crate) struct Fold<'a> {
    pub(crate) set: TrainingSet<'a>,
    pub(crate) prep: FittedPrep,
    /// The original index of each prepared gene.
    pub(crate) kept: Vec<usize>,
    train: Prepared<'a>,
    test: Prepared<'a>,
}

impl Fold<'_> {
    /// Fits the jobs, sharing bags, rankings, Gram matrices and decompositions between them.
    pub(crate) fn run<T>(
        &self,
        methods: &[Method],
        jobs: &[Job],
        mut visit: impl FnMut(Fitted<'_, '_>) -> Result<T, Error>,
    ) -> Result<Run<T>, Error> {
        let mut fitter = Fitter::new(self.set, methods);
        let mut results: Vec<Option<T>> = jobs.iter().map(|_| None).collect();
        let mut orders = vec![Vec::new(); methods.len()];
        let mut waiting: Vec<usize> = (0..jobs.len()).collect();
        waiting.sort_by_key(|&job| jobs[job].candidate.genes);
        while let Some(&first) = waiting.first() {
            let selection = &methods[jobs[first].method].selection;
            let alike: Vec<usize> = waiting
                .extract_if(.., |job| methods[jobs[*job].method].selection == *selection)
                .collect();
            let usable = selection.usable(&self.kept)?;
            let order = self.order(
                selection,
                usable.as_deref(),
                alike.iter().map(|&job| jobs[job].candidate.genes),
            )?;
            let mut space = Space::empty(&self.train, &self.test);
            for same_genes in
                alike.chunk_by(|&a, &b| jobs[a].candidate.genes == jobs[b].candidate.genes)
            {
                match jobs[same_genes[0]].candidate.genes {
                    Genes::Count(count) => space.widen(&order[..count.min(order.len())]),
                    _ if usable.is_some() => space.widen(&order),
                    _ => space.widen_to_all(),
                }
                let mut visit = |job: usize, fitted: Fitted<'_, '_>| {
                    visit(fitted).map(|result| results[job] = Some(result))
                };
                fitter.fit_gene_set(&mut space, jobs, same_genes, &mut visit)?;
            }
            for (method, own) in methods.iter().zip(&mut orders) {
                if method.selection == *selection {
                    own.clone_from(&order);
                }
            }
        }
        Ok(Run { results: results.into_iter().flatten().collect(), orders })
    }

    /// As many genes as the largest count needs; of a fixed list, all.
    fn order(
        &self,
        selection: &Selection,
        usable: Option<&[usize]>,
        sets: impl Iterator<Item = Genes>,
    ) -> Result<Vec<usize>, Error> {
        let largest = sets
            .filter_map(|genes| if let Genes::Count(count) = genes { Some(count) } else { None })
            .max();
        let rank =
            |keep| selection.rank(&Features::new(&self.train, usable), self.set.labels, keep);
        Ok(match (usable, largest) {
            (Some(usable), Some(_)) => {
                rank(usable.len())?.genes().iter().map(|&gene| usable[gene]).collect()
            }
            (Some(usable), None) => usable.to_vec(),
            (None, Some(count)) => rank(count)?.genes().iter().copied().take(count).collect(),
            (None, None) => Vec::new(),
        })
    }
}

/// Holds what fits on one training set share: the two-class problems and the bags.
struct Fitter<'a> {
    set: TrainingSet<'a>,
    methods: &'a [Method],
    problems: Vec<Vec<bool>>,
    bags: Vec<((usize, bool), Bags)>,
}

type Visit<'a> = dyn FnMut(usize, Fitted<'_, '_>) -> Result<(), Error> + 'a;

impl<'a> Fitter<'a> {
    fn new(set: TrainingSet<'a>, methods: &'a [Method]) -> Self {
        Self { set, methods, problems: one_against_rest(set.labels), bags: Vec::new() }
    }

    fn fit_gene_set(
        &mut self,
        space: &mut Space<'_>,
        jobs: &[Job],
        chosen: &[usize],
        visit: &mut Visit<'_>,
    ) -> Result<(), Error> {
        let mut reducer = Reducer::default();
        let mut waiting = chosen.to_vec();
        while let Some(&first) = waiting.first() {
            let reduction = self.methods[jobs[first].method].reduction;
            let alike: Vec<usize> = waiting
                .extract_if(.., |job| self.methods[jobs[*job].method].reduction == reduction)
                .collect();
            let reduced = reduction
                .map(|reduction| reducer.fit(reduction, space, self.set.seed))
                .transpose()?;
            let genes = space.genes();
            let mut fit_all = |space: &mut Space<'_>, stages: &[Stage]| {
                alike.iter().try_for_each(|&job| {
                    let members = self.fit(jobs[job], space)?;
                    visit(job, Fitted { genes: &genes, stages, space, members: &members })
                })
            };
            match &reduced {
                Some(reduced) => {
                    fit_all(&mut Space::whole(&reduced.train, &reduced.test), &reduced.stages)?
                }
                None => fit_all(space, &[])?,
            }
        }
        Ok(())
    }

    fn fit(&mut self, job: Job, space: &mut Space<'_>) -> Result<Vec<Members>, Error> {
        let method = &self.methods[job.method];
        let kind =
            (if job.bagged { method.settings.bags } else { 0 }, method.settings.balanced_bootstrap);
        let drawn =
            self.bags.iter().position(|(drawn, _)| *drawn == kind).unwrap_or(self.bags.len());
        if drawn == self.bags.len() {
            let bootstrap = Bootstrap::new(kind.0).balanced(kind.1);
            self.bags
                .push((kind, bootstrap.draw(self.set.labels, self.set.seed.child("bags", 0))?));
        }
        let (cost, bags) = (job.candidate.cost, &self.bags[drawn].1);
        self.problems
            .iter()
            .map(|positive| (method.classifier.fit)(space, &Task { method, cost, positive, bags }))
            .collect()
    }
}
