use std::fmt;

/// Something that a user should know about a result. It prints with `note:` or `warning:` first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    warning: bool,
    text: String,
}

impl Note {
    /// Says what was done or assumed.
    pub fn info(text: impl Into<String>) -> Self {
        Self { warning: false, text: text.into() }
    }

    /// Says why the result may mislead.
    pub fn warning(text: impl Into<String>) -> Self {
        Self { warning: true, text: text.into() }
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
