//! Choosing and ordering the public items, so that moving code between files or to a sibling crate
//! changes no line.

use std::collections::{BTreeMap, BTreeSet};

use quote::ToTokens;
use syn::{Item, ItemImpl};

use super::exports::{self, definition};
use super::signature::{self, is_hidden, is_public};
use crate::source::{Module, imports, is_for_tests};

/// The modules of each library, by its name in code, such as `genebag_io`.
pub(super) type Libraries = BTreeMap<String, Vec<Module>>;

/// What is listed under one name.
#[derive(Default)]
struct Entry {
    definition: String,
    /// The members of each `impl`, by whether it is a trait's and by its first line.
    impls: BTreeMap<(bool, String), BTreeSet<String>>,
}

/// The listing of one of the `libraries`.
pub(super) fn of(modules: &[Module], libraries: &Libraries) -> String {
    let unlisted = unlisted_names(modules, libraries);
    let mut text = "// Written by `cargo xtask api`. The crate exports:\n".to_string();
    for name in exports::at_root(modules).difference(&unlisted) {
        text += &format!("//   {name}\n");
    }
    let mut parts = vec![text];
    parts.extend(entries(modules, libraries).values().map(Entry::text));
    parts.extend(macro_calls(modules));
    parts.join("\n")
}

fn entries(modules: &[Module], libraries: &Libraries) -> BTreeMap<String, Entry> {
    let unlisted = unlisted_names(modules, libraries);
    let mut entries: BTreeMap<String, Entry> = BTreeMap::new();
    for reexport in reexports(modules, libraries) {
        if !unlisted.contains(&reexport.name)
            && let Some(entry) =
                self::entries(reexport.sibling, libraries).remove(&reexport.original)
        {
            entries.insert(reexport.name, entry);
        }
    }
    let mut private = unlisted.clone();
    for item in modules.iter().flat_map(|module| &module.items) {
        let Some(defined) = definition(item) else { continue };
        if is_public(defined.visibility) && !unlisted.contains(&defined.name) {
            let entry = entries.entry(defined.name).or_default();
            entry.definition += &signature::of_definition(item.clone());
        } else {
            private.insert(defined.name);
        }
    }
    private.retain(|name| !entries.contains_key(name));

    for module in modules {
        // A module's own private type may have the name of a public one.
        let own = module.items.iter().filter_map(definition);
        let own = own.filter(|defined| !is_public(defined.visibility));
        let hidden = &private | &own.map(|defined| defined.name).collect();
        for item in &module.items {
            if let Item::Impl(block) = item
                && !is_for_tests(&block.attrs)
                && !is_hidden(&block.attrs)
            {
                add_impl(block, &hidden, &mut entries);
            }
        }
    }
    entries
}

/// An item of a sibling crate that this one exports.
struct Reexport<'a> {
    name: String,
    sibling: &'a [Module],
    /// Its name in the sibling.
    original: String,
}

fn reexports<'a>(modules: &[Module], libraries: &'a Libraries) -> Vec<Reexport<'a>> {
    let mut found = Vec::new();
    for item in modules.iter().flat_map(|module| &module.items) {
        if let Item::Use(export) = item
            && is_public(&export.vis)
        {
            for import in imports(&export.tree) {
                if let [library, .., original] = &import.path[..]
                    && let Some(sibling) = libraries.get(library)
                {
                    found.push(Reexport { name: import.name, sibling, original: original.clone() });
                }
            }
        }
    }
    found
}

/// The names that are hidden here, or in the sibling that they come from.
fn unlisted_names(modules: &[Module], libraries: &Libraries) -> BTreeSet<String> {
    let mut names = exports::hidden(modules);
    for reexport in reexports(modules, libraries) {
        if unlisted_names(reexport.sibling, libraries).contains(&reexport.original) {
            names.insert(reexport.name);
        }
    }
    names
}

/// Macros are not expanded, so what they are called with stands for what they define.
fn macro_calls(modules: &[Module]) -> BTreeSet<String> {
    let mut calls = BTreeSet::new();
    for item in modules.iter().flat_map(|module| &module.items) {
        if let Item::Macro(call) = item
            && call.ident.is_none()
            && !call.mac.path.is_ident("thread_local")
        {
            calls.insert(signature::of_definition(item.clone()));
        }
    }
    calls
}

/// Lists a block under the first public name in its type or trait, unless a private one is there.
fn add_impl(block: &ItemImpl, hidden: &BTreeSet<String>, entries: &mut BTreeMap<String, Entry>) {
    let implemented = block.trait_.as_ref().map(|(path, _)| path);
    let line = format!("{} {}", block.self_ty.to_token_stream(), implemented.to_token_stream());
    let words = line.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let mut names = words.filter(|word| word.starts_with(char::is_uppercase));
    if names.clone().any(|name| hidden.contains(name)) {
        return;
    }
    let owner = names.find(|name| entries.contains_key(*name));
    let (first_line, members) = signature::of_impl(block.clone());
    if let Some(entry) = owner.and_then(|name| entries.get_mut(name))
        && (implemented.is_some() || !members.is_empty())
    {
        entry.impls.entry((implemented.is_some(), first_line)).or_default().extend(members);
    }
}

impl Entry {
    fn text(&self) -> String {
        let mut text = self.definition.clone();
        for ((_, first_line), members) in &self.impls {
            let members: String = members.iter().map(String::as_str).collect();
            let line_break = if members.is_empty() { "" } else { "\n" };
            text += &format!("{first_line} {{{line_break}{members}}}\n");
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first text is the root, and the others are its modules `m1`, `m2` and so on.
    fn library(texts: &[&str]) -> Vec<Module> {
        let module = |(index, text): (usize, &&str)| Module {
            path: if index == 0 { Vec::new() } else { vec![format!("m{index}")] },
            file: "lib.rs".into(),
            items: syn::parse_file(text).unwrap().items,
        };
        texts.iter().enumerate().map(module).collect()
    }

    #[test]
    fn an_item_that_moves_to_a_sibling_keeps_its_lines() {
        let cost = "#[derive(Clone)] pub struct Cost(f64);
                    impl Cost { pub fn get(self) -> f64 { self.0 } }
                    impl Default for Cost {}";
        let before = library(&["pub use m1::Cost;", cost]);
        let after = library(&["pub use middle::Cost;"]);
        let libraries = Libraries::from([
            ("middle".into(), library(&["pub use lowest::{Cost, Other};"])),
            ("lowest".into(), library(&["pub use m1::Cost; pub struct Other;", cost])),
        ]);
        assert!(of(&before, &libraries).contains("pub fn get"));
        assert_eq!(of(&after, &libraries), of(&before, &libraries));
    }

    #[test]
    fn what_is_hidden_is_not_listed() {
        let with_hidden = library(&[
            "pub use m1::{Cost, Inner, Kind, helper};
             pub use lowest::Below;
             #[doc(hidden)] pub use m1::Quiet;
             #[doc(hidden)] pub mod m2;",
            "pub struct Cost { pub value: f64, #[doc(hidden)] pub raw: u64 }
             pub enum Kind { Plain, #[doc(hidden)] Odd }
             #[doc(hidden)] pub struct Inner;
             #[doc(hidden)] pub fn helper() {}
             pub struct Quiet;
             pub struct Deep;
             impl Cost { #[doc(hidden)] pub fn raw(self) {} }
             #[doc(hidden)] impl Cost { pub fn other(self) {} }
             impl From<Inner> for Cost {}",
            "pub use crate::m1::{Cost, Deep}; pub fn internal() {}",
        ]);
        let without = library(&[
            "pub use m1::{Cost, Kind};",
            "pub struct Cost { pub value: f64, raw: u64 } pub enum Kind { Plain }",
        ]);
        let libraries =
            Libraries::from([("lowest".into(), library(&["#[doc(hidden)] pub struct Below;"]))]);
        assert_eq!(of(&with_hidden, &libraries), of(&without, &libraries));
    }

    #[test]
    fn lists_what_a_caller_sees_and_nothing_else() {
        let modules = [
            "pub use one::{Cost, Model};",
            "/// A cost.
             #[derive(Clone)] pub struct Cost(f64);
             #[non_exhaustive] pub struct Model { pub genes: usize, bias: f64 }
             impl Model { pub fn with(mut self, mut c: Cost) -> Self { self } fn inner() {} }
             impl FromStr for Cost { type Err = (); fn from_str() {} }
             impl From<Fault> for Model {}
             pub(crate) fn shared() {}",
            "struct Fault;
             impl Model { pub fn bias(&self) -> f64 { self.bias } }",
            "struct Cost;
             impl Default for Cost {}",
        ];
        let expected = "\
// Written by `cargo xtask api`. The crate exports:
//   Cost
//   Model

#[derive(Clone)]
pub struct Cost(_);
impl FromStr for Cost {
    type Err = ();
}

#[non_exhaustive]
pub struct Model {
    pub genes: usize,
    // private fields
}
impl Model {
    pub fn bias(&self) -> f64;
    pub fn with(self, c: Cost) -> Self;
}
";
        assert_eq!(of(&library(&modules), &Libraries::new()), expected);
    }
}
