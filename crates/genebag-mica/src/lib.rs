//! The db8 wavelet transform and multi-resolution independent component analysis.
