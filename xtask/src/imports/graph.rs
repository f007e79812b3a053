//! Which files of a crate import which.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use syn::{Item, Visibility};

use super::paths::mentioned_in;
use crate::source::{Module, imports};

/// For each file, the other files that define what it names.
pub(super) type Graph = BTreeMap<PathBuf, BTreeSet<PathBuf>>;

pub(super) fn of(modules: &[Module]) -> Graph {
    let mut graph = Graph::new();
    for module in modules {
        for item in module.items.iter().filter(|item| !only_passes_on(item)) {
            for path in mentioned_in(item) {
                if let Some(Target::Item(home)) = resolve(modules, module, &path)
                    && home.file != module.file
                {
                    graph.entry(module.file.clone()).or_default().insert(home.file.clone());
                }
            }
        }
    }
    graph
}

/// Declaring a module or exporting a name makes no use of it.
fn only_passes_on(item: &Item) -> bool {
    match item {
        Item::Mod(_) => true,
        Item::Use(export) => !matches!(export.vis, Visibility::Inherited),
        _ => false,
    }
}

/// What a path leads to within the crate.
enum Target<'a> {
    Module(&'a Module),
    /// An item, by the module that defines it.
    Item(&'a Module),
}

/// Follows `path` from the module `from`, through any re-exports. `None` is outside the crate.
fn resolve<'a>(modules: &'a [Module], from: &'a Module, path: &[String]) -> Option<Target<'a>> {
    let at = |path: &[String]| modules.iter().find(|module| module.path == path);
    let mut module = from;
    for (index, name) in path.iter().enumerate() {
        let child = at(&[&module.path[..], std::slice::from_ref(name)].concat());
        let imported = imported_as(module, name);
        // A function may have the name of a module, but only a module can have a path go on.
        let is_last = index + 1 == path.len();
        module = match (name.as_str(), child, imported) {
            ("crate", ..) => at(&[])?,
            ("super", ..) => at(module.path.split_last()?.1)?,
            ("self", ..) => module,
            (_, Some(child), imported) if !is_last || imported.is_none() => child,
            (_, _, Some(source)) => match resolve(modules, module, &source)? {
                Target::Module(target) => target,
                item => return Some(item),
            },
            _ if index == 0 => return None,
            _ => return Some(Target::Item(module)),
        };
    }
    Some(Target::Module(module))
}

/// The path from which a module's `use` brings in `name`.
fn imported_as(module: &Module, name: &str) -> Option<Vec<String>> {
    for item in &module.items {
        let Item::Use(import) = item else { continue };
        for import in imports(&import.tree) {
            // In `use anyhow::anyhow`, following the name would lead back to the same import.
            let is_foreign = import.path[0] == name && !has_child(module, name);
            if import.name == name && name != "*" && !is_foreign {
                return Some(import.path);
            }
        }
    }
    None
}

fn has_child(module: &Module, name: &str) -> bool {
    module.items.iter().any(|item| matches!(item, Item::Mod(child) if child.ident == name))
}
