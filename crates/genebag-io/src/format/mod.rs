//! The formats that are made of lines. Each has a module that recognises it by the first lines and
//! reads it, and a row in [`choose`].

mod arff;
mod body;
pub(crate) mod choose;
pub(crate) mod cls;
mod delimited;
mod gct;
pub(crate) mod gene_ids;
mod layout;
mod libsvm;
pub(crate) mod name;
mod name_column;
mod non_data;
mod orange;
mod res;
mod row;
mod series_matrix;
mod short_rows;
mod soft;
mod sparse;
mod symbol_column;
mod tabular;
mod unsure;
