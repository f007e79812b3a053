//! Stability of classifiers across data sets and of gene lists across splits.
