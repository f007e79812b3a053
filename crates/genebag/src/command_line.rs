//! Commands that a message suggests, quoted so that a shell runs them as they are printed.

use std::ffi::OsStr;
use std::path::Path;

use genebag_io::Source;
use genebag_options::{Form, find};
use genebag_study::ProfileSettings;

pub(crate) fn evaluate(data: &ProfileSettings) -> String {
    format!("genebag evaluate {} --out results", data_words(data))
}

pub(crate) fn adapt(model: &Path, data: &ProfileSettings, out: &Path) -> String {
    format!("genebag adapt {} {} --out {}", path_word(model), data_words(data), path_word(out))
}

/// The matrices and their options.
fn data_words(profile: &ProfileSettings) -> String {
    let mut line = Vec::from_iter(profile.matrices().map(|path| path_word(path))).join(" ");
    for (name, value) in profile.options() {
        let Ok(option) = find(&Source::options(), name) else { continue };
        let value = match option.form {
            Form::Switch => {
                if value != "false" {
                    line += &format!(" --{}", option.flag());
                }
                continue;
            }
            Form::Path => path_text(&value),
            Form::Number | Form::Text => value.display().to_string(),
        };
        let separator = if value.starts_with('-') { '=' } else { ' ' };
        line += &format!(" --{}{separator}{}", option.flag(), shell_word(&value));
    }
    line
}

fn path_word(path: &Path) -> String {
    shell_word(&path_text(path.as_ref()))
}

/// So that it is not taken for an option.
fn path_text(path: &OsStr) -> String {
    let text = path.display().to_string();
    if text.starts_with('-') { format!("./{text}") } else { text }
}

fn shell_word(text: &str) -> String {
    shlex::try_quote(&text.replace('\0', "")).unwrap_or_default().into_owned()
}
