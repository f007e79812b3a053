//! A run touches only a folder whose lock it still holds. The other run acts from inside this one's
//! progress report, so the order of events is fixed.

use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use genebag_study::{Control, Output};

use super::runs::{on_one_thread, plan};
use crate::sandbox::Sandbox;

fn with_study(case: &str) -> Sandbox {
    let sandbox = Sandbox::with_case(case);
    let study = r#"(profiles: [(matrix: "m.tsv", samples: "s.tsv")],
        methods: [(genes: "all", bags: 0)], cv: "kfold:4x2")"#;
    sandbox.write("study.ron", study);
    sandbox
}

fn open(sandbox: &Sandbox) -> Output {
    Output::open(&sandbox.path("out"), &[]).unwrap()
}

#[test]
#[cfg(unix)]
fn a_run_whose_folder_was_replaced_stops_at_its_next_split() {
    let sandbox = with_study("restart-in-removed-folder");
    let (mut output, most_done) = (open(&sandbox), AtomicUsize::new(0));
    let restart = |done: usize, _| {
        most_done.store(done, Relaxed);
        if done == 2 {
            fs::remove_dir_all(sandbox.path("out")).unwrap();
            sandbox.run("run study.ron --seed 2 --out out");
        }
    };
    let control = Control::default().with_progress(&restart);
    let outcome = on_one_thread(|| plan(&sandbox).evaluate_in(&mut output, &control).map(drop));
    assert!(outcome.unwrap_err().to_string().contains("removed or replaced"));
    assert_eq!(most_done.into_inner(), 2);

    let successor = sandbox.files("out");
    assert!(output.finish().is_err());
    assert!(sandbox.files("out") == successor);
    assert!(sandbox.read("out/study.ron").contains("seed: 2"));
    assert!(!sandbox.path("out/.genebag-unfinished").exists());
}

#[test]
#[cfg(unix)]
fn a_run_that_has_lost_its_folder_leaves_the_successor_s_work_alone() {
    let sandbox = with_study("restart-in-removed-folder");
    for lost in ["out", "out/.genebag-unfinished"] {
        let mut first = open(&sandbox);
        plan(&sandbox).evaluate_in(&mut first, &Control::default()).unwrap();
        fs::remove_dir_all(sandbox.path(lost)).unwrap();
        let mut second = open(&sandbox);
        plan(&sandbox).evaluate_in(&mut second, &Control::default()).unwrap();
        second.add("whose.txt", b"second").unwrap();

        assert!(first.add("whose.txt", b"first").is_err());
        assert!(first.finish().unwrap_err().to_string().contains("removed or replaced"));
        assert!(sandbox.path("out/.genebag-unfinished/journal").exists());
        sandbox.refuse("run study.ron --out out", &["another run is writing"]);
        second.finish().unwrap();
        assert_eq!(sandbox.read("out/whose.txt"), "second");
    }
}

#[test]
fn a_run_that_is_refused_the_lock_leaves_the_holder_alone() {
    let sandbox = with_study("lock-released-early");
    let mut holder = open(&sandbox);
    plan(&sandbox).evaluate_in(&mut holder, &Control::default()).unwrap();
    sandbox.refuse("run study.ron --seed 2 --out out", &["another run is writing"]);
    holder.finish().unwrap();
    assert!(sandbox.read("out/study.ron").contains("seed: 1"));
    sandbox.run("run study.ron --seed 2 --out out");
}

/// Once the lock file is gone, the next run may start while the first has yet to tidy up.
#[test]
#[cfg(unix)]
fn a_run_that_is_ending_does_not_delete_the_next_one_s_files() {
    let sandbox = with_study("lock-released-early");
    let ending = open(&sandbox);
    fs::remove_file(sandbox.path("out/.genebag-unfinished/lock")).unwrap();
    let mut next = open(&sandbox);
    plan(&sandbox).evaluate_in(&mut next, &Control::default()).unwrap();
    drop(ending);
    next.finish().unwrap();
    assert!(sandbox.path("out/summary.tsv").exists());
}
