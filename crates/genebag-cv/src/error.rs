/// A scheme that cannot be used, or a split that would mislead. Indices count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A class is too small to be both learned and tested under the scheme.
    #[error("class {class} has {units} independent samples, and the scheme needs {needed}")]
    ClassTooSmall {
        /// The class.
        class: usize,
        /// Its number of groups, which is its number of samples if they are not grouped.
        units: usize,
        /// The smallest number that would do.
        needed: usize,
    },
    /// A class has no training sample.
    #[error("class {class} has no training sample")]
    ClassAbsent {
        /// The class.
        class: usize,
    },
    /// A sample is used for both training and testing.
    #[error("sample {sample} is both a training and a test sample")]
    SampleOnBothSides {
        /// The sample.
        sample: usize,
    },
    /// A group has samples in both the training and the test set.
    #[error("test sample {sample} is in the same group as a training sample")]
    GroupOnBothSides {
        /// A test sample of that group.
        sample: usize,
    },
    /// A test sample is listed more than once, so it would be counted more than once.
    #[error("sample {sample} is listed twice as a test sample")]
    RepeatedTestSample {
        /// The sample.
        sample: usize,
    },
    /// A split tests nothing.
    #[error("a split has no test sample")]
    EmptyTest,
    /// Groups of mixed classes allow no split of the kind that was asked for, or hardly any.
    #[error("found no split of the groups that keeps every class in training; try `loo`")]
    NoValidSplit,
    /// A scheme is misspelt, or one of its numbers is out of range.
    #[error("`{scheme}` is not a usable scheme: {advice}")]
    Scheme {
        /// The scheme as it was written.
        scheme: String,
        /// What is expected instead.
        advice: &'static str,
    },
    /// A split names a sample that does not exist.
    #[error(transparent)]
    Mismatch(#[from] genebag_core::Error),
}
