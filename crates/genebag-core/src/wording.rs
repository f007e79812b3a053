//! The pieces that messages are made of.

use std::fmt;

/// Names the first few items for a message, and counts the rest: `a, b, c, d, e and 7 more`.
pub fn list_some(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    const SHOWN: usize = 5;
    let mut items = items.into_iter();
    let shown: Vec<String> = items.by_ref().take(SHOWN).map(|item| item.to_string()).collect();
    match items.count() {
        0 => shown.join(", "),
        rest => format!("{} and {rest} more", shown.join(", ")),
    }
}

/// A user's text made fit for a message: quoted, short, and with no control characters.
#[doc(hidden)]
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let mut shown = String::from("`");
    for (count, character) in text.chars().enumerate() {
        if count == SHOWN {
            shown.push_str("...");
            break;
        } else if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown + "`"
}

/// The first few of `texts`, quoted, and a count of the rest.
#[doc(hidden)]
pub fn some_quoted(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    list_some(texts.into_iter().map(|text| quoted(text.as_ref())))
}

/// `1 sample`, `2 samples`.
#[doc(hidden)]
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `22 normal`, and `65 in class 0` where the name would read as part of the number.
#[doc(hidden)]
pub fn of_class(count: impl fmt::Display, class: &str) -> String {
    let link = if class.starts_with(char::is_alphabetic) { "" } else { "in class " };
    format!("{count} {link}{class}")
}
