//! A table as columns that NumPy can take over.

use genebag::binding::{self, Cells, Failure};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::exception::raised;

/// Each column's name, its kind, and its values.
#[pyfunction]
pub(crate) fn columns(
    py: Python<'_>,
    text: &[u8],
) -> PyResult<Vec<(String, &'static str, Py<PyAny>)>> {
    let mut columns = Vec::new();
    for (name, cells) in binding::columns(text).map_err(|cause| raised(Failure::other(cause)))? {
        let (kind, values) = match cells {
            Cells::Numbers(numbers) => ("numbers", bytes_of(py, &numbers).into_py_any(py)),
            Cells::Integers(numbers) => ("integers", bytes_of(py, &numbers).into_py_any(py)),
            Cells::Flags(flags) => ("flags", flags.into_py_any(py)),
            Cells::Texts { codes, levels } => {
                ("texts", (bytes_of(py, &codes), levels).into_py_any(py))
            }
        };
        columns.push((name, kind, values?));
    }
    Ok(columns)
}

pub(crate) fn bytes_of<'py>(
    py: Python<'py>,
    numbers: &[impl bytemuck::Pod],
) -> Bound<'py, PyByteArray> {
    PyByteArray::new(py, bytemuck::cast_slice(numbers))
}
