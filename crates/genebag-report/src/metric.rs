use genebag_core::Measure;
use genebag_metrics::{Formula, Interval, Metric, Unit};

use crate::words;

/// Finds a metric's value, where it is defined, and its interval.
pub(crate) type Lookup<'a> = &'a dyn Fn(Metric) -> Option<(f64, Option<Interval>)>;

/// A metric as the report names and prints it.
///
/// A caller may add rows of its own to the results, so a name need not be in the table of metrics.
/// Such a row shows its name and a plain number.
#[derive(Clone, Copy)]
pub(crate) struct ShownMetric<'a> {
    /// As in summary.tsv.
    pub(crate) name: &'a str,
    known: Option<Metric>,
}

impl<'a> ShownMetric<'a> {
    /// The header of a table whose rows are [`Self::cells`].
    pub(crate) const HEADER: [&'static str; 4] = ["Measure", "Estimate", "95% interval", "Meaning"];

    pub(crate) fn new(metric: Metric) -> Self {
        Self { name: metric.name, known: Some(metric) }
    }

    pub(crate) fn named(name: &'a str) -> Self {
        Self { name, known: Metric::named(name) }
    }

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
        let Some(metric) = self.known else { return self.name.into() };
        match metric.class_in(self.name) {
            Some(class) => metric.title_for(class),
            None => metric.title.into(),
        }
    }

    fn meaning(self, class_names: &[String]) -> String {
        let Some(metric) = self.known else { return String::new() };
        let class = match metric.formula {
            Formula::OneClass(class, _) => class_names.get(class).map(String::as_str),
            _ => metric.class_in(self.name),
        };
        class.map_or(metric.meaning.into(), |class| metric.meaning_for(&words::class(class)))
    }

    fn unit(self) -> Unit {
        self.known.map_or(Unit::Number, |metric| metric.unit)
    }

    fn formula(self) -> Formula {
        self.known.map_or(Formula::Supplied, |metric| metric.formula)
    }

    /// Whether it is a share of the calls, shown in per cent.
    pub(crate) fn is_rate(self) -> bool {
        self.unit() == Unit::Rate
    }

    /// Whether it depends on the calls alone, which `vote`, `win` and `max` share.
    pub(crate) fn is_of_calls(self) -> bool {
        match self.formula() {
            Formula::Calls(_) | Formula::OneClass(..) | Formula::EachClass(_) => true,
            Formula::Scores(_) | Formula::Probabilities(_) | Formula::ClassProbabilities(_) => {
                false
            }
            Formula::Supplied => self.is_rate(),
        }
    }

    pub(crate) fn needs_two_classes(self) -> bool {
        self.known.is_some_and(|metric| metric.needs_two_classes())
    }

    /// The least and the greatest value that it can take.
    pub(crate) fn limits(self) -> (f64, f64) {
        self.known.map_or((0.0, 1.0), |metric| metric.range)
    }

    /// What a value is multiplied by on an axis.
    pub(crate) fn axis_factor(self) -> f64 {
        if self.is_rate() { 100.0 } else { 1.0 }
    }

    pub(crate) fn axis_title(self) -> String {
        self.title() + if self.is_rate() { " (%)" } else { "" }
    }

    pub(crate) fn show(self, value: f64) -> String {
        match self.unit() {
            Unit::Count => words::integer(value.round() as usize),
            Unit::Rate => words::percent(value),
            _ => words::decimal(value),
        }
    }

    /// As in " (95% interval 70.2% to 88.5%)", to follow a value.
    pub(crate) fn interval_aside(self, interval: Option<Interval>) -> String {
        interval.map_or(String::new(), |it| format!(" (95% interval {})", self.show_interval(it)))
    }

    pub(crate) fn show_interval(self, interval: Interval) -> String {
        format!("{} to {}", self.show(interval.low), self.show(interval.high))
    }
}
