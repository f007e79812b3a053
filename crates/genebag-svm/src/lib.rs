//! A soft-margin SVM solver for many small problems on one Gram matrix.
