use std::ffi::OsStr;
use std::path::Path;

use genebag_core::{Note, quoted};

/// One option of the settings `T`: what it is called, how to explain it, and what it does.
#[derive(Debug)]
pub struct Opt<T> {
    /// As files and bindings spell it, with underscores.
    pub name: &'static str,
    /// Its line in `--help`.
    pub help: &'static str,
    /// Its section in `--help`, if that is not its table's.
    pub heading: Option<&'static str>,
    /// The kind of its value.
    pub form: Form,
    /// What stands for the value in `--help`.
    pub placeholder: &'static str,
    /// The value that holds if none is given, where `--help` should show one.
    pub default: Option<&'static str>,
    /// The words that it takes, in any case. If there are none, any text may do.
    pub choices: fn() -> Vec<String>,
    /// Whether it may be given several times.
    pub repeats: bool,
    /// What to say if it is given and the other settings leave it without effect.
    pub caution: fn(&T) -> Option<Note>,
    action: Action<T>,
}

/// The kind of an option's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// None on the command line, and `true` or `false` elsewhere.
    Switch,
    /// A number, or a word in its place.
    Number,
    /// Any text.
    Text,
    /// A file. In a study file it is relative to that.
    Path,
}

/// Checks a value and acts on it, or says what to give in its place.
type Parse<T> = fn(&mut T, &str) -> Result<(), String>;

#[derive(Debug)]
enum Action<T> {
    Nothing,
    Switch(fn(&mut T, bool)),
    Parse(Parse<T>),
    Path(fn(&mut T, &Path)),
}

impl<T> Opt<T> {
    /// Starts a row. One of [`Self::switch`], [`Self::number`], [`Self::text`] and [`Self::path`]
    /// completes it.
    pub const fn new(name: &'static str, help: &'static str) -> Self {
        Self {
            name,
            help,
            heading: None,
            form: Form::Text,
            placeholder: "",
            default: None,
            choices: Vec::new,
            repeats: false,
            caution: |_| None,
            action: Action::Nothing,
        }
    }

    /// It is on or off.
    pub const fn switch(self, set: fn(&mut T, bool)) -> Self {
        Self { form: Form::Switch, action: Action::Switch(set), ..self }
    }

    /// It takes a number.
    pub const fn number(self, placeholder: &'static str, parse: Parse<T>) -> Self {
        Self { form: Form::Number, ..self.text(placeholder, parse) }
    }

    /// It takes text.
    pub const fn text(self, placeholder: &'static str, parse: Parse<T>) -> Self {
        Self { form: Form::Text, placeholder, action: Action::Parse(parse), ..self }
    }

    /// It takes a file.
    pub const fn path(self, set: fn(&mut T, &Path)) -> Self {
        Self { form: Form::Path, placeholder: "FILE", action: Action::Path(set), ..self }
    }

    /// Sets [`Self::heading`].
    pub const fn under(self, heading: &'static str) -> Self {
        Self { heading: Some(heading), ..self }
    }

    /// Sets [`Self::default`].
    pub const fn by_default(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    /// Sets [`Self::choices`].
    pub const fn one_of(self, choices: fn() -> Vec<String>) -> Self {
        Self { choices, ..self }
    }

    /// Sets [`Self::repeats`].
    pub const fn repeated(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Sets [`Self::caution`].
    pub const fn cautioning(self, caution: fn(&T) -> Option<Note>) -> Self {
        Self { caution, ..self }
    }

    /// The name on the command line, without its two hyphens.
    pub fn flag(&self) -> String {
        self.name.replace('_', "-")
    }

    /// Checks `value` and acts on it.
    ///
    /// # Errors
    /// What to give in its place.
    pub fn set(&self, settings: &mut T, value: &OsStr) -> Result<(), String> {
        let text = || value.to_str().ok_or("give text in UTF-8");
        match self.action {
            Action::Nothing => {}
            Action::Path(set) => set(settings, Path::new(value)),
            Action::Switch(set) => {
                set(settings, text()?.to_lowercase().parse().or(Err("give true or false"))?);
            }
            Action::Parse(parse) => {
                let (text, choices) = (text()?, (self.choices)());
                let is_given = |choice: &String| choice.eq_ignore_ascii_case(text);
                if !choices.is_empty() && !choices.iter().any(is_given) {
                    return Err(format!("choose from {}", choices.join(", ")));
                }
                parse(settings, text)?;
            }
        }
        Ok(())
    }

    /// As [`Self::set`], with a message that stands alone.
    ///
    /// # Errors
    /// The option, the value, and what to give in its place.
    pub fn apply(&self, settings: &mut T, value: &OsStr) -> Result<(), String> {
        self.set(settings, value).map_err(|advice| {
            let value = quoted(&value.to_string_lossy());
            format!("--{} does not take {value}: {advice}", self.flag())
        })
    }
}

/// The row of `table` with this name, spelt with hyphens or underscores.
///
/// # Errors
/// A message that lists the names.
pub fn find<'a, T>(table: &[&'a Opt<T>], name: &str) -> Result<&'a Opt<T>, String> {
    let found = table.iter().find(|option| option.name == name || option.flag() == name);
    found.copied().ok_or_else(|| {
        let names: Vec<&str> = table.iter().map(|option| option.name).collect();
        format!("{} is not an option; choose from {}", quoted(name), names.join(", "))
    })
}
