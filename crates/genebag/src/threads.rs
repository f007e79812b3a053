//! The threads of one command. rayon's global pool is never used, since it hangs a forked child.

use std::num::NonZeroUsize;

use genebag_core::{FreeMemory, Note};
use rayon::ThreadPoolBuilder;

/// As many as are asked for and fit in memory, with a note if that is fewer.
pub(crate) fn pool(asked: Option<u16>) -> anyhow::Result<(ThreadPoolBuilder, Option<Note>)> {
    let wanted = asked.map_or_else(default_threads, usize::from);
    let (threads, note) = FreeMemory::now().threads_to_start(wanted)?;
    Ok((ThreadPoolBuilder::new().num_threads(threads), note))
}

/// As many as rayon would start, which it tells only once they run.
fn default_threads() -> usize {
    let set = std::env::var("RAYON_NUM_THREADS").ok().and_then(|count| count.parse().ok());
    set.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}
