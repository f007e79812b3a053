//! Quick runs, and the states in which they leave a folder.

use genebag_core::Stop;
use genebag_study::{Control, Error, Output, Plan, Study};

use crate::cohort::Cohort;
use crate::sandbox::{Sandbox, checkout};

pub(super) const EVALUATE: &str =
    "evaluate matrix.tsv --samples sheet.tsv --genes 4 --bags 0 --cv kfold:2x1";
pub(super) const FIT: &str = "fit matrix.tsv --samples sheet.tsv --genes 4 --bags 0";
pub(super) const PREDICT: &str = "predict model.ron matrix.tsv";
pub(super) const STUDY: &str = r#"(profiles: [(matrix: "matrix.tsv", samples: "sheet.tsv")],
    methods: [(genes: "4", bags: 0)], cv: "kfold:4x2")"#;

/// Holds a cohort, study.ron and model.ron.
pub(super) fn project() -> Sandbox {
    let sandbox = Cohort::easy().save();
    sandbox.write("study.ron", STUDY);
    sandbox.run(&format!("{FIT} --out model.ron"));
    sandbox
}

pub(super) fn plan(sandbox: &Sandbox) -> Plan {
    Plan::new(&Study::read(&sandbox.path("study.ron")).unwrap()).unwrap()
}

pub(super) fn on_one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work)
}

/// Leaves in `out` a run of study.ron, or of a shard of it, that has done two splits.
pub(super) fn interrupt(sandbox: &Sandbox, shard: Option<&str>) {
    let (plan, stop) = (plan(sandbox), Stop::new());
    let stop_at_two = |done: usize, _| {
        if done >= 2 {
            stop.request();
        }
    };
    let control = Control::default().with_stop(&stop).with_progress(&stop_at_two);
    let mut output = Output::open(&sandbox.path("out"), &[]).unwrap();
    let outcome = on_one_thread(|| match shard {
        Some(shard) => plan.evaluate_shard(shard.parse().unwrap(), &mut output, &control),
        None => plan.evaluate_in(&mut output, &control).map(drop),
    });
    assert!(matches!(outcome, Err(Error::Stopped(_))), "{outcome:?}");
}

/// Makes the list of files in `out` that of the first release, which had names alone.
pub(super) fn forget_checksums(sandbox: &Sandbox) {
    let list = sandbox.read("out/.genebag-files");
    let names = list.lines().filter(|line| !line.contains('/'));
    sandbox.write("out/.genebag-files", names.map(|it| format!("{it}\n")).collect::<String>());
}

/// Holds the first release's study, its data and its two shards.
pub(super) fn released_shards() -> Sandbox {
    let sandbox = Sandbox::new();
    let files = "study.ron training.tsv samples.tsv shard-1/study.ron shard-1/shard.bin \
                 shard-2/study.ron shard-2/shard.bin";
    for name in files.split(' ') {
        sandbox.copy(&checkout().join("fixtures/stored/1").join(name), name);
    }
    sandbox
}

#[track_caller]
pub(super) fn edit(sandbox: &Sandbox, name: &str, old: &str, new: &str) {
    let text = sandbox.read(name);
    assert!(text.contains(old), "{old} is not in:\n{text}");
    sandbox.write(name, text.replace(old, new));
}

/// Expects a command to be refused, and to leave the files in `out` as they are.
#[track_caller]
pub(super) fn assert_spares_out(sandbox: &Sandbox, command: &str, words: &[&str]) {
    let before = sandbox.files("out");
    sandbox.refuse(&format!("{command} --out out"), words);
    assert!(sandbox.files("out") == before, "{command} has changed the folder");
}
