//! The names that a crate exports, and those of them that it hides.

use std::collections::BTreeSet;

use syn::{Attribute, Item, Visibility};

use super::signature::{is_hidden, is_public, is_shown};
use crate::source::{Module, imports};

/// An item that has a name of its own.
pub(super) struct Definition<'a> {
    pub(super) name: String,
    pub(super) visibility: &'a Visibility,
    attributes: &'a [Attribute],
}

pub(super) fn definition(item: &Item) -> Option<Definition<'_>> {
    let (name, visibility, attributes) = match item {
        Item::Const(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Enum(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Fn(item) => (&item.sig.ident, &item.vis, &item.attrs),
        Item::Static(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Struct(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Trait(item) => (&item.ident, &item.vis, &item.attrs),
        Item::Type(item) => (&item.ident, &item.vis, &item.attrs),
        _ => return None,
    };
    Some(Definition { name: name.to_string(), visibility, attributes })
}

/// The names that the root exports without hiding them there.
pub(super) fn at_root(modules: &[Module]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for item in modules.iter().take(1).flat_map(|root| &root.items) {
        match item {
            Item::Use(export) if is_hidden(&export.attrs) => {}
            Item::Mod(module) if is_shown(&module.vis, &module.attrs) => {
                names.insert(format!("mod {}", module.ident));
            }
            _ => names.extend(public_names(item)),
        }
    }
    names
}

/// The public names whose definition has `#[doc(hidden)]`, or which are exported only by a `use` or
/// from a module that has it.
pub(super) fn hidden(modules: &[Module]) -> BTreeSet<String> {
    let (mut by_definition, mut by_export) = (BTreeSet::new(), BTreeSet::new());
    // A module comes before its children, so these are known in time.
    let mut hidden_modules: Vec<Vec<String>> = Vec::new();
    for module in modules {
        let all_hidden = hidden_modules.iter().any(|path| module.path.starts_with(path));
        for item in &module.items {
            match item {
                Item::Mod(child) if is_hidden(&child.attrs) => {
                    hidden_modules.push([&module.path[..], &[child.ident.to_string()]].concat());
                }
                Item::Use(export) if is_hidden(&export.attrs) => {
                    by_export.extend(public_names(item))
                }
                _ if definition(item).is_some_and(|defined| is_hidden(defined.attributes)) => {
                    by_definition.extend(public_names(item));
                }
                _ if all_hidden => by_export.extend(public_names(item)),
                _ => {}
            }
        }
    }
    &by_definition | &(&by_export - &at_root(modules))
}

fn public_names(item: &Item) -> Vec<String> {
    match (item, definition(item)) {
        (Item::Use(export), _) if is_public(&export.vis) => {
            imports(&export.tree).into_iter().map(|import| import.name).collect()
        }
        (_, Some(defined)) if is_public(defined.visibility) => vec![defined.name],
        _ => Vec::new(),
    }
}
