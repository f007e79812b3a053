use super::formula::{EffectiveSize, Formula};

/// Stands for a class's name in the texts of a metric.
const CLASS: &str = "CLASS";

/// A metric of the tables: what it is called, what it means, and which values it takes.
///
/// In the texts of a metric that concerns one class, `CLASS` stands for that class's name.
///
/// ```
/// use genebag_metrics::{Metric, Unit};
///
/// assert_eq!(Metric::named("mcc").map(|metric| metric.range), Some((-1.0, 1.0)));
/// assert_eq!(Metric::named("sensitivity:AML"), Some(Metric::CLASS_SENSITIVITY));
/// assert_eq!(Metric::SUCCESS.unit, Unit::Rate);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Metric {
    /// Its name in the tables' column `metric`.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// What it says, in one line.
    pub meaning: &'static str,
    /// The kind of number that it is.
    pub unit: Unit,
    /// The least and the greatest value that it can take, which may be infinite.
    pub range: (f64, f64),
    /// The size behind its interval, if it gets one.
    #[doc(hidden)]
    pub interval: Option<EffectiveSize>,
    /// How it is computed.
    #[doc(hidden)]
    pub formula: Formula,
    /// Whether its formula is also applied to a saved model's predictions of a labelled cohort.
    #[doc(hidden)]
    pub in_predict: bool,
}

/// The kind of number that a [`Metric`] is, which decides how it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// A share of the calls, shown in per cent.
    Rate,
    /// A number of things, shown whole.
    Count,
    /// Any other number, shown with decimals.
    Number,
}

impl Metric {
    /// Whether it takes one class to be positive and the other negative.
    #[doc(hidden)]
    pub fn needs_two_classes(&self) -> bool {
        matches!(self.formula, Formula::OneClass(..))
    }

    /// Its name in the tables for one class, such as `sensitivity:AML`.
    #[doc(hidden)]
    pub fn name_for(&self, class: &str) -> String {
        self.name.replace(CLASS, class)
    }

    /// Its title for one class.
    #[doc(hidden)]
    pub fn title_for(&self, class: &str) -> String {
        self.title.replace(CLASS, class)
    }

    /// Its meaning for one class.
    #[doc(hidden)]
    pub fn meaning_for(&self, class: &str) -> String {
        self.meaning.replace(CLASS, class)
    }

    /// The class that [`Self::name_for`] put into `name`.
    #[doc(hidden)]
    pub fn class_in<'a>(&self, name: &'a str) -> Option<&'a str> {
        name.strip_prefix(self.name.strip_suffix(CLASS)?)
    }
}

/// No two metrics share a name, and functions cannot be compared.
impl PartialEq for Metric {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Metric {}
