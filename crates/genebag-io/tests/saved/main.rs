//! Files that R, anndata, pandas, polars, Arrow and LibreOffice wrote, against the same data as text.
#![cfg(feature = "binary")]

mod damage;
mod h5ad;
mod packed;
mod parquet;
mod r;
mod same;
mod workbooks;
