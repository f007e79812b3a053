//! Why a model cannot predict from its own genes alone, and which prep would let it.

use genebag_core::{Note, counted};
use genebag_prep::FittedStep;

use super::fitted::Model;

impl Model {
    /// Says why a file of the model's own genes will not do, and which prep would allow one.
    pub(super) fn all_genes_note(&self) -> Option<Note> {
        let step = self.prep.steps().iter().find_map(name_if_whole)?;
        let (used, needed) = (self.used_genes().len(), self.normalising_genes().len());
        if used >= needed {
            return None;
        }
        let text = format!(
            "the classifier uses {}, but predicting needs all {needed} genes, because the prep step \
             {step} looks at the whole sample. For a panel that needs only its own genes and a few \
             reference genes A, B and C, fit with --prep {}",
            counted(used, "gene"),
            self.panel_prep()
        );
        Some(Note::info(text).with_kind("needs-all-genes"))
    }

    /// The model's first steps, and then references in place of the one that needs all genes.
    fn panel_prep(&self) -> String {
        let is_whole = |step: &&str| ["log-cpm", "quantile", "rank", "sample-z"].contains(step);
        let mut steps = Vec::from_iter(self.record.prep.split(',').take_while(|it| !is_whole(it)));
        steps.retain(|step| !matches!(*step, "gene-z" | "none") && !step.starts_with("reference="));
        let is_log = |step: &FittedStep| matches!(step, FittedStep::Log2 | FittedStep::LogCpm);
        let trained = self.adapted.as_ref().map_or(&self.shift, |adapted| &adapted.trained_shift);
        let needs_log = trained.prep.steps().iter().any(is_log);
        if needs_log && !steps.iter().any(|step| step.starts_with("log")) {
            steps.retain(|step| *step != "floor");
            steps.extend(["floor", "log2"]);
        }
        steps.extend(["reference=A:B:C", "gene-z"]);
        steps.join(",")
    }
}

fn name_if_whole(step: &FittedStep) -> Option<&'static str> {
    match step {
        FittedStep::LogCpm => Some("log-cpm"),
        FittedStep::Quantile(_) => Some("quantile"),
        FittedStep::Rank => Some("rank"),
        FittedStep::SampleZ => Some("sample-z"),
        _ => None,
    }
}
