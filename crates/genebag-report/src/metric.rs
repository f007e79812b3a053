use genebag_core::Measure;
use genebag_metrics::Interval;

use crate::words;

/// A metric of summary.tsv as the report names and prints it.
#[derive(Clone, Copy)]
pub(crate) struct Metric<'a>(pub(crate) &'a str);

impl Metric<'_> {
    /// The header of a table whose rows are [`Self::cells`].
    pub(crate) const HEADER: [&'static str; 4] = ["Measure", "Estimate", "95% interval", "Meaning"];

    pub(crate) fn cells(
        self,
        value: Measure,
        interval: Option<Interval>,
        class_names: &[String],
    ) -> Vec<String> {
        vec![
            self.title(),
            words::or_na(value.ok(), |value| self.show(value)),
            interval.map_or(String::new(), |interval| self.show_interval(interval)),
            value.map_or_else(|why| format!("Undefined: {why}"), |_| self.meaning(class_names)),
        ]
    }

    pub(crate) fn title(self) -> String {
        if let Some(class) = self.0.strip_prefix("sensitivity:") {
            return format!("Sensitivity for {class}");
        }
        let title = match self.0 {
            "success" => "Success",
            "success_632plus" => "Success, .632+ estimate",
            "majority_success" => "Baseline",
            "balanced_accuracy" => "Balanced accuracy",
            "sensitivity" => "Sensitivity",
            "specificity" => "Specificity",
            "mcc" => "Matthews correlation",
            "auc" => "AUC",
            "median_margin" => "Median margin",
            "extremal_margin" => "Extremal margin",
            "gene_stability" => "Gene stability",
            "brier" => "Brier score",
            "calibration_error" => "Calibration error",
            "gene_count" => "Genes chosen",
            "log10_c" => "log10 of the chosen C",
            other => other,
        };
        title.into()
    }

    fn meaning(self, class_names: &[String]) -> String {
        let recall = |class: &str| format!("Share of the {class} samples that are called right");
        if let Some(class) = self.0.strip_prefix("sensitivity:") {
            return recall(class);
        }
        let meaning = match (self.0, class_names) {
            ("sensitivity", [_, class]) | ("specificity", [class, _]) => &recall(class),
            ("success", _) => "Share of calls that are right",
            ("success_632plus", _) => "Corrected for the bootstrap's smaller training sets",
            ("majority_success", _) => "Success of always calling the largest class",
            ("balanced_accuracy", _) => "Success if all classes were equally common",
            ("mcc", _) => "Calls against classes: 0 is chance, 1 is perfect",
            ("auc", _) => "How well scores rank the samples: 0.5 is chance",
            ("median_margin", _) => "Gap between the classes' median scores, over the range",
            ("extremal_margin", _) => {
                "Gap between the classes' closest scores; below 0 they overlap"
            }

            ("brier", _) => "Mean squared error of the probabilities; 0 is perfect",
            ("calibration_error", _) => "Mean gap between probability and observed share",
            ("gene_count" | "log10_c", _) => "Mean of what inner cross-validation chose",
            _ => "",
        };
        meaning.into()
    }

    /// Whether it is a share of the calls, shown in per cent.
    pub(crate) fn is_rate(self) -> bool {
        let parts = ["success", "accuracy", "sensitivity", "specificity"];
        parts.iter().any(|part| self.0.contains(part))
    }

    /// Whether it depends on the calls alone, which `vote`, `win` and `max` share.
    pub(crate) fn is_of_calls(self) -> bool {
        self.is_rate() || self.0 == "mcc"
    }

    /// The least and the greatest value that it can take.
    pub(crate) fn limits(self) -> (f64, f64) {
        match self.0 {
            "gene_count" | "log10_c" => (f64::NEG_INFINITY, f64::INFINITY),
            "mcc" | "median_margin" | "extremal_margin" | "gene_stability" => (-1.0, 1.0),
            _ => (0.0, 1.0),
        }
    }

    /// What a value is multiplied by on an axis.
    pub(crate) fn axis_factor(self) -> f64 {
        if self.is_rate() { 100.0 } else { 1.0 }
    }

    pub(crate) fn axis_title(self) -> String {
        self.title() + if self.is_rate() { " (%)" } else { "" }
    }

    pub(crate) fn show(self, value: f64) -> String {
        match self.0 {
            "gene_count" => words::integer(value.round() as usize),
            _ if self.is_rate() => words::percent(value),
            _ => words::decimal(value),
        }
    }

    pub(crate) fn show_interval(self, interval: Interval) -> String {
        format!("{} to {}", self.show(interval.low), self.show(interval.high))
    }
}
