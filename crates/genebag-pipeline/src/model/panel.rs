//! Why a model cannot predict from its own genes alone, and which prep would let it.

use genebag_core::{Note, counted};
use genebag_prep::FittedStep;

use super::fitted::Model;

const WHOLE_SAMPLE_STEPS: [&str; 4] = ["log-cpm", "quantile", "rank", "sample-z"];

impl Model {
    /// Says why a file of the model's own genes will not do, and which prep would allow one.
    pub(super) fn all_genes_note(&self) -> Option<Note> {
        let (used, needed) = (self.used_genes().len(), self.prep.genes_read_together().len());
        if !self.needs_all_genes() || used >= needed {
            return None;
        }
        let steps: Vec<&str> = self.record.prep.split(',').collect();
        let first = steps.iter().position(|step| WHOLE_SAMPLE_STEPS.contains(step))?;
        let text = format!(
            "the classifier uses {}, but predicting needs all {needed} genes, because the prep step \
             {} looks at the whole sample. For a panel that needs only its own genes and a few \
             reference genes A, B and C, fit with --prep {}",
            counted(used, "gene"),
            steps[first],
            self.panel_prep(&steps[..first])
        );
        Some(Note::info(text).with_kind("needs-all-genes"))
    }

    /// The `earlier` steps, and then references in place of the step that needs all genes.
    fn panel_prep(&self, earlier: &[&str]) -> String {
        let mut steps = earlier.to_vec();
        steps.retain(|step| *step != "gene-z" && !step.starts_with("reference="));
        let is_log = |step: &FittedStep| matches!(step, FittedStep::Log2 | FittedStep::LogCpm);
        let needs_log = self.shift.prep.steps().iter().any(is_log);
        if needs_log && !steps.iter().any(|step| step.starts_with("log")) {
            steps.retain(|step| *step != "floor");
            steps.extend(["floor", "log2"]);
        }
        steps.extend(["reference=A:B:C", "gene-z"]);
        steps.join(",")
    }
}
