//! Reads files through the public API.

mod barcodes;
mod bytes;
mod classes;
mod counters;
mod damage;
mod exports;
mod formats;
mod gene_names;
mod joining;
mod layouts;
mod limits;
mod only_genes;
mod orange;
mod plain;
mod published;
mod round_trip;
mod scratch;
mod sheet_rows;
mod sheets;
mod spellings;
mod tables;
mod weka;
