//! Choosing and ordering the public items, so that moving code between files changes no line.

use std::collections::{BTreeMap, BTreeSet};

use quote::ToTokens;
use syn::{Ident, Item, ItemImpl, UseTree, Visibility};

use super::signature::{self, is_public};
use super::source::is_for_tests;

/// What is listed under one name.
#[derive(Default)]
struct Entry {
    definition: String,
    /// The members of each `impl`, by whether it is a trait's and by its first line.
    impls: BTreeMap<(bool, String), BTreeSet<String>>,
}

/// The listing of a crate's modules, of which the root is the first.
pub(super) fn of(modules: &[Vec<Item>]) -> String {
    let mut entries: BTreeMap<String, Entry> = BTreeMap::new();
    let mut private = BTreeSet::new();
    for item in modules.iter().flatten() {
        match definition(item) {
            Some((visibility, name)) if is_public(visibility) => {
                let entry = entries.entry(name.to_string()).or_default();
                entry.definition += &signature::of_definition(item.clone());
            }
            Some((_, name)) => drop(private.insert(name.to_string())),
            None => {}
        }
    }
    private.retain(|name| !entries.contains_key(name));

    // Macros are not expanded, so what they are called with stands for what they define.
    let mut macro_calls = BTreeSet::new();
    for module in modules {
        let own = module.iter().filter_map(definition).filter(|(shown, _)| !is_public(shown));
        let hidden = &private | &own.map(|(_, name)| name.to_string()).collect();
        for item in module {
            match item {
                Item::Impl(block) if !is_for_tests(&block.attrs) => {
                    add_impl(block, &hidden, &mut entries);
                }
                Item::Macro(call)
                    if call.ident.is_none() && !call.mac.path.is_ident("thread_local") =>
                {
                    macro_calls.insert(signature::of_definition(item.clone()));
                }
                _ => {}
            }
        }
    }

    let exports = modules.first().map(|root| exports(root));
    let parts = exports.into_iter().chain(entries.values().map(Entry::text)).chain(macro_calls);
    parts.collect::<Vec<_>>().join("\n")
}

fn definition(item: &Item) -> Option<(&Visibility, &Ident)> {
    Some(match item {
        Item::Const(item) => (&item.vis, &item.ident),
        Item::Enum(item) => (&item.vis, &item.ident),
        Item::Fn(item) => (&item.vis, &item.sig.ident),
        Item::Static(item) => (&item.vis, &item.ident),
        Item::Struct(item) => (&item.vis, &item.ident),
        Item::Trait(item) => (&item.vis, &item.ident),
        Item::Type(item) => (&item.vis, &item.ident),
        _ => return None,
    })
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

/// The names that the root exports, each on a line.
fn exports(root: &[Item]) -> String {
    let names = root.iter().flat_map(|item| match (item, definition(item)) {
        (Item::Use(export), _) if is_public(&export.vis) => imported(&export.tree),
        (Item::Mod(module), _) if is_public(&module.vis) => vec![format!("mod {}", module.ident)],
        (_, Some((visibility, name))) if is_public(visibility) => vec![name.to_string()],
        _ => Vec::new(),
    });
    let lines: BTreeSet<String> = names.map(|name| format!("//   {name}\n")).collect();
    format!("// Written by `cargo xtask api`. The crate exports:\n{}", String::from_iter(lines))
}

fn imported(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(path) => imported(&path.tree),
        UseTree::Group(group) => group.items.iter().flat_map(imported).collect(),
        other => vec![other.to_token_stream().to_string()],
    }
}

#[cfg(test)]
mod tests {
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
        assert_eq!(super::of(&modules.map(|text| syn::parse_file(text).unwrap().items)), expected);
    }
}
