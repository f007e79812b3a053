//! PCA, FastICA and NMF for more genes than samples.
