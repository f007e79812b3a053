//! Tests of the public interface against LIBSVM, closed forms and the optimality conditions.

mod allocations;
mod bad_input;
mod closed_forms;
mod hard;
mod libsvm;
mod optimality;
mod profiles;
mod properties;
mod simulation;
