//! What Linux says of the machine and of this process. Other systems have none of these files.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

/// The text of a file, or none if there is no such file.
pub(super) fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

/// The number after `name` at the start of a line. A word such as `max` or `unlimited` is none.
pub(super) fn number_after(name: &str, text: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(name))?;
    rest.split_whitespace().next()?.parse().ok()
}

pub(super) fn available(root: &Path) -> Option<u64> {
    let text = read(root.join("proc/meminfo"));
    let swap = number_after("SwapFree:", &text).unwrap_or(0);
    Some(1024 * (number_after("MemAvailable:", &text)? + swap))
}

/// What `ulimit -v` leaves. It also counts what is reserved and never touched.
pub(super) fn address_space(root: &Path) -> Option<u64> {
    left_under_limit(root, "Max address space", "VmSize:")
}

/// What `ulimit -d` leaves.
pub(super) fn data_space(root: &Path) -> Option<u64> {
    left_under_limit(root, "Max data size", "VmData:")
}

fn left_under_limit(root: &Path, limit: &str, usage: &str) -> Option<u64> {
    /// What glibc maps for a moment to give a thread a new heap.
    const ALLOCATOR_RESERVE: u64 = 128 << 20;
    let allowed = number_after(limit, &read(root.join("proc/self/limits")))?;
    let used = number_after(usage, &read(root.join("proc/self/status"))).unwrap_or(0);
    let left = allowed.saturating_sub(1024 * used);
    Some(left - (left / 8).min(ALLOCATOR_RESERVE))
}

/// What a thread reserves at its first matrix product, and hardly touches. On x86, faer takes twice
/// the size of all the machine's third-level caches.
pub(super) fn product_buffer(root: &Path) -> u64 {
    const LEAST_CACHE: u64 = 8 << 20;
    let mut caches = HashMap::new();
    for cpu in fs::read_dir(root.join("sys/devices/system/cpu")).into_iter().flatten().flatten() {
        let cache = cpu.path().join("cache/index3");
        if let Ok(size) = read(cache.join("size")).trim().trim_end_matches('K').parse::<u64>() {
            caches.insert(read(cache.join("shared_cpu_list")), 1024 * size);
        }
    }
    2 * caches.values().sum::<u64>().max(LEAST_CACHE)
}
