//! Inner cross-validation on a training set: gene count, cost, threshold and probabilities.

use genebag_bagging::Rule;
use genebag_core::Matrix;
use genebag_cv::{Scheme, Split, possible_folds};
use genebag_metrics::{Sigmoid, balanced_threshold};
use genebag_prep::Prep;

use crate::classifier::one_against_rest;
use crate::contest::Contest;
use crate::fold::{Job, TrainingSet};
use crate::method::Candidate;
use crate::predictions::{MemberScores, Thresholds};
use crate::{Error, Genes, Method};

pub(crate) const INNER_FOLDS: usize = 5;

/// A result that is asked for.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub(crate) method: usize,
    pub(crate) genes: Genes,
    pub(crate) probabilities: bool,
}

/// What the inner folds have settled for a request.
pub(crate) struct Choice {
    pub(crate) candidate: Candidate,
    /// For each two-class problem; empty unless tuned.
    pub(crate) thresholds: Vec<Thresholds>,
    /// For each rule; empty unless calibrated.
    pub(crate) sigmoids: Vec<Sigmoid>,
    /// The inner folds used, if any were needed; 0 if there are too few samples for 2.
    pub(crate) folds: Option<usize>,
}

pub(crate) struct Nested<'a> {
    pub(crate) prep: &'a Prep,
    pub(crate) methods: &'a [Method],
    pub(crate) set: TrainingSet<'a>,
}

impl Nested<'_> {
    pub(crate) fn choose(&self, requests: &[Request]) -> Result<Vec<Choice>, Error> {
        let tunes = |request: &&Request| self.candidates(request).len() > 1;
        let needs_scores = |request: &&Request| {
            request.probabilities || self.methods[request.method].settings.tune_threshold
        };
        let nests = |request: &Request| tunes(&request) || needs_scores(&request);
        let folds = if requests.iter().any(nests) { self.folds() } else { Vec::new() };

        let scored: Vec<&Request> = requests.iter().filter(needs_scores).collect();
        let without_fold = self
            .tune_without_each_fold(&folds, self.contest(scored.iter().copied().filter(tunes)))?;
        let mut contest = self.contest(requests.iter().filter(tunes));
        let mut inner_scores = vec![Vec::new(); scored.len()];
        for (index, fold) in folds.iter().enumerate() {
            let whole_pipelines = scored.iter().map(|request| Job {
                method: request.method,
                candidate: self.winner(request, &without_fold[index]),
                bagged: true,
            });
            let jobs: Vec<Job> = contest.jobs.iter().copied().chain(whole_pipelines).collect();
            let mut scores = self.score(fold, index, &jobs)?;
            for (kept, scores) in inner_scores.iter_mut().zip(scores.split_off(contest.jobs.len()))
            {
                kept.push(scores);
            }
            contest.tally(&scores, &self.truth(fold, |_| true));
        }

        let mut inner_scores = inner_scores.into_iter();
        let choose = |request: &Request| {
            let candidate = self.winner(request, &contest);
            let used = nests(request).then_some(folds.len());
            let mut choice =
                Choice { candidate, thresholds: Vec::new(), sigmoids: Vec::new(), folds: used };
            if needs_scores(&request) && !folds.is_empty() {
                let mut scores = inner_scores.next().unwrap_or_default();
                for (scores, own) in scores.iter_mut().zip(&without_fold) {
                    contest.rescale(scores, request.method, self.winner(request, own), candidate);
                }
                self.learn_from_scores(request, &folds, &scores, &mut choice)?;
            }
            Ok(choice)
        };
        requests.iter().map(choose).collect()
    }

    fn candidates(&self, request: &Request) -> Vec<Candidate> {
        self.methods[request.method].candidates(request.genes)
    }

    /// The most folds, up to five, that leave every class in every training set.
    fn folds(&self) -> Vec<Split> {
        let seed = self.set.seed.child("inner folds", 0);
        let draw = |folds| Scheme::KFold { folds, repeats: 1 }.splits(self.set.labels, seed).ok();
        (2..=INNER_FOLDS.min(possible_folds(self.set.labels)))
            .rev()
            .find_map(draw)
            .unwrap_or_default()
    }

    fn contest<'r>(&self, requests: impl Iterator<Item = &'r Request>) -> Contest {
        let mut jobs = Vec::new();
        for request in requests {
            for candidate in self.candidates(request) {
                let job = Job { method: request.method, candidate, bagged: false };
                if !jobs.contains(&job) {
                    jobs.push(job);
                }
            }
        }
        Contest::new(jobs, self.set.labels)
    }

    /// For each fold, the contest among the other folds alone.
    ///
    /// A fold's scores flatter a choice that its own labels helped to make, and would give
    /// overconfident probabilities. A fit without two folds serves the contests of both.
    fn tune_without_each_fold(
        &self,
        folds: &[Split],
        contest: Contest,
    ) -> Result<Vec<Contest>, Error> {
        let mut contests = vec![contest.clone(); folds.len()];
        if contest.jobs.is_empty() {
            return Ok(contests);
        }
        let pairs =
            (0..folds.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        for (index, (first, second)) in pairs.enumerate() {
            let holds =
                |fold: usize, sample: &usize| folds[fold].test().binary_search(sample).is_ok();
            let (test, train) = (0..self.set.labels.len())
                .partition(|sample| holds(first, sample) || holds(second, sample));
            let split = Split::new(0, train, test);
            if split.check(self.set.labels).is_ok() {
                let scores = self.score(&split, folds.len() + index, &contest.jobs)?;
                for (tested, judged) in [(first, second), (second, first)] {
                    contests[judged]
                        .tally(&scores, &self.truth(&split, |sample| holds(tested, sample)));
                }
            }
        }
        Ok(contests)
    }

    fn score(&self, split: &Split, index: usize, jobs: &[Job]) -> Result<Vec<MemberScores>, Error> {
        self.set.divide(split, self.set.seed.child("inner", index), self.prep, |fold| {
            Ok(fold
                .run(self.methods, jobs, |mut fitted| fitted.score_test().map(MemberScores))?
                .results)
        })
    }

    /// The class of each test sample that counts.
    fn truth(&self, split: &Split, counts: impl Fn(&usize) -> bool) -> Vec<Option<usize>> {
        let class = |sample: &usize| counts(sample).then(|| self.set.labels.classes()[*sample]);
        split.test().iter().map(class).collect()
    }

    fn winner(&self, request: &Request, contest: &Contest) -> Candidate {
        match self.candidates(request)[..] {
            [only] => only,
            ref candidates => contest
                .winner(request.method, candidates)
                .unwrap_or_else(|| self.methods[request.method].untuned(request.genes)),
        }
    }

    fn learn_from_scores(
        &self,
        request: &Request,
        folds: &[Split],
        scores: &[MemberScores],
        choice: &mut Choice,
    ) -> Result<(), Error> {
        let method = &self.methods[request.method];
        let samples: Vec<usize> = folds.iter().flat_map(|fold| fold.test()).copied().collect();
        let problems = one_against_rest(&self.set.labels.pick(&samples)?);
        let stack = |problem: usize| {
            Matrix::from_rows(
                &scores.iter().flat_map(|fold| fold.0[problem].iter_rows()).collect::<Vec<_>>(),
            )
        };
        let mut scores = MemberScores((0..problems.len()).map(stack).collect::<Result<_, _>>()?);
        if method.settings.tune_threshold {
            let rules = scores.combine(&[Rule::Single, Rule::Avg]);
            let rules: Vec<Matrix> = rules.iter().map(|rule| rule.scores().transposed()).collect();
            for (problem, positive) in problems.iter().enumerate() {
                let [single, bagged] = [0, 1].map(|rule| {
                    balanced_threshold(rules[rule].row(problem), positive).unwrap_or(0.0)
                });
                choice.thresholds.push(Thresholds { single, bagged });
            }
            scores.subtract(&choice.thresholds);
        }
        if request.probabilities {
            for rule in &scores.combine(method.rules()) {
                let of_problem = |problem| (0..samples.len()).map(move |at| rule.lead(at, problem));
                let leads: Vec<f64> = (0..problems.len()).flat_map(of_problem).collect();
                choice.sigmoids.push(Sigmoid::fit(&leads, &problems.concat())?);
            }
        }
        Ok(())
    }
}
