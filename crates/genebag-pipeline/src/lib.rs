//! Preprocessing, gene selection, reduction and a bagged classifier as one learner.
