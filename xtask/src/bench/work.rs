//! One `genebag evaluate`, and what the whole process uses.

use std::fmt;
use std::path::{Path, PathBuf};

use genebag_io::{Cohort, Source};

use super::programs::{self, Programs};
use super::simulated;
use super::timing::REPEATS;

/// The data and the options. The filter is Golub's, and the kernel is linear with C = 1.
#[derive(Clone, Debug)]
pub(super) struct Work {
    pub(super) matrix: PathBuf,
    pub(super) samples: PathBuf,
    pub(super) prep: &'static str,
    pub(super) cv: &'static str,
    pub(super) genes: &'static str,
    pub(super) methods: &'static str,
    pub(super) bags: usize,
    pub(super) permutations: usize,
    /// How often to time it. Odd, as a median needs.
    pub(super) repeats: usize,
}

#[derive(Clone, Copy, Debug, serde::Deserialize)]
pub(super) struct Usage {
    pub(super) seconds: f64,
    pub(super) cpu_seconds: f64,
    pub(super) peak_megabytes: f64,
}

impl Work {
    pub(super) fn cohort(&self) -> anyhow::Result<Cohort> {
        let mut source = Source::new(&self.matrix);
        source.samples = Some(self.samples.clone());
        Ok(source.read()?.into_cohort()?)
    }

    pub(super) fn colon() -> Self {
        let genes = "2,4,8,16,32,64,128,256,512,1024,all";
        // A run of a fraction of a second is easily disturbed.
        Self { genes, repeats: 15, ..Self::bundled("colon", "log10,sample-z,gene-z") }
    }

    /// 100 half splits of a bundled profile.
    pub(super) fn bundled(name: &str, prep: &'static str) -> Self {
        let folder = crate::root().join("fixtures/profiles");
        let files = ["tsv.gz", "samples.tsv"].map(|end| folder.join(format!("{name}.{end}")));
        Self::new(files, prep, "holdout:0.5x100")
    }

    /// 5 folds of a simulated matrix, which is written on first use.
    pub(super) fn simulated(samples: usize, genes: usize) -> anyhow::Result<Self> {
        Ok(Self::new(simulated::files(samples, genes)?, "gene-z", "kfold:5x1"))
    }

    fn new([matrix, samples]: [PathBuf; 2], prep: &'static str, cv: &'static str) -> Self {
        Self {
            matrix,
            samples,
            prep,
            cv,
            genes: "all",
            methods: "svm",
            bags: 100,
            permutations: 0,
            repeats: REPEATS,
        }
    }

    /// A method that chooses its own genes, at its defaults: every gene count, tuned, and no bags.
    pub(super) fn with_path(self, methods: &'static str) -> Self {
        Self { methods, genes: "2,4,8,16,32,64,128,256,512,1024,all,tuned", bags: 0, ..self }
    }

    /// Where a run on so many threads leaves its results, until the next one.
    pub(super) fn results(threads: usize) -> PathBuf {
        programs::folder().join(format!("results-{threads}"))
    }

    /// Runs the binary once, into an empty folder.
    pub(super) fn run(&self, programs: &Programs, threads: usize) -> anyhow::Result<Usage> {
        let results = Self::results(threads);
        if results.exists() {
            std::fs::remove_dir_all(&results)?;
        }
        let mut script = programs.script("usage.py");
        programs::json(script.arg(&programs.genebag).args(self.arguments(threads)))
    }

    pub(super) fn print_command(&self, threads: usize) {
        println!("  genebag {}", self.arguments(threads).join(" "));
    }

    fn arguments(&self, threads: usize) -> Vec<String> {
        let relative =
            |path: &Path| path.strip_prefix(crate::root()).unwrap_or(path).display().to_string();
        let options = [
            ("evaluate", relative(&self.matrix)),
            ("--samples", relative(&self.samples)),
            ("--prep", self.prep.into()),
            ("--cv", self.cv.into()),
            ("--genes", self.genes.into()),
            ("--method", self.methods.into()),
            ("--bags", self.bags.to_string()),
            ("--permutations", self.permutations.to_string()),
            ("--threads", threads.to_string()),
            ("--out", relative(&Self::results(threads))),
        ];
        options.into_iter().flat_map(|(option, value)| [option.into(), value]).collect()
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seconds, cpu_seconds, peak_megabytes } = self;
        let cores = cpu_seconds / seconds;
        write!(f, "{seconds:.3} s with {cores:.2} cores busy, {peak_megabytes:.0} MB at the peak")
    }
}
