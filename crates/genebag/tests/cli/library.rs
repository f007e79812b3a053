//! A caller with its data in memory gets what the command gets.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use genebag_cohort::{Annotations, Roles};
use genebag_core::{Dataset, Matrix, Seed, Stop};
use genebag_pipeline::{Model, Training};
use genebag_study::{
    Control, Error, Evaluation, Output, Plan, Predicting, ProfileSettings, Study, predict_cohort,
};

use crate::cohort::{Cohort, DATA};
use crate::sandbox::Sandbox;

const ROLES: &str = "--group patient --batch run";

fn three_classes() -> Cohort {
    Cohort::noise(&[12, 12, 12], 30, 4)
        .with_signal(1.0)
        .with_column("patient", |index| format!("p{}", index / 2))
        .with_column("run", |index| format!("r{}", index % 2))
}

fn parts(cohort: &Cohort) -> (Dataset, Annotations) {
    let samples = &cohort.samples;
    let values = Matrix::from_rows(&samples.iter().map(|it| &it.values).collect::<Vec<_>>());
    let ids = samples.iter().map(|sample| sample.id.clone()).collect();
    let mut columns = vec![("label", samples.iter().map(|it| &it.label).collect::<Vec<_>>())];
    for (column, (name, _)) in samples[0].notes.iter().enumerate() {
        columns.push((name, samples.iter().map(|it| &it.notes[column].1).collect()));
    }
    let data = Dataset::new(ids, cohort.genes.clone(), values.unwrap()).unwrap();
    (data, Annotations::from_columns(columns).unwrap())
}

fn shuffled_in_memory(mut cohort: Cohort) -> genebag_cohort::Cohort {
    Seed::new(9).draws().shuffle(&mut cohort.samples);
    let (data, sheet) = parts(&cohort);
    let mut roles = Roles::default();
    (roles.group, roles.batch) = (Some("patient".into()), Some("run".into()));
    genebag_cohort::Cohort::new(data, sheet, &roles).unwrap()
}

fn plan(seed: u64) -> Plan {
    let mut profile = ProfileSettings::default();
    profile.name = Some("matrix".into());
    let mut study = Study::new(vec![profile]);
    (study.cv, study.permutations, study.seed) = (Some("kfold:3x4".into()), 2, seed);
    study.methods[0].set([("bags", "9"), ("threshold", "tuned")]).unwrap();
    Plan::from_cohorts(&study, [shuffled_in_memory(three_classes())]).unwrap()
}

fn command_results() -> Sandbox {
    let sandbox = three_classes().save();
    let options = "--cv kfold:3x4 --permutations 2 --bags 9 --threshold tuned";
    sandbox.run(&format!("evaluate {DATA} {ROLES} {options} --out command"));
    sandbox
}

#[track_caller]
fn assert_same_tables(sandbox: &Sandbox, dir: &str) {
    let (own, command) = (sandbox.files(dir), sandbox.files("command"));
    let tables: Vec<&String> = command.keys().filter(|name| name.ends_with(".tsv")).collect();
    assert_eq!(tables.len(), 7);
    tables.into_iter().for_each(|name| assert!(own[name] == command[name], "{name} differs"));
}

fn scores(evaluation: &Evaluation) -> Vec<f64> {
    evaluation.predictions().map(|row| row.unwrap().score).collect()
}

#[test]
fn shuffled_samples_give_the_command_s_tables_and_report() {
    let (sandbox, evaluation) = (command_results(), plan(1).evaluate(&Control::default()).unwrap());
    let mut output = Output::open(&sandbox.path("library"), &[]).unwrap();
    evaluation.write(&mut output).unwrap();
    output.finish().unwrap();
    assert_same_tables(&sandbox, "library");
    for file in genebag_report::study_files(evaluation.results()).unwrap() {
        assert!(file.text == sandbox.read(&format!("command/{}", file.name)), "{}", file.name);
    }
}

#[test]
fn the_typed_rows_are_those_of_the_long_tables() {
    let (sandbox, evaluation) = (command_results(), plan(1).evaluate(&Control::default()).unwrap());
    let assert_rows = |name: &str, rows: Vec<String>| {
        let stored = sandbox.table(&format!("command/{name}.tsv")).rows;
        let plain = |cell: &String| cell.parse::<f64>().map_or(cell.clone(), |it| it.to_string());
        let stored = stored.iter().map(|row| row.iter().map(plain).collect::<Vec<_>>().join(" "));
        assert!(!rows.is_empty() && stored.eq(rows), "{name}");
    };
    let prediction = |it: genebag_study::PredictionRow<'_>| {
        let key = format!("{} {} {}", it.key.method, it.key.genes, it.key.rule);
        let place = format!("{} {} {} {}", it.repeat, it.split, it.sample, it.truth);
        let probability = it.probability.map_or("NA".into(), |it| it.to_string());
        let [a, b, c] = it.class_scores[..] else { panic!("there are three classes") };
        format!("{} {key} {place} {} {} {probability} {a} {b} {c}", it.profile, it.call, it.score)
    };
    assert_rows(
        "predictions",
        evaluation.predictions().map(|row| prediction(row.unwrap())).collect(),
    );
    let splits = evaluation.splits().map(|it| {
        let role = if it.is_test { "test" } else { "train" };
        format!("{} {} {} {} {role}", it.profile, it.repeat, it.split, it.sample)
    });
    assert_rows("splits", splits.collect());
    let genes = evaluation.genes().map(|it| {
        let set = format!("{} {} {}", it.profile, it.method, it.genes);
        format!("{set} {} {} {}", it.gene, it.frequency, it.occurrence)
    });
    assert_rows("genes", genes.collect());
}

#[test]
fn shuffled_samples_give_the_command_s_model_and_calls() {
    let sandbox = three_classes().save();
    sandbox.run(&format!("fit {DATA} {ROLES} --out model.ron"));
    let cohort = shuffled_in_memory(three_classes());
    let (model, _) = Model::train(cohort, &Training::default(), &Stop::new()).unwrap();
    assert!(model.to_ron().unwrap() == sandbox.read("model.ron"));

    sandbox.run(&format!("predict model.ron {DATA} --out calls"));
    let (data, sheet) = parts(&three_classes());
    let calls = predict_cohort(&model, &data, &sheet, &Predicting::default()).unwrap();
    assert_eq!(
        calls.predictions_table().as_bytes(),
        sandbox.read("calls/predictions.tsv").as_bytes()
    );
    assert_eq!(
        calls.summary_table().unwrap().as_bytes(),
        sandbox.read("calls/summary.tsv").as_bytes()
    );
}

#[test]
fn a_stopped_run_keeps_its_journal_and_resumes_to_the_same_tables() {
    let (sandbox, plan, stop) = (command_results(), plan(1), Stop::new());
    let open = || Output::open(&sandbox.path("library"), &[]).unwrap();
    let stop_at_four = |done: usize, _| {
        if done >= 4 {
            stop.request();
        }
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let control = Control::default().with_stop(&stop).with_progress(&stop_at_four);
    let stopped = pool.install(|| plan.evaluate_in(&mut open(), &control));
    assert!(matches!(stopped, Err(Error::Stopped(_))), "{:?}", stopped.map(drop));

    let (mut output, least_done) = (open(), AtomicUsize::new(usize::MAX));
    let note = |done: usize, _| _ = least_done.fetch_min(done, Relaxed);
    plan.evaluate_in(&mut output, &Control::default().with_progress(&note)).unwrap();
    output.finish().unwrap();
    assert_eq!(least_done.into_inner(), 4);
    assert_same_tables(&sandbox, "library");
}

#[test]
fn a_stopped_fit_says_so() {
    let stop = Stop::new();
    stop.request();
    let outcome = Model::train(shuffled_in_memory(three_classes()), &Training::default(), &stop);
    assert!(matches!(outcome, Err(genebag_pipeline::Error::Stopped(_))));
}

/// Every thread of one run is held up while another goes from start to end. The first is then stopped.
/// Both are started from the same rayon pool.
#[test]
fn two_runs_in_one_process_do_not_disturb_each_other() {
    let other = plan(2);
    let alone = scores(&other.evaluate(&Control::default()).unwrap());
    let (stop, gate) = (Stop::new(), Mutex::new(()));
    let (is_held, wait_until_held) = mpsc::channel();
    let (finished, wait_until_finished) = mpsc::channel();
    let hold = |done: usize, _| {
        if done > 0 {
            is_held.send(()).unwrap();
            drop(gate.lock());
        }
    };
    let shared = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let first = || plan(1).evaluate(&Control::default().with_stop(&stop).with_progress(&hold));
    let second = || other.evaluate(&Control::default());
    std::thread::scope(|scope| {
        let closed = gate.lock().unwrap();
        let held = scope.spawn(|| shared.install(first));
        wait_until_held.recv().unwrap();
        scope.spawn(|| finished.send(scores(&shared.install(second).unwrap())));
        // The limit only turns a deadlock into a failure.
        let beside = wait_until_finished.recv_timeout(Duration::from_secs(600));
        stop.request();
        drop(closed);
        assert!(beside.unwrap() == alone);
        assert!(matches!(held.join().unwrap(), Err(Error::Stopped(_))));
    });
}

#[test]
fn a_cohort_whose_fields_were_changed_is_refused_on_entry() {
    let mut cohort = shuffled_in_memory(three_classes());
    cohort.labels = cohort.labels.pick(&[0, 1, 20, 30]).unwrap();
    assert!(Plan::from_cohorts(&Study::default(), [cohort.clone()]).is_err());
    assert!(Model::train(cohort.clone(), &Training::default(), &Stop::new()).is_err());
    assert!(genebag_pipeline::rank_genes(&cohort, &Default::default()).is_err());
}

#[test]
fn an_option_for_files_is_refused_for_a_cohort_in_memory() {
    let mut profile = ProfileSettings::default();
    profile.set([("where", "run=r0")]).unwrap();
    let cohort = shuffled_in_memory(three_classes());
    let error = Plan::from_cohorts(&Study::new(vec![profile]), [cohort]).unwrap_err().to_string();
    assert!(error.contains("`where` is for reading a file"), "{error}");
}

#[test]
fn a_cohort_in_memory_cannot_be_cut_into_shards() {
    let sandbox = Sandbox::new();
    let mut output = Output::open(&sandbox.path("shard"), &[]).unwrap();
    let outcome = plan(1).evaluate_shard("1/2".parse().unwrap(), &mut output, &Control::default());
    assert!(outcome.unwrap_err().to_string().contains("files"));
}

#[test]
fn new_samples_in_memory_get_the_checks_of_a_file() {
    let cohort = shuffled_in_memory(three_classes());
    let (model, _) = Model::train(cohort, &Training::default(), &Stop::new()).unwrap();
    let (mut twice, mut infinite) = (three_classes(), three_classes());
    twice.samples[5].id = "s004".into();
    infinite.samples[7].values[2] = f64::INFINITY;
    for (cohort, sample) in [(twice, "s004"), (infinite, "s007")] {
        let (data, sheet) = parts(&cohort);
        let error = predict_cohort(&model, &data, &sheet, &Predicting::default()).unwrap_err();
        assert!(error.to_string().contains(sample), "{error}");
    }
}
