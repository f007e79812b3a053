//! Where the tables go: to a folder, or to memory.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use crate::{Error, Output};

/// Adds bytes to the end of one file.
pub(crate) type Append = Box<dyn FnMut(&[u8]) -> Result<(), Error> + Send>;

pub(crate) trait Target {
    fn start(&mut self, name: &str) -> Result<Append, Error>;

    fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.start(name)?(bytes)
    }
}

impl Target for Output {
    fn start(&mut self, name: &str) -> Result<Append, Error> {
        Ok(Box::new(self.stream(name)?))
    }
}

/// Each file's bytes, by its name.
#[derive(Default)]
pub(crate) struct InMemory(Arc<Mutex<BTreeMap<String, Vec<u8>>>>);

impl InMemory {
    pub(crate) fn into_files(self) -> BTreeMap<String, Vec<u8>> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Target for InMemory {
    fn start(&mut self, name: &str) -> Result<Append, Error> {
        let (files, name) = (Arc::clone(&self.0), name.to_owned());
        Ok(Box::new(move |bytes| {
            let mut files = files.lock().unwrap_or_else(PoisonError::into_inner);
            files.entry(name.clone()).or_default().extend_from_slice(bytes);
            Ok(())
        }))
    }
}
