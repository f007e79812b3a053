//! Reading a crate's modules.

use std::fs;
use std::path::Path;

use anyhow::Context;
use syn::{Attribute, Item};

/// The items of each module outside tests, the crate's root first.
pub(super) fn modules(lib: &Path) -> anyhow::Result<Vec<Vec<Item>>> {
    with_descendants(parse(lib)?, lib.parent().unwrap_or(lib))
}

fn parse(path: &Path) -> anyhow::Result<Vec<Item>> {
    let place = || path.display().to_string();
    let text = fs::read_to_string(path).with_context(place)?;
    Ok(syn::parse_file(&text).with_context(place)?.items)
}

fn with_descendants(items: Vec<Item>, folder: &Path) -> anyhow::Result<Vec<Vec<Item>>> {
    let mut modules = Vec::new();
    for item in &items {
        if let Item::Mod(module) = item
            && !is_for_tests(&module.attrs)
        {
            let folder = folder.join(module.ident.to_string());
            let items = match &module.content {
                Some((_, items)) => items.clone(),
                None if folder.join("mod.rs").exists() => parse(&folder.join("mod.rs"))?,
                None => parse(&folder.with_extension("rs"))?,
            };
            modules.extend(with_descendants(items, &folder)?);
        }
    }
    modules.insert(0, items);
    Ok(modules)
}

pub(super) fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        attribute.path().is_ident("cfg")
            && attribute.parse_args::<syn::Ident>().is_ok_and(|condition| condition == "test")
    })
}
