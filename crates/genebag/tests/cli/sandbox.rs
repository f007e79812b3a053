//! An empty folder to run the command in, and the tables that it writes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub(crate) fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub(crate) struct Sandbox(TempDir);

pub(crate) struct Outcome {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Holds a bundled profile as matrix.tsv.gz and sheet.tsv.
    pub(crate) fn with_profile(name: &str) -> Self {
        let sandbox = Self::new();
        let profiles = checkout().join("fixtures/profiles");
        sandbox.copy(&profiles.join(format!("{name}.tsv.gz")), "matrix.tsv.gz");
        sandbox.copy(&profiles.join(format!("{name}.samples.tsv")), "sheet.tsv");
        sandbox
    }

    /// Holds the files of a folder in fixtures/cases.
    pub(crate) fn with_case(name: &str) -> Self {
        Self::with_fixtures(&format!("cases/{name}"))
    }

    /// With a copy of one folder of the fixtures, and of those in it.
    pub(crate) fn with_fixtures(folder: &str) -> Self {
        let sandbox = Self::new();
        sandbox.copy_folder(&checkout().join("fixtures").join(folder), ".");
        sandbox
    }

    fn copy_folder(&self, from: &Path, to: &str) {
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let name = format!("{to}/{}", entry.file_name().display());
            match entry.path().is_dir() {
                true => self.copy_folder(&entry.path(), &name),
                false => self.copy(&entry.path(), &name),
            }
        }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn copy(&self, source: &Path, name: &str) {
        self.write(name, fs::read(source).unwrap());
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn table(&self, name: &str) -> Table {
        Table::parse(&self.read(name))
    }

    /// Every file directly in a folder.
    pub(crate) fn files(&self, dir: &str) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(self.path(dir)).unwrap().map(Result::unwrap);
        let files = entries.filter(|entry| entry.path().is_file());
        files
            .map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()))
            .collect()
    }

    #[track_caller]
    pub(crate) fn assert_same_files(&self, one: &str, other: &str) {
        let (one, other) = (self.files(one), self.files(other));
        assert!(one.contains_key("summary.tsv"));
        assert!(one.keys().eq(other.keys()));
        for (name, bytes) in &one {
            assert!(*bytes == other[name], "{name} differs");
        }
    }

    /// Runs a study whole, in two shards, and again from the saved study. `merged` has the result.
    #[track_caller]
    pub(crate) fn assert_shards_and_saved_study_agree(&self, study: &str) {
        self.write("study.ron", study);
        for shard in 1..=2 {
            self.run(&format!("run study.ron --shard {shard}/2 --threads {shard} --out {shard}"));
        }
        self.run("run study.ron --threads 3 --out whole");
        self.run("merge 2 1 --out merged");
        self.assert_same_files("whole", "merged");
        self.run("run whole/study.ron --out again");
        self.assert_same_files("whole", "again");
    }

    /// `line` is split as a shell would split it.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_genebag"));
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command
    }

    pub(crate) fn attempt(&self, line: &str) -> Outcome {
        let output = self.command(line).output().unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub(crate) fn run(&self, line: &str) -> Outcome {
        let outcome = self.attempt(line);
        assert_eq!(outcome.status, 0, "genebag {line}\n{}", outcome.stderr);
        outcome
    }

    /// Expects exit status 1 and an error with all of `words`.
    #[track_caller]
    pub(crate) fn refuse(&self, line: &str, words: &[&str]) {
        let outcome = self.attempt(line);
        assert_eq!(outcome.status, 1, "genebag {line}\n{}", outcome.stderr);
        outcome.assert_says("error:", words);
    }
}

impl Outcome {
    /// Expects a message that starts with `kind` and has all of `words`.
    #[track_caller]
    pub(crate) fn assert_says(&self, kind: &str, words: &[&str]) {
        let fits =
            |line: &str| line.starts_with(kind) && words.iter().all(|word| line.contains(word));
        assert!(self.stderr.lines().any(fits), "no {kind} with {words:?} in:\n{}", self.stderr);
    }

    #[track_caller]
    pub(crate) fn assert_no_warning(&self) {
        assert!(!self.stderr.contains("warning:"), "{}", self.stderr);
    }

    pub(crate) fn table(&self) -> Table {
        Table::parse(&self.stdout)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Table {
    pub(crate) header: Vec<String>,
    pub(crate) rows: Vec<Vec<String>>,
}

impl Table {
    pub(crate) fn parse(text: &str) -> Self {
        let mut rows = text.lines().map(|line| line.split('\t').map(String::from).collect());
        let table = Self { header: rows.next().unwrap(), rows: rows.collect() };
        assert!(table.rows.iter().all(|row| row.len() == table.header.len()));
        table
    }

    #[track_caller]
    fn position(&self, column: &str) -> usize {
        self.header.iter().position(|name| name == column).expect(column)
    }

    /// The rows that meet conditions such as `genes=16 rule=avg`. There must be some.
    #[track_caller]
    pub(crate) fn only(&self, conditions: &str) -> Self {
        let mut table = self.clone();
        for (column, value) in conditions.split(' ').map(|part| part.split_once('=').unwrap()) {
            let column = self.position(column);
            table.rows.retain(|row| row[column] == value);
        }
        assert!(!table.rows.is_empty(), "no row has {conditions}");
        table
    }

    pub(crate) fn texts(&self, column: &str) -> Vec<&str> {
        let column = self.position(column);
        self.rows.iter().map(|row| &*row[column]).collect()
    }

    pub(crate) fn numbers(&self, column: &str) -> Vec<f64> {
        self.texts(column).iter().map(|text| text.parse().expect(text)).collect()
    }

    /// The cell of the one row that meets the conditions.
    #[track_caller]
    pub(crate) fn number(&self, conditions: &str, column: &str) -> f64 {
        let numbers = self.only(conditions).numbers(column);
        assert_eq!(numbers.len(), 1, "several rows have {conditions}");
        numbers[0]
    }

    #[track_caller]
    pub(crate) fn mean(&self, conditions: &str) -> f64 {
        self.number(conditions, "mean")
    }
}

#[track_caller]
pub(crate) fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
    }
}
