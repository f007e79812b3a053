use std::fmt;

use genebag_pipeline::{Genes, Method, Rule};

/// Names one result within a profile.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    /// The method's name.
    pub method: String,
    /// The gene set.
    pub genes: Genes,
    /// The single classifier, or how the bags combine.
    pub rule: Rule,
}

impl Key {
    /// The result that stands for a method, fixed before any is seen: the first of `tuned`,
    /// `blend` and `smallest` that it has or else the most genes, and `avg` if it has bags.
    pub fn leading(method: &Method) -> Self {
        let (genes, rule) = method.headline();
        Self { method: method.name().into(), genes, rule }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} genes, {}", self.method, self.genes, self.rule)
    }
}
