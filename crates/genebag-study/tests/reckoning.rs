//! The memory that is reckoned before work starts, against the peak that the work reaches. This
//! counts every allocation of its process, so it has one of its own, with one test.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use genebag_cohort::{Annotations, Cohort, Roles};
use genebag_core::{Dataset, Matrix, Need, Seed, Stop};
use genebag_cv::Split;
use genebag_pipeline::{Method, MethodSettings, Model, Pipeline, Sizes, Training, loading_memory};
use genebag_study::{Control, Output, Plan, Predicting, Study, predict_cohort};

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }

    // The system moves a large block by its pages, and never holds it twice.
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        HELD.fetch_sub(layout.size(), Relaxed);
        PEAK.fetch_max(HELD.fetch_add(size, Relaxed) + size, Relaxed);
        unsafe { System.realloc(pointer, layout, size) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const THREADS: usize = 2;
const BATCHES: usize = 5;
/// The need counts a copy of up to 4 MB of a split's prepared values, and one of an inner fold's.
/// They are made only if something reads them row by row.
const UNMADE_COPIES: f64 = 9e6;
/// Samples and genes.
const WIDE: (usize, usize) = (150, 5000);
const SQUARE: (usize, usize) = (400, 400);
const TALL: (usize, usize) = (1200, 20);

/// The cases whose need lies below their peak, or needlessly far above it.
#[derive(Default)]
struct Misses(Vec<String>);

impl Misses {
    fn measure<T>(&mut self, case: String, need: Need, work: impl FnOnce() -> T) -> T {
        let before = HELD.load(Relaxed);
        PEAK.store(before, Relaxed);
        let outcome = work();
        let (peak, need) = ((PEAK.load(Relaxed) - before) as f64, need.in_bytes() as f64);
        let line = format!("{case}: {:.1} MB, reckoned {:.2} times", peak / 1e6, need / peak);
        println!("{line}");
        if need < peak || need > 4.0 * peak + 8e6 + UNMADE_COPIES {
            self.0.push(line);
        }
        outcome
    }

    fn split(&mut self, shape: (usize, usize), classes: usize, prep: &str, options: &str) {
        let cohort = cohort(shape, classes);
        let labels = cohort.labels.clone();
        let (method, _) =
            Method::new(&settings(options), cohort.dataset.gene_ids(), classes).unwrap();
        let pipeline = Pipeline::new(prep.parse().unwrap(), vec![method]).with_probabilities();
        let input = pipeline.input(cohort).unwrap();
        let tested = shape.0 / 5;
        let split = Split::new(0, (tested..shape.0).collect(), (0..tested).collect());
        let sizes = Sizes::new(shape.0 - tested, tested, shape.1, classes, THREADS);
        let case = format!("split {shape:?}, {classes} classes, {prep}, {options}");
        self.measure(case, pipeline.split_memory(&input, sizes), || {
            pipeline
                .evaluate_split(&input, &labels, (0, &split), Seed::new(1), &Stop::new())
                .unwrap()
        });
    }

    fn model(&mut self, shape: (usize, usize), classes: usize, prep: &str, options: &str) {
        let case = |step: &str| format!("{step} {shape:?}, {classes} classes, {prep}, {options}");
        let cohort = cohort(shape, classes);
        let mut training = Training::default();
        (training.prep, training.method) = (prep.into(), settings(options));
        let (method, _) =
            Method::new(&training.method, cohort.dataset.gene_ids(), classes).unwrap();
        let sizes = Sizes::new(shape.0, 0, shape.1, classes, THREADS);
        let need = method.model_memory(&prep.parse().unwrap(), sizes.with_batches(BATCHES));
        let given = cohort.clone();
        let text = self.measure(case("fit"), need, || {
            Model::train(given, &training, &Stop::new()).unwrap().0.to_ron().unwrap()
        });
        let load = || Model::from_ron(&text).unwrap();
        let model = self.measure(case("load"), loading_memory(&text), load);
        let (data, sheet) = (&cohort.dataset, &cohort.annotations);
        self.measure(case("predict"), model.prediction_memory(shape.0, shape.1), || {
            predict_cohort(&model, data, sheet, &Predicting::default()).unwrap().predictions_table()
        });
    }

    fn study(&mut self, shape: (usize, usize), classes: usize, cv: &str, permutations: usize) {
        let mut study = Study::new(Vec::new());
        study.methods = vec![settings("dlda 2,4,8,16 bags=1")];
        (study.cv, study.permutations) = (Some(cv.into()), permutations);
        let plan = Plan::from_cohorts(&study, [cohort(shape, classes)]).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let mut output = Output::open(folder.path(), &[]).unwrap();
        let case = format!("study {shape:?}, {classes} classes, {cv}, {permutations} permutations");
        self.measure(case, plan.memory(), || {
            plan.evaluate_in(&mut output, &Control::default().on_current_pool()).unwrap()
        });
    }
}

/// Noise, on which nearly every sample is a support vector.
fn cohort((samples, genes): (usize, usize), classes: usize) -> Cohort {
    let mut draws = Seed::new(1).draws();
    let values = Matrix::from_fn(samples, genes, |_, _| draws.normal());
    let ids = |count| (0..count).map(|number| format!("id{number:05}")).collect();
    let labels: Vec<String> = (0..samples).map(|sample| format!("c{}", sample % classes)).collect();
    // The first batch is the fifth that a split tests.
    let batches = (0..samples).map(|sample| (BATCHES * sample / samples).to_string()).collect();
    let columns = Annotations::from_columns([("label", labels), ("batch", batches)]).unwrap();
    let mut roles = Roles::default();
    roles.batch = Some("batch".into());
    Cohort::new(Dataset::new(ids(samples), ids(genes), values).unwrap(), columns, &roles).unwrap()
}

/// From the method, the genes and further options, as in `svm all bags=3`.
fn settings(options: &str) -> MethodSettings {
    let mut words = options.split(' ');
    let mut settings = MethodSettings::default();
    (settings.method, settings.genes) =
        (words.next().unwrap().into(), words.next().map(Into::into));
    settings.set(words.map(|word| word.split_once('=').unwrap())).unwrap();
    settings
}

/// Each thread has made a product, whose buffer is reckoned apart.
fn on_threads(threads: usize, work: impl FnOnce() + Send) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let square = Matrix::zeros(200, 200);
    pool.broadcast(|_| genebag_linalg::product(&square, &square).unwrap());
    pool.install(work);
}

#[test]
fn the_need_lies_above_the_peak_and_not_far() {
    let mut misses = Misses::default();
    on_threads(THREADS, || {
        for name in Method::names() {
            for shape in [WIDE, SQUARE, TALL] {
                misses.split(shape, 2, "gene-z", &format!("{name} all bags=4"));
            }
        }
        // With one gene fewer than samples, LDA's covariance is singular.
        misses.split((400, 319), 2, "gene-z", "lda all bags=0");
        misses.split((100, 40_000), 2, "gene-z", "svm all bags=0");
        misses.split(WIDE, 2, "quantile,rank,gene-z", "svm 16 bags=4");
        misses.split(WIDE, 2, "quantile,gene-z", "svm tuned bags=4");
        misses.split(WIDE, 2, "floor,log2,gene-z", "dlda 16 bags=0");
        misses.split(WIDE, 6, "gene-z", "dlda all bags=40");
        misses.split(TALL, 2, "gene-z", "svm all kernel=rbf c=100 bags=4");
        misses.split(TALL, 2, "gene-z", "dlda 4 filter=rfe bags=0");
        misses.split(TALL, 5, "gene-z", "dlda 4 threshold=tuned bags=300");
        misses.split(WIDE, 2, "gene-z", "enet tuned alpha=0 bags=0");
        misses.split(WIDE, 3, "gene-z", "enet tuned alpha=0.05 bags=0");
        misses.split(WIDE, 4, "gene-z", "enet tuned bags=0");
        misses.split(WIDE, 4, "gene-z", "pam tuned bags=0");
        misses.split(TALL, 2, "gene-z", "svm 2,4,blend bags=3000");
        misses.split(SQUARE, 3, "gene-z", "svm all bags=260");
        misses.split(WIDE, 6, "gene-z", "tsp tuned bags=260");
        misses.split((100, 40_000), 2, "gene-z", "svm tuned bags=0 adjust-batch=true");
        misses.split(WIDE, 3, "quantile,gene-z,rank", "pam 16 bags=0 adjust-batch=true");
        misses.split(TALL, 2, "gene-z", "dlda 4 bags=3000 adjust-batch=true");

        misses.model((40, 2000), 3, "rank", "tsp all bags=600");
        misses.model((40, 2000), 2, "gene-z", "svm all bags=600");
        misses.model((40, 10), 3, "gene-z", "dlda 2 bags=5000");
        misses.model((150, 2000), 4, "gene-z", "svm all kernel=rbf bags=20");
        misses.model((150, 2000), 2, "quantile,gene-z", "mica-svm all bags=4");
        misses.model((20, 30_000), 2, "gene-z", "svm 4 bags=0");
        misses.model((20, 30_000), 2, "gene-z", "svm 4 bags=0 adjust-batch=true");
    });
    on_threads(1, || {
        misses.study(WIDE, 2, "kfold:2", 0);
        misses.study(TALL, 6, "kfold:2x20", 0);
        misses.study((300, 20), 2, "loo", 1);
        misses.study((12, 20), 2, "bootstrap:3000", 0);
        misses.study((12, 20), 2, "holdout:0.5", 5000);
    });
    assert!(misses.0.is_empty(), "{}", misses.0.join("\n"));
}
