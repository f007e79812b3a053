//! What a model computes and stores.
