//! A listing of each library's public API in xtask/api, so that a break shows in review.
//!
//! It is made from the source, since rustdoc's JSON needs a nightly compiler. The workspace's
//! `unreachable_pub` lint is what makes an item that says `pub` a public one.
//!
//! xtask/api/released is the listing of the last release. Nothing writes to it, and all that it
//! promises must still hold.

mod exports;
mod listing;
mod promises;
mod signature;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};
use similar::TextDiff;

use self::listing::Libraries;
use crate::source;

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
    check_released(&self::stored(&folder.join("released"))?, &current)?;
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
    let mut libraries = Libraries::new();
    for entry in fs::read_dir(crate::root().join("crates"))? {
        let entry = entry?;
        let lib = entry.path().join("src/lib.rs");
        // The command's library and the Python package's have nothing that is promised.
        if lib.exists() && entry.file_name() != "genebag" && entry.file_name() != "genebag-python" {
            let name = entry.file_name().display().to_string().replace('-', "_");
            libraries.insert(name, source::modules(&lib)?);
        }
    }
    let mut listings = Listings::new();
    for (name, modules) in &libraries {
        listings
            .insert(format!("{}.txt", name.replace('_', "-")), listing::of(modules, &libraries));
    }
    Ok(listings)
}

fn check_released(released: &Listings, current: &Listings) -> anyhow::Result<()> {
    let mut lost = String::new();
    for (name, listing) in released {
        for promise in promises::lost(listing, current.get(name).map_or("", String::as_str)) {
            lost += &format!("\n  {name}: {promise}");
        }
    }
    ensure!(lost.is_empty(), "the released API must keep working, but it has lost:{lost}");
    Ok(())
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
    fn the_released_api_holds_and_would_not_without_a_library() {
        let released = stored(&crate::root().join("xtask/api/released")).unwrap();
        let mut current = current().unwrap();
        check_released(&released, &current).unwrap();

        current.remove("genebag-cv.txt");
        let message = check_released(&released, &current).unwrap_err().to_string();
        assert!(message.contains("genebag-cv.txt: impl Split > pub fn repeat(&self) -> usize;"));
    }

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
