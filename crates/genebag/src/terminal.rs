//! Results go to standard output; messages and progress go to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Context;
use genebag_core::Note;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::job::Front;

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

/// Its bars and spinners show on a terminal only, and vanish when their step ends.
#[derive(Default)]
pub(crate) struct Terminal(Mutex<Option<ProgressBar>>);

impl Terminal {
    fn shown(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Front for Terminal {
    fn tell(&self, note: &Note) {
        match &*self.shown() {
            Some(bar) => bar.suspend(|| message(note)),
            None => message(note),
        }
    }

    fn step(&self, doing: Option<&'static str>) {
        *self.shown() = doing.map(spinner);
    }

    fn count(&self, done: usize, total: usize) {
        let Some(bar) = &*self.shown() else { return };
        let is_first = bar.length().is_none();
        bar.set_length(total as u64);
        bar.set_position(done as u64);
        if is_first {
            let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} splits, {eta} left");
            bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            bar.reset_eta();
        }
    }
}

fn spinner(doing: &'static str) -> ProgressBar {
    let spinner =
        ProgressBar::new_spinner().with_message(doing).with_finish(ProgressFinish::AndClear);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(120));
    }
    spinner
}
