use std::fmt;

use genebag_core::Stop;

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

    pub(crate) fn in_pool<T: Send>(
        &self,
        work: impl FnOnce() -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        if self.on_current_pool {
            return work();
        }
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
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
