use std::fmt;

pub(crate) const STUDY: &str = "study.ron";
pub(crate) const SHARD_FILE: &str = "shard.bin";
pub(crate) const SPLITS: &str = "splits.tsv";
pub(crate) const PREDICTIONS: &str = "predictions.tsv";

/// What a run makes. A folder is replaced only by a run of its own kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// From `evaluate`, `run` or `merge`.
    Evaluation,
    Shard,
    Prediction,
    /// Files that a program has added by itself.
    Other,
}

impl Kind {
    /// The names of a run's files tell its kind, so no folder has to record it.
    pub(super) fn of_run(has_file: impl Fn(&str) -> bool) -> Self {
        if has_file(SHARD_FILE) {
            Self::Shard
        } else if has_file(SPLITS) {
            Self::Evaluation
        } else if has_file(PREDICTIONS) {
            Self::Prediction
        } else {
            Self::Other
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Evaluation => "the results of an evaluation",
            Self::Shard => "a shard",
            Self::Prediction => "the results of `predict`",
            Self::Other => "the files of another kind of run",
        })
    }
}
