//! A simulated cohort that can still be spoilt.

use genebag_audit::{Analysis, Finding, audit};
use genebag_cohort::{Annotations, Cohort, Roles};
use genebag_core::{Dataset, Draws, Matrix};

const PROGRAMMES: usize = 3;

pub(super) struct Draft {
    pub(super) ids: Vec<String>,
    pub(super) classes: Vec<usize>,
    pub(super) class_names: Vec<&'static str>,
    pub(super) columns: Vec<(&'static str, Vec<String>)>,
    pub(super) genes: Vec<String>,
    pub(super) values: Matrix,
    pub(super) analysis: Analysis,
}

impl Draft {
    /// Log2 values with no signal. As in real data, the genes follow a few programmes, and each
    /// sample has a level of its own.
    pub(super) fn noise(sizes: &[usize], gene_count: usize, draws: &mut Draws) -> Self {
        let classes: Vec<usize> =
            sizes.iter().enumerate().flat_map(|(class, &size)| vec![class; size]).collect();
        let levels: Vec<f64> = (0..gene_count).map(|_| 7.0 + 2.0 * draws.normal()).collect();
        let loadings = Matrix::from_fn(gene_count, PROGRAMMES, |_, _| 0.25 * draws.normal());
        let mut values = Matrix::zeros(classes.len(), gene_count);
        for sample in 0..classes.len() {
            let activities: [f64; PROGRAMMES] = std::array::from_fn(|_| draws.normal());
            let own_level = 0.2 * draws.normal();
            for (gene, value) in values.row_mut(sample).iter_mut().enumerate() {
                let shared = genebag_linalg::dot(loadings.row(gene), &activities);
                *value = levels[gene] + own_level + shared + 0.5 * draws.normal();
            }
        }
        Self {
            ids: (0..classes.len()).map(|sample| format!("S{sample:03}")).collect(),
            classes,
            class_names: ["normal", "tumor", "variant"][..sizes.len()].to_vec(),
            columns: Vec::new(),
            genes: (0..gene_count).map(|gene| format!("g{gene}")).collect(),
            values,
            analysis: Analysis::default(),
        }
    }

    /// `change` gets a value with its sample, that sample's class, and its gene.
    pub(super) fn map(mut self, mut change: impl FnMut(f64, Place) -> f64) -> Self {
        for (sample, &class) in self.classes.iter().enumerate() {
            for (gene, value) in self.values.row_mut(sample).iter_mut().enumerate() {
                *value = change(*value, Place { sample, class, gene });
            }
        }
        self
    }

    /// Takes the values for the log2 of expected reads.
    pub(super) fn sequenced(self, draws: &mut Draws) -> Self {
        self.map(|value, _| poisson(value.exp2(), draws))
    }

    pub(super) fn per_million(self) -> Self {
        let totals: Vec<f64> = self.values.iter_rows().map(|row| row.iter().sum()).collect();
        self.map(|value, at| 1e6 * value / totals[at.sample])
    }

    /// Adds a column `batch`, and shifts each gene in each batch.
    pub(super) fn in_batches(mut self, batches: &[usize], draws: &mut Draws) -> Self {
        let count = batches.iter().max().map_or(0, |last| last + 1);
        let shifts = Matrix::from_fn(count, self.genes.len(), |_, _| 0.3 * draws.normal());
        self.columns.push(("batch", batches.iter().map(usize::to_string).collect()));
        self.map(|value, at| value + shifts[(batches[at.sample], at.gene)])
    }

    /// The findings, with the values rounded as in a file.
    pub(super) fn audit(self) -> anyhow::Result<Vec<Finding>> {
        let mut draft = self.map(|value, _| (value * 100.0).round() / 100.0);
        let labels = draft.classes.iter().map(|&class| draft.class_names[class].into()).collect();
        draft.columns.push(("label", labels));
        let dataset = Dataset::new(draft.ids, draft.genes, draft.values)?;
        let sheet = Annotations::from_columns(draft.columns)?;
        let mut roles = Roles::default();
        roles.batch = draft.analysis.adjusts_batch.then(|| "batch".into());
        Ok(audit(&Cohort::new(dataset, sheet, &roles)?, &draft.analysis)?)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) sample: usize,
    pub(super) class: usize,
    pub(super) gene: usize,
}

fn poisson(mean: f64, draws: &mut Draws) -> f64 {
    if mean > 30.0 {
        return (mean + mean.sqrt() * draws.normal()).round().max(0.0);
    }
    let (mut count, mut product) = (0.0, draws.uniform());
    while product > (-mean).exp() {
        count += 1.0;
        product *= draws.uniform();
    }
    count
}
