//! A listing of each library's public API in xtask/api, so that a break shows in review.
//!
//! It is made from the source, since rustdoc's JSON needs a nightly compiler. The workspace's
//! `unreachable_pub` lint is what makes an item that says `pub` a public one.

mod listing;
mod signature;
mod source;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};
use similar::TextDiff;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Write nothing, and fail with a diff if a listing is out of date
    #[arg(long)]
    check: bool,
}

/// Texts by file name.
type Listings = BTreeMap<String, String>;

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let folder = crate::root().join("xtask/api");
    let (stored, current) = (stored(&folder)?, current()?);
    let changes = diff(&stored, &current);
    print!("{changes}");
    if args.check {
        ensure!(changes.is_empty(), "the public API changed; `cargo xtask api` accepts the change");
    } else {
        for name in stored.keys().filter(|name| !current.contains_key(*name)) {
            fs::remove_file(folder.join(name))?;
        }
        for (name, text) in &current {
            genebag_io::write_whole(&folder.join(name), text.as_bytes())?;
        }
    }
    println!("xtask/api lists the public API of {} libraries.", current.len());
    Ok(())
}

fn stored(folder: &Path) -> anyhow::Result<Listings> {
    let mut listings = Listings::new();
    for entry in fs::read_dir(folder).with_context(|| folder.display().to_string())? {
        let entry = entry?;
        let name = entry.file_name().display().to_string();
        if name.ends_with(".txt") {
            listings.insert(name, fs::read_to_string(entry.path())?);
        }
    }
    Ok(listings)
}

fn current() -> anyhow::Result<Listings> {
    let mut listings = Listings::new();
    for entry in fs::read_dir(crate::root().join("crates"))? {
        let entry = entry?;
        let lib = entry.path().join("src/lib.rs");
        if lib.exists() {
            let name = format!("{}.txt", entry.file_name().display());
            listings.insert(name, listing::of(&source::modules(&lib)?));
        }
    }
    Ok(listings)
}

fn diff(old: &Listings, new: &Listings) -> String {
    let names: BTreeSet<&String> = old.keys().chain(new.keys()).collect();
    let changes = names.into_iter().map(|name| {
        let [old, new] = [old, new].map(|listings| listings.get(name).map_or("", String::as_str));
        TextDiff::from_lines(old, new).unified_diff().header(name, name).to_string()
    });
    changes.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diff_shows_changed_and_removed_listings_only() {
        let listings = |texts: &[(&str, &str)]| -> Listings {
            texts.iter().map(|&(name, text)| (name.into(), text.into())).collect()
        };
        let old = listings(&[("a", "same\n"), ("b", "old\n"), ("c", "gone\n")]);
        let new = listings(&[("a", "same\n"), ("b", "new\n")]);
        assert_eq!(diff(&old, &old), "");
        assert_eq!(
            diff(&old, &new),
            "--- b\n+++ b\n@@ -1 +1 @@\n-old\n+new\n--- c\n+++ c\n@@ -1 +0,0 @@\n-gone\n"
        );
    }
}
