//! When two spellings mean the same, and which ones mean that nothing is known.

use unicode_normalization::UnicodeNormalization;

/// The key under which column names and class names are compared.
#[doc(hidden)]
pub fn fold(text: &str) -> String {
    let mut key = if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        text.nfkc().collect::<String>().to_lowercase()
    };
    if key.contains(char::is_whitespace) {
        key = key.split_whitespace().collect::<Vec<_>>().join(" ");
    }
    // A full stop after a word, or the `.0` that a data frame adds to a whole number.
    if let Some((stem, tail)) = key.rsplit_once('.') {
        let whole = stem.parse::<i64>().is_ok() && tail == "0";
        if whole || (tail.is_empty() && stem.ends_with(char::is_alphabetic)) {
            key.truncate(stem.len());
        }
    }
    // LIBSVM's classes are `+1` and `-1`.
    if key.starts_with('+') && key.parse::<u64>().is_ok() {
        key.remove(0);
    }
    key
}

/// Whether an annotation is unknown. `none` and `-` can be classes, so they are not.
#[doc(hidden)]
pub fn is_unknown(cell: &str) -> bool {
    const WORDS: [&str; 8] = ["", "NA", "N/A", "NaN", "null", "?", "<NA>", "#N/A"];
    const OF_TCGA: [&str; 5] =
        ["[Not Available]", "[Not Applicable]", "[Not Evaluated]", "[Unknown]", "--"];
    WORDS.iter().chain(&OF_TCGA).any(|word| word.eq_ignore_ascii_case(cell))
}

/// A cell without the spaces and invisible characters around it.
#[doc(hidden)]
#[inline]
pub fn unpadded(cell: &str) -> &str {
    cell.trim_matches(|character: char| {
        character.is_whitespace() || matches!(character, '\0' | '\u{200b}' | '\u{feff}')
    })
}

/// Text as a reader of files gives it: unpadded, and with each accent joined to its letter.
#[doc(hidden)]
pub fn as_read(cell: &str) -> String {
    unpadded(cell).nfc().collect()
}
