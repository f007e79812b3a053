//! Objects in memory that stand in for files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::frame::{Frame, are_ids};
use super::matrix::Object;
use crate::holdings::Holdings;

/// No system has such a folder, and a saved study shows by it which data were in no file.
const FOLDER: &str = "<memory>";

type HeldMatrix = (Object, Option<Holdings>);

/// Each object gets a path, which a [`Source`](crate::Source) names as it would a file.
///
/// A matrix can be read once, like a pipe, so that its values are never copied.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct Held {
    matrices: Arc<Mutex<BTreeMap<PathBuf, HeldMatrix>>>,
    tables: BTreeMap<PathBuf, Arc<Frame>>,
    /// Tables that add to the sample sheet.
    columns: Vec<PathBuf>,
    names: BTreeMap<PathBuf, String>,
}

impl Held {
    /// A new path, for what has this name in messages. A second of one name gets a number.
    pub fn path_for(&mut self, name: &str) -> PathBuf {
        let mut names =
            [name.into()].into_iter().chain((2..).map(|count| format!("{name}-{count}")));
        let is_free = |name: &String| self.names.values().all(|other| other != name);
        let name = names.find(is_free).unwrap_or_default();
        // A cohort is named after its file without the extension.
        let extension = if name.contains('.') { ".object" } else { "" };
        let file = name.replace(['/', '\\'], "_");
        let path = PathBuf::from(format!("{FOLDER}/{file}{extension}"));
        self.names.insert(path.clone(), name);
        path
    }

    /// Holds a matrix, which may be one of the `holdings` of its object.
    pub fn add_matrix(
        &mut self,
        name: &str,
        matrix: Object,
        holdings: Option<Holdings>,
    ) -> PathBuf {
        let path = self.path_for(name);
        self.matrices
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(path.clone(), (matrix, holdings));
        path
    }

    /// Holds a sample sheet, a gene map or a list of genes.
    pub fn add_table(&mut self, name: &str, table: Frame) -> PathBuf {
        let path = self.path_for(name);
        self.tables.insert(path.clone(), Arc::new(table.cleaned()));
        path
    }

    /// Holds one more column of the samples. Its cells are joined by their `ids`, or else in order.
    pub fn add_column(&mut self, name: &str, ids: Option<Vec<String>>, cells: Vec<String>) {
        // R's `sapply` names a vector after its input, which is seldom the samples.
        let ids = ids.filter(|ids| are_ids(ids));
        let path = self.add_table(name, Frame { ids, columns: vec![(name.into(), cells)] });
        self.columns.push(path);
    }

    /// Whether this path is one of those given out here.
    pub fn has(&self, path: &Path) -> bool {
        self.names.contains_key(path)
    }

    /// Whether a column of this name is held.
    pub fn has_column(&self, name: &str) -> bool {
        self.columns.iter().any(|path| self.names[path] == name)
    }

    /// A message in which the objects have their names in place of their paths.
    pub fn with_names(&self, message: &str) -> String {
        let mut message = message.to_owned();
        for (path, name) in self.names.iter().rev() {
            message = message.replace(&*path.to_string_lossy(), name);
        }
        message
    }

    pub(crate) fn take_matrix(&self, path: &Path) -> Option<HeldMatrix> {
        self.matrices.lock().unwrap_or_else(PoisonError::into_inner).remove(path)
    }

    pub(crate) fn table(&self, path: &Path) -> Option<&Frame> {
        self.tables.get(path).map(Arc::as_ref)
    }

    pub(crate) fn columns(&self) -> &[PathBuf] {
        &self.columns
    }
}

impl PartialEq for Held {
    fn eq(&self, other: &Self) -> bool {
        self.names == other.names && self.tables == other.tables
    }
}
