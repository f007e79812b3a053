//! A call at work.

use genebag::binding::{self, Event, Reply};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::exception::raised;
use crate::table::bytes_of;

#[pyclass(frozen)]
pub(crate) struct Call(pub(crate) binding::Call);

#[pymethods]
impl Call {
    /// `None`, a note as a tuple, or the reply as a dict.
    fn wait(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        match py.detach(|| self.0.wait()) {
            None => Ok(py.None()),
            Some(Event::Note(note)) => {
                (note.kind(), note.text(), note.is_warning()).into_py_any(py)
            }
            Some(Event::Done(Err(failure))) => Err(raised(failure)),
            Some(Event::Done(Ok(Reply { files, facts, values }))) => {
                let reply = PyDict::new(py);
                reply.set_item("files", files)?;
                reply.set_item("facts", facts.to_string())?;
                reply.set_item("values", bytes_of(py, &values))?;
                reply.into_py_any(py)
            }
        }
    }

    fn progress(&self) -> String {
        self.0.progress()
    }

    fn stop(&self, py: Python<'_>) {
        py.detach(|| self.0.stop());
    }
}
