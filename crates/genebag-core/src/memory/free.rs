use std::path::Path;

use super::need::Need;
use super::{cgroup, system};
use crate::{Note, counted};

/// Asking the system would take longer than work of this size.
const ALWAYS_FREE: u64 = 8 << 20;
/// A thread's stack, and the heap that glibc reserves for it.
const THREAD_RESERVE: u64 = 66 << 20;

/// Work does not fit in the memory that is free. The text gives the need and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Shortage(String);

/// The memory that this process can still take, under each of its limits that the system tells.
#[derive(Debug)]
pub struct FreeMemory(Vec<Limit>);

#[derive(Debug)]
struct Limit {
    left: u64,
    /// Follows "are free".
    place: &'static str,
    /// Under a limit on reserved memory, what each thread will take for its matrix products.
    product_buffer: u64,
}

/// Refuses `work` unless what it will `need` on so many `threads` is free.
///
/// # Errors
/// If it is not.
pub fn check_memory(
    work: &str,
    threads: usize,
    need: impl Fn(usize) -> Need,
) -> Result<(), Shortage> {
    if need(threads).in_bytes() <= ALWAYS_FREE {
        return Ok(());
    }
    FreeMemory::now().check(work, threads, need)
}

impl FreeMemory {
    /// Asks the system.
    pub fn now() -> Self {
        Self::under(Path::new("/"))
    }

    /// From the `proc` and `sys` folders in `root`.
    pub fn under(root: &Path) -> Self {
        let used = |left, place| Limit { left, place, product_buffer: 0 };
        let reserved =
            |left, place| Limit { left, place, product_buffer: system::product_buffer(root) };
        let limits = [
            system::available(root).map(|left| used(left, "on this machine")),
            cgroup::free(root).map(|left| used(left, "within the limit of the job or container")),
            system::address_space(root).map(|left| reserved(left, "under `ulimit -v`")),
            system::data_space(root).map(|left| reserved(left, "under `ulimit -d`")),
        ];
        Self(limits.into_iter().flatten().collect())
    }

    /// What the tightest limit leaves.
    pub fn bytes(&self) -> Option<u64> {
        self.0.iter().map(|limit| limit.left).min()
    }

    /// Whether work on so many threads can have this much.
    pub fn holds(&self, need: Need, threads: usize) -> bool {
        need.in_bytes() <= ALWAYS_FREE.max(self.for_work(threads).0)
    }

    /// What work on so many threads can have, as in `3.9 GB are free on this machine`.
    pub fn in_words(&self, threads: usize) -> String {
        let (left, place) = self.for_work(threads);
        format!("{} are free {place}", Need::bytes(left as f64))
    }

    /// As [`check_memory`].
    ///
    /// # Errors
    /// If the work does not fit.
    pub fn check(
        &self,
        work: &str,
        threads: usize,
        need: impl Fn(usize) -> Need,
    ) -> Result<(), Shortage> {
        let asked = need(threads);
        if self.holds(asked, threads) {
            return Ok(());
        }
        let purpose = asked.main_purpose();
        let mostly = purpose.map_or(String::new(), |it| format!(", mostly for {}", it.what));
        let remedy = match (1..threads).rev().find(|&fewer| self.holds(need(fewer), fewer)) {
            Some(fewer) => format!("pass --threads {fewer}"),
            None => purpose.map_or("use fewer samples or genes", |it| it.remedy).into(),
        };
        Err(Shortage(format!(
            "{work} needs about {asked} of memory{mostly}, and {}; allow more memory, or {remedy}",
            self.in_words(threads)
        )))
    }

    /// How many of the `wanted` threads to start, with a note if they are fewer. Under `ulimit`, a
    /// large machine's threads would reserve everything before any work is done.
    ///
    /// # Errors
    /// If not even one thread can multiply matrices.
    pub fn threads_to_start(&self, wanted: usize) -> Result<(usize, Option<Note>), Shortage> {
        let reserving = self.0.iter().filter(|limit| limit.product_buffer > 0);
        let Some(limit) = reserving.min_by_key(|limit| limit.left) else {
            return Ok((wanted, None));
        };
        let shown = |bytes: u64| Need::bytes(bytes as f64);
        let free = format!("{} are free {}", shown(limit.left), limit.place);
        let least = limit.product_buffer + ALWAYS_FREE;
        if limit.left < least {
            let least = shown(least);
            return Err(Shortage(format!(
                "any work needs about {least} of memory, and {free}; raise that limit"
            )));
        }
        // Two thirds stay for the data.
        let each = limit.product_buffer + THREAD_RESERVE;
        let threads = wanted.min((limit.left / 3 / each).max(1) as usize);
        let text = format!(
            "each thread reserves {} of memory and {free}, so the work runs on {} and not {wanted}",
            shown(each),
            counted(threads, "thread")
        );
        Ok((threads, (threads < wanted).then(|| Note::info(text).with_kind("fewer-threads"))))
    }

    /// A sixteenth is left for the allocator's gaps and for what nobody reckons.
    fn for_work(&self, threads: usize) -> (u64, &'static str) {
        let usable = |limit: &Limit| {
            let left = limit.left.saturating_sub(threads as u64 * limit.product_buffer);
            (left - left / 16, limit.place)
        };
        self.0.iter().map(usable).min().unwrap_or((u64::MAX, "on this machine"))
    }
}
