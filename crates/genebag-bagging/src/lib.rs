//! Bootstrap counts and four ways to combine the members of an ensemble.
