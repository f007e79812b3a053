//! The elastic net against its optimality conditions, against glmnet, and on awkward input.

mod awkward;
mod conditions;
mod glmnet;
mod invariance;
mod optimality;
mod simulated;
