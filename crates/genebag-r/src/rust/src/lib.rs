//! R's types in, and R's types out.
//!
//! After a change to a signature, `savvy-cli update crates/genebag-r` writes api.h, init.c and
//! R/000-wrappers.R again.

mod call;
mod request;
mod to_r;

use genebag::binding::{self, Cells, Language};
use savvy::{OwnedIntegerSexp, OwnedListSexp, OwnedStringSexp, RawSexp, Sexp, savvy};

#[savvy]
fn native_arguments(command: &str) -> savvy::Result<Sexp> {
    to_r::json(&binding::describe(command, Language::R))
}

// A list of columns. One of text is a list of `codes`, from 0, and `levels`.
#[savvy]
fn native_columns(text: RawSexp) -> savvy::Result<Sexp> {
    to_r::named_list(binding::columns(text.as_slice())?, |cells| match cells {
        Cells::Numbers(numbers) => to_r::numbers(numbers),
        Cells::Integers(numbers) => numbers.try_into(),
        Cells::Flags(flags) => to_r::flags(&flags),
        Cells::Texts { codes, levels } => {
            let mut list = OwnedListSexp::new(2, true)?;
            list.set_name_and_value(0, "codes", OwnedIntegerSexp::try_from_slice(codes)?)?;
            list.set_name_and_value(1, "levels", OwnedStringSexp::try_from_slice(levels)?)?;
            list.into()
        }
    })
}
