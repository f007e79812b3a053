use std::fmt;

use genebag_core::Stop;

use crate::Error;

/// Is told how many splits are done and how many there are, from any thread. The first call counts
/// the splits that an interrupted run had finished.
pub type Progress<'a> = dyn Fn(usize, usize) + Sync + 'a;

/// How a run reports its progress, and how it is cancelled. By default it does neither.
///
/// Called inside a rayon pool, a run uses that pool. Otherwise it starts one of its own, as large
/// as the global one, so that runs on different threads do not wait for each other.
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

    pub(crate) fn on_current_pool(progress: &'a Progress<'a>) -> Self {
        Self { on_current_pool: true, ..Self::default().with_progress(progress) }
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
        if self.on_current_pool || rayon::current_thread_index().is_some() {
            return work();
        }
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
        pool.map_err(|cause| Error::Setting(format!("cannot start threads: {cause}")))?
            .install(work)
    }
}

impl fmt::Debug for Control<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").field("stop", &self.stop).finish_non_exhaustive()
    }
}
