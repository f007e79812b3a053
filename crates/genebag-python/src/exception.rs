//! The class of exception for each kind of failure.

use genebag::binding::Failure;
use pyo3::PyErr;
use pyo3::exceptions::{PyFileNotFoundError, PyTypeError};

pyo3::import_exception!(genebag._messages, Error);

pub(crate) fn raised(Failure { kind, message }: Failure) -> PyErr {
    match kind {
        "unknown-argument" => PyTypeError::new_err(message),
        "file-not-found" => PyFileNotFoundError::new_err(message),
        _ => Error::new_err(message),
    }
}
