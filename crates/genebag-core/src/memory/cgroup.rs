//! The limits of this process's control group and of those above it.
//!
//! Slurm puts the limit on the job, and the process in a task of a step of that job.

use std::path::{Path, PathBuf};

use super::system::{number_after, read};

/// The names that one version of the interface gives its files and counters.
struct Version {
    file_system: &'static str,
    /// As /proc/self/cgroup lists it. Version 2 lists none.
    controller: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// Cached files count as used, yet the kernel drops them before it kills.
    cached: [&'static str; 2],
}

const VERSIONS: [Version; 2] = [
    Version {
        file_system: "cgroup",
        controller: "memory",
        limit: "memory.limit_in_bytes",
        usage: "memory.usage_in_bytes",
        cached: ["total_active_file ", "total_inactive_file "],
    },
    Version {
        file_system: "cgroup2",
        controller: "",
        limit: "memory.max",
        usage: "memory.current",
        cached: ["active_file ", "inactive_file "],
    },
];

/// The least that any of the groups leaves, if one has a limit.
pub(super) fn free(root: &Path) -> Option<u64> {
    let memberships = read(root.join("proc/self/cgroup"));
    let mounts = read(root.join("proc/self/mountinfo"));
    let mut left = Vec::new();
    for version in &VERSIONS {
        let Some(own) = version.own_group(&memberships) else { continue };
        for (top, point) in mounts.lines().filter_map(|line| version.mount(line)) {
            // A container sees only a part of the hierarchy, whose top is its own group.
            let below = own.strip_prefix(top).unwrap_or(Path::new(""));
            let folders = below.ancestors().map(|group| root.join(&point).join(group));
            left.extend(folders.filter_map(|folder| version.left_in(&folder)));
        }
    }
    left.into_iter().min()
}

impl Version {
    /// From lines such as `4:memory:/slurm/job_7` and `0::/slurm/job_7`.
    fn own_group<'a>(&self, memberships: &'a str) -> Option<&'a Path> {
        memberships.lines().find_map(|line| {
            let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
            controllers.split(',').any(|name| name == self.controller).then(|| Path::new(group))
        })
    }

    /// The group at the top of a mount of this version, and the mount point without its first `/`.
    fn mount<'a>(&self, line: &'a str) -> Option<(&'a str, PathBuf)> {
        let (place, kind) = line.split_once(" - ")?;
        let (mut place, mut kind) = (place.split(' '), kind.split(' '));
        let (file_system, mut options) = (kind.next()?, kind.nth(1)?.split(','));
        let controls = self.controller.is_empty() || options.any(|name| name == self.controller);
        let (top, point) = (place.nth(3)?, place.next()?.trim_start_matches('/'));
        (file_system == self.file_system && controls).then(|| (top, point.into()))
    }

    fn left_in(&self, folder: &Path) -> Option<u64> {
        let number = |name| number_after("", &read(folder.join(name)));
        let own_limit = number(self.limit)?;
        let counters = read(folder.join("memory.stat"));
        // Version 1 also tells the limit of groups that are out of sight.
        let limit = number_after("hierarchical_memory_limit ", &counters).unwrap_or(u64::MAX);
        let cached = self.cached.iter().filter_map(|name| number_after(name, &counters)).sum();
        let used = number(self.usage).unwrap_or(0).saturating_sub(cached);
        Some(limit.min(own_limit).saturating_sub(used))
    }
}
