//! `genebag._native`: Python's types in, and Python's types out. _native.pyi declares them.

mod call;
mod exception;
mod request;
mod table;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use genebag::binding::{self, Language};
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        call::Call,
        request::{Request, Values},
        table::columns,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| genebag::main(arguments))
    }

    #[pyfunction]
    fn describe(command: &str) -> String {
        binding::describe(command, Language::Python).to_string()
    }
}
