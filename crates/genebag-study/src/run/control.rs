use std::fmt;

use genebag_core::{FreeMemory, Note, Stop};

use crate::Error;

/// Is told how many splits are done and how many there are, from any thread. The first call counts
/// the splits that an interrupted run had finished.
pub type Progress<'a> = dyn Fn(usize, usize) + Sync + 'a;

/// How a run reports its progress, and how it is cancelled. By default it does neither.
///
/// A run starts threads of its own, as many as the current rayon pool has, so that it never waits
/// for another run in the same process.
#[derive(Clone, Default)]
pub struct Control<'a> {
    pub(crate) stop: Stop,
    progress: Option<&'a Progress<'a>>,
    notes: Option<&'a (dyn Fn(&Note) + Sync + 'a)>,
    on_current_pool: bool,
}

impl<'a> Control<'a> {
    /// Ends the run with [`Error::Stopped`] soon after `stop` is requested.
    #[must_use]
    pub fn with_stop(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// Calls `progress` after every split.
    #[must_use]
    pub fn with_progress(self, progress: &'a Progress<'a>) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Calls `notes` with what there is to say about this run and not about its results, such as
    /// that memory allows fewer threads.
    #[must_use]
    pub fn with_notes(self, notes: &'a (dyn Fn(&Note) + Sync + 'a)) -> Self {
        Self { notes: Some(notes), ..self }
    }

    /// Runs on the current rayon pool, and has all its threads until it ends.
    #[doc(hidden)]
    #[must_use]
    pub fn on_current_pool(self) -> Self {
        Self { on_current_pool: true, ..self }
    }

    pub(crate) fn report(&self, done: usize, total: usize) {
        if let Some(progress) = self.progress {
            progress(done, total);
        }
    }

    pub(crate) fn tell(&self, note: Option<Note>) {
        if let Some((notes, note)) = self.notes.zip(note) {
            notes(&note);
        }
    }

    pub(crate) fn in_pool<T: Send>(
        &self,
        work: impl FnOnce() -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        if self.on_current_pool {
            return work();
        }
        let (threads, note) = FreeMemory::now()
            .threads_to_start(rayon::current_num_threads())
            .map_err(|shortage| Error::Setting(shortage.to_string()))?;
        self.tell(note);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool =
            pool.map_err(|cause| Error::Setting(format!("cannot start threads: {cause}")))?;
        // A rayon thread that waited for the pool itself would take up other work meanwhile.
        let outcome = std::thread::scope(|scope| scope.spawn(|| pool.install(work)).join());
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl fmt::Debug for Control<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").field("stop", &self.stop).finish_non_exhaustive()
    }
}
