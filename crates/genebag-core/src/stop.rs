use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A flag that cancels long work. Its clones share it, so another thread can raise it.
///
/// ```
/// let stop = genebag_core::Stop::new();
/// assert!(stop.check().is_ok());
/// stop.clone().request();
/// assert!(stop.check().is_err());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A flag that is not raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks all work that holds this flag to end. That cannot be undone.
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Long work calls this between its steps.
    ///
    /// # Errors
    /// If a stop was requested.
    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        if self.0.load(Ordering::Relaxed) { Err(Stopped) } else { Ok(()) }
    }
}

/// The work ended early, because its [`Stop`] was requested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped on request")]
pub struct Stopped;
