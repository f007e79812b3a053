//! A model in one sentence.

use genebag_core::of_class;

use super::fitted::{Model, Record};

impl Model {
    /// The model in one sentence.
    pub fn description(&self) -> String {
        let Record { class_sizes, adaptation, .. } = &self.record;
        let classes = class_sizes.iter().zip(&self.class_names);
        let classes: Vec<String> = classes.map(|(size, name)| of_class(size, name)).collect();
        let mut parts =
            vec![self.settings_in_words(), format!("trained on {}", classes.join(", "))];
        parts.extend(adaptation.as_ref().map(|cohort| format!("adapted to {cohort}")));
        parts.join("; ")
    }

    fn settings_in_words(&self) -> String {
        let Record { prep, method, cost, .. } = &self.record;
        let genes = format!("{} of {} genes", self.selected.len(), self.gene_ids.len());
        let mut parts = vec![match &self.clinical {
            Some(regression) => {
                let columns = regression.columns_in_words();
                format!("{}+clinical on {genes} and on {columns}", method.method)
            }
            None => format!("{} on {genes}", method.method),
        }];
        parts.extend(cost.map(|cost| format!("{} kernel, C = {cost}", method.kernel)));
        parts.push(format!("{} bags, rule {}", method.bags, self.rule));
        parts.extend(self.operating_point().map(|point| format!("threshold for {point}")));
        parts.push(format!("prep {prep}"));
        parts.extend(method.adjusts_batch().then(|| "standardised within each batch".into()));
        parts
            .extend(self.provenance.paired_by.as_ref().map(|column| format!("paired by {column}")));
        parts.join(", ")
    }
}
