//! The readers of saved objects.

use super::{h5ad, parquet, r};
use crate::file::reader::Reader;

pub(crate) const READERS: &[Reader] = &[r::READER, h5ad::READER, parquet::READER];
