//! What a command's work needs of whoever started it: the terminal, Python or R.

use genebag_core::{Note, Stop};
use genebag_io::{Held, Source};
use genebag_study::ProfileSettings;

/// Where notes and progress go.
pub(crate) trait Front: Sync {
    fn tell(&self, note: &Note);
    /// A step begins, or with `None` ends.
    fn step(&self, doing: Option<&'static str>);
    /// How many of the step's splits are done. The first call has those of an earlier run.
    fn count(&self, done: usize, total: usize);
}

pub(crate) struct Job<'a> {
    pub(crate) front: &'a dyn Front,
    pub(crate) stop: Stop,
    /// The objects that stand in for files.
    pub(crate) held: Held,
}

impl<'a> Job<'a> {
    pub(crate) fn new(front: &'a dyn Front) -> Self {
        Self { front, stop: Stop::new(), held: Held::default() }
    }

    pub(crate) fn notes<'n>(&self, notes: impl IntoIterator<Item = &'n Note>) {
        notes.into_iter().for_each(|note| self.front.tell(note));
    }

    /// Notes on one of several profiles carry its name.
    pub(crate) fn profile_notes<'n>(
        &self,
        profiles: impl ExactSizeIterator<Item = (&'n str, &'n [Note])>,
    ) {
        let several = profiles.len() > 1;
        for (name, own) in profiles {
            for note in own {
                let named = reworded(note, format!("{name}: {}", note.text()));
                self.front.tell(if several { &named } else { note });
            }
        }
    }

    /// Shows what is being done. A stop ends the job after the step, if not within it.
    pub(crate) fn during<T, E: Into<anyhow::Error>>(
        &self,
        doing: &'static str,
        work: impl FnOnce() -> Result<T, E>,
    ) -> anyhow::Result<T> {
        self.front.step(Some(doing));
        let outcome = work();
        self.front.step(None);
        self.stop.check()?;
        outcome.map_err(Into::into)
    }

    pub(crate) fn source(&self, profile: &ProfileSettings) -> anyhow::Result<Source> {
        let mut source = profile.source()?;
        source.held = self.held.clone();
        Ok(source)
    }
}

/// A note of the same kind and weight, with another text.
pub(crate) fn reworded(note: &Note, text: String) -> Note {
    let make = if note.is_warning() { Note::warning } else { Note::info };
    make(text).with_kind(note.kind())
}
