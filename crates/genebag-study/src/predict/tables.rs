//! The tables that `genebag predict` writes.

use genebag_io::Table;

use super::CohortPredictions;
use crate::decisions::{CONFIDENT, add_confident};
use crate::tables::subgroups_table;

impl CohortPredictions {
    /// The text of predictions.tsv.
    pub fn predictions_table(&self) -> Table {
        let (classes, predictions) = (&self.class_names, &self.predictions);
        let scored = if classes.len() > 2 { &classes[..] } else { &[] };
        let mut table = Table::new();
        table.text("sample").text("call").text("score").text("agreement").text("probability");
        for class in scored {
            table.text(&format!("score:{class}"));
        }
        if self.labels.is_some() {
            table.text("truth");
        }
        for class in scored {
            table.text(&format!("probability:{class}"));
        }
        if predictions.decision().min_probability.is_some() {
            table.text(CONFIDENT);
        }
        table.end_row();
        for (sample, (id, &call)) in self.sample_ids.iter().zip(predictions.calls()).enumerate() {
            table.text(id).text(&classes[call]).number(predictions.score(sample));
            table.number(predictions.agreements().map(|all| all[sample]));
            table.number(predictions.probabilities().map(|all| all[sample]));
            for &score in &predictions.scores().row(sample)[..scored.len()] {
                table.number(score);
            }
            if let Some(labels) = &self.labels {
                table.text(labels.values()[sample].as_deref().unwrap_or("NA"));
            }
            for class in 0..scored.len() {
                table.number(predictions.class_probabilities().map(|all| all[(sample, class)]));
            }
            add_confident(&mut table, predictions, sample);
            table.end_row();
        }
        table
    }

    /// The text of subgroups.tsv, if there are subgroups. `profile` is the cohort's name in it.
    pub fn subgroups_table(&self, profile: &str) -> Option<Table> {
        subgroups_table(&[(profile, &self.subgroups)])
    }

    /// The text of summary.tsv, if any sample has a label that the model knows.
    pub fn summary_table(&self) -> Option<Table> {
        let mut table = Table::with_header(&["metric", "mean", "n", "note", "low", "high"]);
        for row in &self.measures {
            table.text(&row.metric).number(row.value.ok()).integer(row.n);
            table.text(row.value.err().map_or("", |why| why.reason()));
            table.number(row.interval.map(|it| it.low)).number(row.interval.map(|it| it.high));
            table.end_row();
        }
        (!self.measures.is_empty()).then_some(table)
    }
}
