//! Reading a crate's modules.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use syn::{Attribute, Item, UseTree};

/// A module, which may be a file or a part of one.
pub(crate) struct Module {
    /// The names that lead to it from the crate's root.
    pub(crate) path: Vec<String>,
    pub(crate) file: PathBuf,
    pub(crate) items: Vec<Item>,
}

/// The modules outside tests of the crate that starts at `root`, each before its children.
pub(crate) fn modules(root: &Path) -> anyhow::Result<Vec<Module>> {
    let module = Module { path: Vec::new(), file: root.into(), items: parse(root)? };
    with_descendants(module, root.parent().unwrap_or(root))
}

fn parse(path: &Path) -> anyhow::Result<Vec<Item>> {
    let place = || path.display().to_string();
    let text = fs::read_to_string(path).with_context(place)?;
    Ok(syn::parse_file(&text).with_context(place)?.items)
}

fn with_descendants(parent: Module, folder: &Path) -> anyhow::Result<Vec<Module>> {
    let mut modules = Vec::new();
    for item in &parent.items {
        if let Item::Mod(module) = item
            && !is_for_tests(&module.attrs)
        {
            let name = module.ident.to_string();
            let folder = folder.join(&name);
            let file = match module.content {
                Some(_) => parent.file.clone(),
                None if folder.join("mod.rs").exists() => folder.join("mod.rs"),
                None => folder.with_extension("rs"),
            };
            let items = match &module.content {
                Some((_, items)) => items.clone(),
                None => parse(&file)?,
            };
            let path = [&parent.path[..], &[name]].concat();
            modules.extend(with_descendants(Module { path, file, items }, &folder)?);
        }
    }
    modules.insert(0, parent);
    Ok(modules)
}

/// One name that a `use` brings in. A glob has the name `*`.
pub(crate) struct Import {
    pub(crate) name: String,
    pub(crate) path: Vec<String>,
}

/// The names of a `use`, with its groups written out.
pub(crate) fn imports(tree: &UseTree) -> Vec<Import> {
    let (name, last) = match tree {
        UseTree::Name(plain) => (plain.ident.to_string(), plain.ident.to_string()),
        UseTree::Rename(renamed) => (renamed.rename.to_string(), renamed.ident.to_string()),
        UseTree::Glob(_) => ("*".into(), "*".into()),
        UseTree::Group(group) => return group.items.iter().flat_map(imports).collect(),
        UseTree::Path(start) => {
            let mut found = imports(&start.tree);
            for import in &mut found {
                import.path.insert(0, start.ident.to_string());
                if import.name == "self" {
                    import.name = start.ident.to_string();
                }
            }
            return found;
        }
    };
    vec![Import { name, path: vec![last] }]
}

pub(crate) fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        attribute.path().is_ident("cfg")
            && attribute.parse_args::<syn::Ident>().is_ok_and(|condition| condition == "test")
    })
}
