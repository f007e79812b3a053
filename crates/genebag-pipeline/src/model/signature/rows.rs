//! What a signature holds.

/// A model's genes and weights, as `genebag show` prints them.
///
/// A linear model's score is its intercept + Σ weight × (x − mean)/sd, where x is a gene's value
/// before `gene-z`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Signature {
    /// Class by class, with the largest weights first.
    pub genes: Vec<SignatureGene>,
    /// The terms of the model's clinical columns, which the sum includes. Empty if it has none.
    pub covariates: Vec<SignatureCovariate>,
    /// One for two classes, or else one for each class. Empty if the model has no weights.
    pub intercepts: Vec<f64>,
    /// Whether the sum is the model's score. It is not under the rules `vote`, `win` and `max`,
    /// or if prep steps follow `gene-z`.
    pub gives_scores: bool,
    /// The class names. With two, the score is that of the second.
    pub class_names: Vec<String>,
    /// The number of training samples in each class.
    pub class_sizes: Vec<usize>,
    /// The method, as `--method` names it.
    pub method: String,
    /// How the members combine, as `--rule` names it.
    pub rule: String,
    /// The prep steps, as `--prep` names them.
    pub prep: String,
    /// The ids of the genes that `reference=` subtracts.
    pub references: Vec<String>,
    /// Whether the prep looks at the whole sample, so that a panel will not do.
    pub needs_all_genes: bool,
    /// For a person, line by line: what the model was trained on, and how to get its scores.
    pub explanation: Vec<String>,
}

/// One row of a [`Signature`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SignatureGene {
    /// The gene's id.
    pub gene: String,
    /// `None` for a kernel or NMF, whose score is no weighted sum. A pair adds its weight where
    /// `gene` is above `other_gene`, and subtracts it where it is below.
    pub weight: Option<f64>,
    /// The training mean of x. `None` for a pair.
    pub mean: Option<f64>,
    /// The training standard deviation of x, or 1 without `gene-z`. `None` for a pair.
    pub sd: Option<f64>,
    /// Which of the genes with this id it is, from 1.
    pub occurrence: usize,
    /// Beyond two classes, the class whose score the weight is part of.
    pub class: Option<String>,
    /// The gene's symbol, if the training data had one beside the id.
    pub symbol: Option<String>,
    /// The second gene of a pair.
    pub other_gene: Option<String>,
    /// As `occurrence`, for the second gene.
    pub other_occurrence: Option<usize>,
    /// As `symbol`, for the second gene.
    pub other_symbol: Option<String>,
    /// Under `adjust_batch`, the batch whose samples take this `mean` and `sd`. Each batch has rows
    /// of its own, with the same weights.
    pub batch: Option<String>,
}

/// A term of a [`Signature`] that adds weight × (x − mean)/sd, or 0 where x is missing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SignatureCovariate {
    /// The column's name.
    pub column: String,
    /// If it has one, x is 1 for this category and 0 for the column's others.
    pub category: Option<String>,
    /// In log odds.
    pub weight: f64,
    /// The training mean of x.
    pub mean: f64,
    /// The training standard deviation of a number, or 1 for a category.
    pub sd: f64,
}
