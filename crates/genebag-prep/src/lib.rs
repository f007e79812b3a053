//! Preprocessing of gene expression values that learns from training samples alone.
