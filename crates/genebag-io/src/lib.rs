//! Readers of gene expression files and sample sheets, and a writer of tables.
