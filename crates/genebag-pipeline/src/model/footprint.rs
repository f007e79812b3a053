//! The memory that a model's predictions take.

use genebag_core::Need;
use genebag_prep::FittedStep;

use super::fitted::Model;
use crate::memory::{ModelSizes, Sizes};

impl Model {
    /// What it takes to predict so many samples, and to write their table and report.
    #[doc(hidden)]
    pub fn prediction_memory(&self, samples: usize, genes: usize) -> Need {
        let (method, classes) = (&self.record.method, self.class_names.len());
        let sorts = |step: &&FittedStep| matches!(step, FittedStep::Quantile(_) | FittedStep::Rank);
        let model = ModelSizes {
            selected: self.selected.len(),
            members: method.bags.saturating_add(1),
            reduces: !self.stages.is_empty(),
            has_kernel: self.record.cost.is_some() && method.kernel != "linear",
            sorting_steps: self.prep.steps().iter().filter(sorts).count(),
        };
        let genes = genes.max(self.gene_ids.len());
        Sizes::new(self.training_size(), samples, genes, classes, rayon::current_num_threads())
            .prediction_memory(&model)
    }

    /// Adapting scores the samples too, from a copy of their values.
    pub(super) fn adaptation_memory(&self, samples: usize, genes: usize) -> Need {
        let copy = Need::values(samples as f64 * self.gene_ids.len() as f64);
        self.prediction_memory(samples, genes) + copy
    }
}
