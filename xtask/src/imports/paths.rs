//! The paths that an item mentions. They are read from its tokens, because a syntax tree leaves
//! the arguments of macros and attributes unparsed.

use quote::ToTokens;
use syn::Item;
use syn::buffer::{Cursor, TokenBuffer};

/// Every path of two names or more, with the groups of a `use` written out.
pub(super) fn mentioned_in(item: &Item) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    scan(TokenBuffer::new2(item.to_token_stream()).begin(), &[], &mut paths);
    paths.retain(|path| path.len() > 1);
    paths
}

/// `start` is what stands before the group of a `use` that `cursor` is in.
fn scan(mut cursor: Cursor<'_>, start: &[String], paths: &mut Vec<Vec<String>>) {
    let mut path = start.to_vec();
    while let Some((_, rest)) = cursor.token_tree() {
        if let Some((inside, ..)) = cursor.any_group() {
            scan(inside, &path, paths);
        } else if let Some((name, _)) = cursor.ident() {
            if name == "as" && !start.is_empty() {
                // The new name of an import is no part of any path.
                cursor = rest.token_tree().map_or(rest, |(_, after)| after);
                continue;
            }
            path.push(name.to_string());
            if let Some(next) = after_colons(rest) {
                cursor = next;
                continue;
            }
            paths.push(path);
        } else if path.len() > start.len() {
            // A glob or a list of type arguments ends the path.
            path.push("*".into());
            paths.push(path);
        }
        (path, cursor) = (start.to_vec(), rest);
    }
}

fn after_colons(cursor: Cursor<'_>) -> Option<Cursor<'_>> {
    let (first, rest) = cursor.punct()?;
    let (second, rest) = rest.punct()?;
    (first.as_char() == ':' && second.as_char() == ':').then_some(rest)
}
