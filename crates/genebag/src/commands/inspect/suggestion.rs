//! The columns that could be the label, and the `evaluate` command that `inspect` suggests.

use std::ffi::OsStr;

use genebag_io::{Column, Contents, Source};
use genebag_options::{Form, find};
use genebag_study::{ProfileSettings, likely_group};

pub(super) fn candidates(contents: &Contents) -> impl Iterator<Item = &Column> {
    let label = contents.label_column();
    let is_other = move |column: &&Column| {
        column.could_be_label() && label.is_none_or(|label| label.name() != column.name())
    };
    label.into_iter().chain(contents.annotations().columns().iter().filter(is_other))
}

/// The user's options, completed so that `evaluate` runs, and a line to introduce them.
pub(super) fn suggestion(
    mut data: ProfileSettings,
    contents: &Contents,
) -> (ProfileSettings, &'static str) {
    let group = likely_group(contents.annotations());
    let is_usable = |column: &&Column| {
        column.levels().iter().filter(|(_, count)| *count > 1).count() > 1
            && group.is_none_or(|group| group.name() != column.name())
    };
    let Some(label) = candidates(contents).find(is_usable) else {
        data.samples.get_or_insert_with(|| "samples.tsv".into());
        return (
            data,
            "No column has two classes of two or more samples. Write a sheet with the columns `sample` and `label`, then:",
        );
    };
    if contents.label_column().is_none_or(|own| own.name() != label.name()) {
        data.label = Some(label.name().into());
    }
    let levels = label.levels();
    if levels.iter().any(|(_, count)| *count < 2) {
        data.filters.retain(|filter| {
            !filter.to_lowercase().starts_with(&format!("{}=", label.name().to_lowercase()))
        });
        let testable = levels.iter().filter(|(_, count)| *count > 1);
        data.filters.extend(testable.map(|(class, _)| format!("{}={class}", label.name())));
    }
    data.group = data.group.or(group.map(|column| column.name().into()));
    (data, "To evaluate:")
}

pub(super) fn command_line(profile: &ProfileSettings) -> String {
    let mut line = format!("genebag evaluate {}", shell_word(&path_text(profile.matrix.as_ref())));
    for (name, value) in profile.options() {
        let Ok(option) = find(&Source::options(), name) else { continue };
        let value = match option.form {
            Form::Switch => {
                line += &format!(" --{}", option.flag());
                continue;
            }
            Form::Path => path_text(&value),
            Form::Number | Form::Text => value.display().to_string(),
        };
        let separator = if value.starts_with('-') { '=' } else { ' ' };
        line += &format!(" --{}{separator}{}", option.flag(), shell_word(&value));
    }
    line + " --out results"
}

/// So that it is not taken for an option.
fn path_text(path: &OsStr) -> String {
    let text = path.display().to_string();
    if text.starts_with('-') { format!("./{text}") } else { text }
}

fn shell_word(text: &str) -> String {
    shlex::try_quote(&text.replace('\0', "")).unwrap_or_default().into_owned()
}
