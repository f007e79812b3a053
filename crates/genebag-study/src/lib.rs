//! Runs a genebag study: profiles by methods by splits, in parallel and resumably.
