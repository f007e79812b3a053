//! Linear discriminant analysis, full and diagonal, for more genes than samples.
