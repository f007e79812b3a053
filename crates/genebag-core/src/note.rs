use std::fmt;
use std::hash::{Hash, Hasher};

/// Something that a user should know about a result. It prints with `note:` or `warning:` first.
///
/// Two notes are equal if they print the same.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    warning: bool,
    text: String,
    kind: Kind,
}

impl Note {
    /// Says what was done or assumed.
    pub fn info(text: impl Into<String>) -> Self {
        Self { warning: false, text: text.into(), kind: Kind::OTHER }
    }

    /// Says why the result may mislead.
    pub fn warning(text: impl Into<String>) -> Self {
        Self { warning: true, text: text.into(), kind: Kind::OTHER }
    }

    /// Names what the note is about, in lower-case words with hyphens.
    ///
    /// ```
    /// let note = genebag_core::Note::warning("3 values are missing").with_kind("missing-values");
    /// assert_eq!(note.kind(), "missing-values");
    /// ```
    #[must_use]
    pub fn with_kind(self, kind: &'static str) -> Self {
        Self { kind: Kind(kind), ..self }
    }

    /// What the note is about, or `other`. A program can rely on this where the text may change.
    pub fn kind(&self) -> &'static str {
        self.kind.0
    }

    /// Whether this is a warning.
    pub fn is_warning(&self) -> bool {
        self.warning
    }

    /// The message without its prefix.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", if self.warning { "warning" } else { "note" }, self.text)
    }
}

/// It takes no part in comparisons, so a caller can compare a note with one made from its text.
#[derive(Clone, Copy, Debug, Eq)]
struct Kind(&'static str);

impl Kind {
    const OTHER: Self = Self("other");
}

impl PartialEq for Kind {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for Kind {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
