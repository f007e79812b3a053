//! From a model to the rows of its signature.

use genebag_bagging::Rule;
use genebag_core::occurrences;

use super::rows::{Signature, SignatureGene};
use super::scaling::{GeneScaling, Scaling};
use super::{covariates, weights, words};
use crate::Error;
use crate::learner::Classifier;
use crate::model::fitted::Model;

impl Model {
    /// The genes and their weights, and what it takes to compute a score from them by hand.
    ///
    /// Bags are shown by their mean, and PCA, ICA and MICA are folded into the genes' weights.
    ///
    /// ```
    /// use genebag_core::{Dataset, Labels, Matrix};
    /// use genebag_pipeline::{Model, Training};
    ///
    /// let samples = ["a", "b", "c", "d"].map(String::from).to_vec();
    /// let values = Matrix::from_rows(&[[5.0], [6.0], [8.0], [9.0]])?;
    /// let data = Dataset::new(samples, vec!["ESR1".into()], values)?;
    /// let labels = Labels::from_positive(&[false, false, true, true]);
    /// let classes = ["low", "high"].map(String::from);
    /// let (model, _) = Model::fit(data, &labels, &classes, &Training::default())?;
    ///
    /// let gene = &model.signature()?.genes[0];
    /// assert_eq!((gene.gene.as_str(), gene.mean), ("ESR1", Some(7.0)));
    /// assert!(gene.weight > Some(0.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the model's numbers are too large to compute with.
    pub fn signature(&self) -> Result<Signature, Error> {
        let (steps, gene_count) = (self.prep.steps(), self.gene_ids.len());
        let scaling = match self.batches {
            Some(_) => Scaling::at_first_gene_z(steps, gene_count)?,
            None => Scaling::of(steps, gene_count)?,
        };
        let (mut genes, intercepts) = self.rows_and_intercepts(&scaling)?;
        if let Some(known) = &self.batches {
            genes.clear();
            for batch in &known.batches {
                let steps = [scaling.before, &[batch.scaling.step()], scaling.after].concat();
                let (own, _) =
                    self.rows_and_intercepts(&Scaling::at_first_gene_z(&steps, gene_count)?)?;
                let batch = Some(&batch.name);
                genes.extend(
                    own.into_iter().map(|row| SignatureGene { batch: batch.cloned(), ..row }),
                );
            }
        }

        let is_mean = matches!(self.rule, Rule::Single | Rule::Avg);
        let references = self.prep.reference_genes().into_iter();
        let mut signature = Signature {
            genes,
            covariates: Vec::new(),
            gives_scores: !intercepts.is_empty() && is_mean && scaling.is_last(),
            intercepts,
            class_names: self.class_names.clone(),
            class_sizes: self.record.class_sizes.clone(),
            method: self.record.method.method.clone(),
            rule: self.rule.to_string(),
            prep: self.record.prep.clone(),
            references: references.map(|gene| self.gene_ids[gene].clone()).collect(),
            needs_all_genes: self.needs_all_genes(),
            explanation: Vec::new(),
        };
        if let Some(regression) = &self.clinical {
            covariates::add_rows(&mut signature, regression);
        }
        signature.explanation = words::explanation(self, &signature, &scaling)?;
        Ok(signature)
    }

    fn rows_and_intercepts(
        &self,
        scaling: &Scaling<'_>,
    ) -> Result<(Vec<SignatureGene>, Vec<f64>), Error> {
        let rows = Rows::new(self, scaling);
        let (mut genes, mut intercepts) = (Vec::new(), Vec::new());
        for problem in 0..self.classifier.member_counts().len() {
            let Some((mut own, intercept)) = rows.of_problem(problem)? else {
                genes =
                    self.used_genes().into_iter().map(|gene| rows.of_gene(gene, None)).collect();
                break;
            };
            let size = |row: &SignatureGene| row.weight.map_or(0.0, f64::abs);
            own.sort_by(|one, other| size(other).total_cmp(&size(one)));
            let class = (self.class_names.len() > 2).then(|| self.class_names[problem].clone());
            genes.extend(own.into_iter().map(|row| SignatureGene { class: class.clone(), ..row }));
            intercepts.push(intercept);
        }
        Ok((genes, intercepts))
    }
}

struct Rows<'a> {
    model: &'a Model,
    scaling: &'a Scaling<'a>,
    selected: Vec<usize>,
    occurrences: Vec<usize>,
}

impl<'a> Rows<'a> {
    fn new(model: &'a Model, scaling: &'a Scaling<'a>) -> Self {
        let (selected, occurrences) = (model.selected_genes(), occurrences(&model.gene_ids));
        Self { model, scaling, selected, occurrences }
    }

    /// The rows and the intercept of one two-class problem, unless its score is no weighted sum.
    fn of_problem(&self, problem: usize) -> Result<Option<(Vec<SignatureGene>, f64)>, Error> {
        let Model { classifier, stages, thresholds, rule, .. } = self.model;
        let members = weights::shown_members(*rule, classifier.member_counts()[problem]);
        let moved = thresholds.get(problem).copied().unwrap_or_default();
        let threshold = if members.start == 0 { moved.single } else { moved.bagged };
        let mut rows = Vec::new();
        let intercept = match classifier {
            Classifier::Kernel { .. } => return Ok(None),
            Classifier::Pairs(problems) => {
                for (pair, weight) in weights::of_pairs(&problems[problem], members) {
                    rows.push(self.of_pair(pair.map(|gene| self.selected[gene]), weight));
                }
                0.0
            }
            Classifier::Linear(scorers) => {
                let origin: Vec<f64> =
                    self.selected.iter().map(|&gene| self.scaling.genes[gene].origin).collect();
                let linear = weights::of_genes(&scorers[problem], members, stages, &origin)?;
                let Some((weights, intercept)) = linear else { return Ok(None) };
                for (&gene, weight) in self.selected.iter().zip(weights) {
                    // `gene-z` makes a constant gene 0, whatever its weight.
                    let counts = self.scaling.genes[gene].factor != 0.0 || !self.scaling.is_last();
                    if weight != 0.0 && counts && !self.model.is_dropped(gene) {
                        rows.push(self.of_gene(gene, Some(weight)));
                    }
                }
                intercept
            }
        };
        Ok(Some((rows, intercept - threshold)))
    }

    fn of_gene(&self, gene: usize, weight: Option<f64>) -> SignatureGene {
        let GeneScaling { mean, factor, .. } = self.scaling.genes[gene];
        SignatureGene {
            gene: self.model.gene_ids[gene].clone(),
            weight,
            mean: Some(mean),
            sd: Some(if factor == 0.0 { 0.0 } else { factor.recip() }),
            occurrence: self.occurrences[gene],
            symbol: self.model.symbols.get(&self.model.gene_ids[gene]).cloned(),
            ..SignatureGene::default()
        }
    }

    fn of_pair(&self, [higher, lower]: [usize; 2], weight: f64) -> SignatureGene {
        let other = self.of_gene(lower, None);
        SignatureGene {
            mean: None,
            sd: None,
            other_gene: Some(other.gene),
            other_occurrence: Some(other.occurrence),
            other_symbol: other.symbol,
            ..self.of_gene(higher, Some(weight))
        }
    }
}
