//! What a model keeps of the fit on all samples.

use genebag_core::Matrix;
use genebag_prep::FittedStep;

use crate::Error;
use crate::folds::{Fold, Job};
use crate::learner::{Classifier, Coefficients, Stored, TestSamples};
use crate::reduction::Stage;
use crate::score_scale::{ScoreScale, ScoreScales};
use crate::scores::MemberScores;

pub(super) struct Ensemble {
    pub(super) steps: Vec<FittedStep>,
    pub(super) genes: Vec<usize>,
    pub(super) reduction: Vec<Stage>,
    pub(super) classifier: Classifier,
    pub(super) unconverged: usize,
    /// Where a penalty shrinks the members, the first batch's scores of the training samples.
    pub(super) training_scores: Option<MemberScores>,
    /// Those of the first batch, if the method has an operating point.
    pub(super) scales: Option<ScoreScales>,
}

impl Ensemble {
    pub(super) fn fit(fold: &Fold<'_>, job: Job<'_>) -> Result<Self, Error> {
        let parts = job.parts();
        let (mut part, mut earlier_parts) = (Part::default(), Part::default());
        let (mut unconverged, mut ensemble) = (0, None);
        let (shrinks, mut training_scores) = (job.method.gene_sets.path.steps.is_some(), None);
        let mut scales = Vec::new();
        fold.fit(&parts, |batch| {
            if part.problems.is_empty() {
                scales.extend(batch.scales(job.method)?);
            }
            unconverged += batch.unconverged();
            if shrinks && training_scores.is_none() {
                let own = TestSamples { values: batch.train, products: None };
                let scores = batch.members.iter().map(|members| members.score(own));
                training_scores = Some(MemberScores(scores.collect::<Result<_, _>>()?));
            }
            part.problems.resize(batch.members.len(), Vec::new());
            for (batches, members) in part.problems.iter_mut().zip(&batch.members) {
                batches.push(members.stored(batch.train)?);
            }
            if !batch.is_last {
                return Ok(());
            }
            part.genes = batch.map.genes.to_vec();
            if parts.len() > 1 {
                part.blend_with(&mut earlier_parts, parts.len());
            }
            earlier_parts = std::mem::take(&mut part);
            if batch.job + 1 == parts.len() {
                let Part { genes, problems } = std::mem::take(&mut earlier_parts);
                ensemble = Some(Self {
                    steps: batch.map.prep.steps().to_vec(),
                    genes,
                    reduction: batch.map.reduction.to_vec(),
                    classifier: Classifier::new(problems, batch.train)?,
                    unconverged,
                    training_scores: training_scores.take(),
                    scales: (!scales.is_empty()).then(|| ScoreScale::mean(&scales)),
                });
            }
            Ok(())
        })?;
        ensemble.ok_or_else(|| Error::Fit("no classifier was fitted".into()))
    }
}

/// The members at one gene count.
#[derive(Default)]
struct Part {
    genes: Vec<usize>,
    /// For each two-class problem, its batches.
    problems: Vec<Vec<Stored>>,
}

impl Part {
    fn batches(&mut self) -> impl Iterator<Item = &mut Coefficients> {
        self.problems.iter_mut().flatten().filter_map(Stored::weights)
    }

    /// Makes these linear members one of so many equal shares, and adds the earlier shares, whose
    /// genes are among these.
    fn blend_with(&mut self, earlier: &mut Self, shares: usize) {
        for Coefficients { weights, biases, .. } in self.batches() {
            weights.as_mut_slice().iter_mut().chain(biases).for_each(|it| *it /= shares as f64);
        }
        let mut column_of = vec![0; self.genes.iter().max().map_or(0, |last| last + 1)];
        self.genes.iter().enumerate().for_each(|(column, &gene)| column_of[gene] = column);
        let columns: Vec<usize> = earlier.genes.iter().map(|&gene| column_of[gene]).collect();

        for (own, earlier) in self.batches().zip(earlier.batches()) {
            add_to_columns(&mut own.weights, &columns, &earlier.weights);
            own.biases.iter_mut().zip(&earlier.biases).for_each(|(bias, more)| *bias += more);
        }
    }
}

fn add_to_columns(weights: &mut Matrix, columns: &[usize], more: &Matrix) {
    for (member, more) in more.iter_rows().enumerate() {
        for (&column, more) in columns.iter().zip(more) {
            weights[(member, column)] += more;
        }
    }
}
