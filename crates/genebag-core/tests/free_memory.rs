//! The memory that is free, on mock `proc` and `sys` folders.

use std::fs;

use genebag_core::{FreeMemory, Need, Purpose};

const MB: u64 = 1_000_000;
const MACHINE: (&str, &str) = ("proc/meminfo", "MemTotal: 9 kB\nMemAvailable:  62500000 kB\n");
const V2: (&str, &str) = (
    "proc/self/mountinfo",
    "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n\
     35 24 0:30 / /sys/fs/cgroup rw,nosuid shared:9 - cgroup2 cgroup2 rw,nsdelegate\n",
);

fn free(files: &[(&str, &str)]) -> FreeMemory {
    let root = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    FreeMemory::under(root.path())
}

#[test]
fn without_a_limit_the_machine_counts_and_without_files_nothing_is_refused() {
    let unlimited = [
        MACHINE,
        V2,
        ("proc/self/cgroup", "0::/user\n"),
        ("sys/fs/cgroup/user/memory.max", "max\n"),
        ("proc/self/limits", "Max address space   unlimited   unlimited   bytes\n"),
    ];
    assert_eq!(free(&unlimited).bytes(), Some(64_000 * MB));
    assert_eq!(free(&[]).bytes(), None);
    assert_eq!(free(&[]).check("it", 8, |_| Need::bytes(1e15)), Ok(()));
}

#[test]
fn a_jobs_limit_binds_its_tasks_less_what_is_used_and_not_cached() {
    let mut files = vec![
        MACHINE,
        V2,
        ("proc/self/cgroup", "0::/slurm/job_7/step_0/task_0\n"),
        ("sys/fs/cgroup/slurm/job_6/memory.max", "1000000\n"),
        ("sys/fs/cgroup/slurm/job_7/memory.max", "4000000000\n"),
        ("sys/fs/cgroup/slurm/job_7/memory.current", "3000000000\n"),
        (
            "sys/fs/cgroup/slurm/job_7/memory.stat",
            "anon 1\nfile 9\ninactive_file 1500000000\nactive_file 500000000\n",
        ),
        ("sys/fs/cgroup/slurm/job_7/step_0/memory.max", "3500000000\n"),
        ("sys/fs/cgroup/slurm/job_7/step_0/task_0/memory.max", "max\n"),
    ];
    assert_eq!(free(&files).bytes(), Some(3000 * MB));
    files.push(("sys/fs/cgroup/slurm/job_7/step_0/memory.current", "3600000000\n"));
    assert_eq!(free(&files).bytes(), Some(0));
}

#[test]
fn version_1_is_read_beside_an_empty_version_2() {
    let files = [
        MACHINE,
        ("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/slurm/job_7/step_0\n0::/\n"),
        (
            "proc/self/mountinfo",
            "37 36 0:33 / /cg/cpu rw - cgroup cgroup rw,cpu,cpuacct\n\
             40 36 0:36 / /cg/memory rw - cgroup cgroup rw,memory\n\
             46 36 0:42 / /cg/unified rw - cgroup2 cgroup2 rw\n",
        ),
        ("cg/memory/memory.limit_in_bytes", "9223372036854771712\n"),
        ("cg/memory/slurm/job_7/memory.limit_in_bytes", "2000000000\n"),
        ("cg/memory/slurm/job_7/memory.usage_in_bytes", "900000000\n"),
        ("cg/memory/slurm/job_7/memory.stat", "inactive_file 0\ntotal_inactive_file 400000000\n"),
        ("cg/memory/slurm/job_7/step_0/memory.limit_in_bytes", "9223372036854771712\n"),
    ];
    assert_eq!(free(&files).bytes(), Some(1500 * MB));
}

#[test]
fn a_container_sees_its_own_group_at_the_top() {
    let version_2 =
        [V2, ("proc/self/cgroup", "0::/\n"), ("sys/fs/cgroup/memory.max", "700000000\n")];
    assert_eq!(free(&version_2).bytes(), Some(700 * MB));
    let version_1 = [
        ("proc/self/cgroup", "4:memory:/docker/abc/inner\n"),
        ("proc/self/mountinfo", "40 36 0:36 /docker/abc /cg ro master:1 - cgroup cgroup rw,memory"),
        ("cg/inner/memory.limit_in_bytes", "9223372036854771712\n"),
        ("cg/inner/memory.stat", "hierarchical_memory_limit 600000000\n"),
    ];
    assert_eq!(free(&version_1).bytes(), Some(600 * MB));
}

/// Two caches of 32 MiB, so that each thread reserves 128 MiB for its products.
fn under_ulimit(limit: &str) -> FreeMemory {
    free(&[
        MACHINE,
        ("proc/self/limits", limit),
        ("proc/self/status", "VmSize:\t  20000 kB\nVmData:\t  5000 kB\n"),
        ("sys/devices/system/cpu/cpu0/cache/index3/size", "32768K\n"),
        ("sys/devices/system/cpu/cpu0/cache/index3/shared_cpu_list", "0-1\n"),
        ("sys/devices/system/cpu/cpu1/cache/index3/size", "32768K\n"),
        ("sys/devices/system/cpu/cpu1/cache/index3/shared_cpu_list", "0-1\n"),
        ("sys/devices/system/cpu/cpu2/cache/index3/size", "32768K\n"),
        ("sys/devices/system/cpu/cpu2/cache/index3/shared_cpu_list", "2-3\n"),
    ])
}

#[test]
fn threads_reserve_memory_only_under_ulimit() {
    assert_eq!(free(&[MACHINE]).threads_to_start(1000), Ok((1000, None)));
    let capped = under_ulimit("Max address space  4000000000  unlimited  bytes\n");
    assert_eq!(capped.threads_to_start(4), Ok((4, None)));
    let (threads, note) = capped.threads_to_start(64).unwrap();
    assert_eq!(threads, 6);
    assert!(note.unwrap().text().ends_with("6 threads and not 64"));
    assert!(capped.holds(Need::bytes(3e9), 1) && !capped.holds(Need::bytes(3e9), 6));

    let tiny = under_ulimit("Max data size  100000000  unlimited  bytes\n");
    assert!(tiny.threads_to_start(1).unwrap_err().to_string().contains("ulimit -d"));
}

#[test]
fn a_refusal_gives_the_need_and_the_remedy_for_its_largest_part() {
    const SMALL: Purpose = Purpose { what: "forks", remedy: "use fingers" };
    const LARGE: Purpose = Purpose { what: "plates", remedy: "share them" };
    let refusal = |plates: f64| {
        let need =
            |threads| Need::bytes(1e9).of(&SMALL) + Need::bytes(plates).of(&LARGE) * threads as f64;
        free(&[MACHINE]).check("dinner", 8, need).unwrap_err().to_string()
    };
    assert_eq!(
        refusal(1e11),
        "dinner needs about 801.0 GB of memory, mostly for plates, and 60.0 GB are free on this \
         machine; allow more memory, or share them"
    );
    assert!(refusal(1e10).ends_with("or pass --threads 5"));
}
