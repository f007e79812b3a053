//! A matrix with what is known about its rows and columns.

use std::str::FromStr;

use super::frame::Frame;
use super::values::Values;
use crate::orientation::Orientation;

/// Expression values as another program holds them.
#[doc(hidden)]
#[derive(Debug)]
pub struct Object {
    /// The numbers.
    pub values: Values,
    /// The rows' ids and annotations. Of a data frame, these are its columns of text.
    pub rows: Frame,
    /// The same for the columns. Of a data frame, the ids are the names of its columns of numbers.
    pub columns: Frame,
    /// What held the numbers.
    pub container: Container,
    /// Where that program has its samples, unless the ids show otherwise.
    pub usual: Orientation,
}

/// How much a kind of object says about its contents. As text it is `array`, `frame` or `experiment`.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    /// An array or a matrix, dense or sparse.
    Array,
    /// A data frame, in which a column of numbers may also be a label or an id.
    DataFrame,
    /// One that tells its samples from its genes, as AnnData and SummarizedExperiment do.
    Experiment,
}

impl FromStr for Container {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "array" => Ok(Self::Array),
            "frame" => Ok(Self::DataFrame),
            "experiment" => Ok(Self::Experiment),
            _ => Err(format!("{name} is no kind of object")),
        }
    }
}
