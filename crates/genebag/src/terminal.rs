//! Results go to standard output; messages and progress go to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use anyhow::Context;
use genebag_core::Note;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A reader such as `head` may stop early, which is no failure.
pub(crate) fn print(bytes: &[u8]) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// Prints text for a person, as opposed to a table.
pub(crate) fn say(text: impl Display) -> anyhow::Result<()> {
    print(printable(text).as_bytes())
}

/// So that a control character from a user's file cannot steer the terminal.
fn printable(text: impl Display) -> String {
    text.to_string().replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

pub(crate) fn message(text: impl Display) {
    // With standard error closed there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

pub(crate) fn notes<'a>(notes: impl IntoIterator<Item = &'a Note>) {
    notes.into_iter().for_each(message);
}

/// Notes on one of several profiles carry its name.
pub(crate) fn profile_notes<'a>(profiles: impl ExactSizeIterator<Item = (&'a str, &'a [Note])>) {
    let several = profiles.len() > 1;
    for (name, own) in profiles {
        for note in own {
            let kind = if note.is_warning() { Note::warning } else { Note::info };
            message(if several { kind(format!("{name}: {}", note.text())) } else { note.clone() });
        }
    }
}

/// Bars and spinners show on a terminal only, and vanish when dropped.
pub(crate) fn bar() -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} splits, {eta} left")?;
    Ok(ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear))
}

pub(crate) fn while_spinning<T>(doing: &'static str, work: impl FnOnce() -> T) -> T {
    let spinner =
        ProgressBar::new_spinner().with_message(doing).with_finish(ProgressFinish::AndClear);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(120));
    }
    work()
}
