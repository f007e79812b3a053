//! Stratified and grouped splits and label permutations for cross-validation.
