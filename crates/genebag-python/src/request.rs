//! The arguments of a call.

use std::ffi::OsString;
use std::mem::take;
use std::path::PathBuf;

use genebag::binding::{self, Failure, Frame, Language, Object, Orientation};
use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::call::Call;
use crate::exception::raised;

/// The ids, if there are any, and each column's name and cells.
type Texts = (Option<Vec<String>>, Vec<(String, Vec<String>)>);

#[pyclass]
pub(crate) struct Values(binding::Values);

#[pymethods]
impl Values {
    #[new]
    fn new(rows: usize, columns: usize) -> PyResult<Self> {
        let values = binding::Values::zeros((rows, columns), false);
        values.map(Self).map_err(|cause| PyMemoryError::new_err(cause.to_string()))
    }

    fn put(
        &mut self,
        py: Python<'_>,
        top: usize,
        left: usize,
        block: PyBuffer<f64>,
    ) -> PyResult<()> {
        let width = block.shape().last().map_or(1, |&width| width.max(1));
        // `to_vec` gives row after row, whatever the block's own order.
        for (row, numbers) in block.to_vec(py)?.chunks(width).enumerate() {
            self.0.put(top + row, left, numbers.iter().copied());
        }
        Ok(())
    }
}

#[pyclass]
pub(crate) struct Request(binding::Request);

#[pymethods]
impl Request {
    #[new]
    fn new(command: &str) -> Self {
        Self(binding::Request::new(command))
    }

    fn input(&mut self, path: PathBuf) {
        self.0.input(path);
    }

    fn matrix(
        &mut self,
        name: &str,
        container: &str,
        values: &mut Values,
        rows: Texts,
        columns: Texts,
    ) -> PyResult<()> {
        let matrix = Object {
            values: take(&mut values.0),
            rows: frame(rows),
            columns: frame(columns),
            container: container.parse().map_err(|cause| raised(Failure::other(cause)))?,
            usual: Orientation::SamplesInRows,
        };
        self.0.matrix(name, matrix);
        Ok(())
    }

    fn assay(&mut self, names: Vec<String>) -> PyResult<usize> {
        self.0.assay(&names).map_err(raised)
    }

    fn file(&mut self, name: &str, content: &[u8]) {
        self.0.file(name, content.to_vec());
    }

    fn one(&mut self, name: &str, value: OsString) {
        self.0.one(name, value);
    }

    fn vector(&mut self, name: &str, ids: Option<Vec<String>>, cells: Vec<String>) {
        self.0.vector(name, ids, cells);
    }

    fn table(&mut self, name: &str, table: Texts) {
        self.0.table(name, frame(table));
    }

    fn start(&mut self) -> Call {
        Call(binding::Call::start(take(&mut self.0), Language::Python))
    }
}

fn frame((ids, columns): Texts) -> Frame {
    Frame { ids, columns }
}
