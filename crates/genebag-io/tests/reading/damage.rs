//! No damage to a file makes a reader panic or give parts that do not fit together.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use genebag_core::{Draws, Seed};
use genebag_io::{Orientation, read_columns, read_list};

use crate::formats::FIXTURES;
use crate::scratch::*;

const ROWS: &str = r#"<row r="1"><c r="A1" t="inlineStr"><is><t>gene</t></is></c><c r="B1" t="str"><v>GSM101</v></c></row><row r="2"><c r="A2" t="b"><v>1</v></c><c r="B2" s="0" t="n"><v>1.5</v></c></row>"#;

#[derive(Clone, Copy)]
enum Target {
    Matrix,
    Sheet,
    /// The XML inside a workbook, where a checksum would otherwise catch every change.
    Worksheet,
}

struct Victim {
    target: Target,
    bytes: Vec<u8>,
    files: Files,
}

fn victims() -> Vec<Victim> {
    let load = |name: &str| std::fs::read(fixture(name)).unwrap();
    let matrices = FIXTURES.iter().map(|(name, sheet, _)| Victim {
        target: Target::Matrix,
        bytes: load(name),
        files: Files::new("")
            .with(|source| source.samples = sheet.filter(|sheet| sheet != name).map(fixture)),
    });
    let sheets = ["samples.csv", "cbioportal-clinical.txt", "classes.cls"].map(|name| Victim {
        target: Target::Sheet,
        bytes: load(name),
        files: Files::new(load("genes-in-rows.tsv")).sheet(""),
    });
    let others = [(Target::Worksheet, ROWS.into()), (Target::Matrix, gzip(MATRIX.as_bytes()))];
    let others = others.map(|(target, bytes)| Victim { target, bytes, files: Files::new("") });
    matrices.chain(sheets).chain(others).collect()
}

impl Victim {
    /// Reads `bytes` in place of its own, with other options for some values of `variation`.
    fn survives(&self, bytes: &[u8], variation: usize) {
        let mut source = self.files.source.clone();
        let (path, content) = match (self.target, &source.samples) {
            (Target::Sheet, Some(sheet)) => (sheet.clone(), bytes.to_vec()),
            (Target::Worksheet, _) => (source.matrix.clone(), workbook(bytes)),
            _ => (source.matrix.clone(), bytes.to_vec()),
        };
        // Some file systems flush a file that is truncated and rewritten.
        std::fs::remove_file(&path).and_then(|()| std::fs::write(&path, content)).unwrap();
        match variation {
            1 => source.orientation = Some(Orientation::SamplesInRows),
            2 => source.known_genes = vec!["MYC".into(), "2".into()],
            3 => source.format = Some(FIXTURES[bytes.len() % FIXTURES.len()].2),
            4 => (source.samples, source.exclude) = (None, vec!["T*".into()]),
            _ => {}
        }
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            if variation == 5 {
                _ = (read_list(&path), read_columns(&path, &["sample"], &["label"]));
            }
            let Ok(contents) = source.read() else { return };
            let (values, columns) = (contents.dataset().values(), contents.annotations().columns());
            assert!(values.rows() > 0 && values.columns() > 0);
            assert!(!values.as_slice().iter().any(|value| value.is_infinite()));
            assert!(columns.iter().all(|column| column.values().len() == values.rows()));
            if let Ok(cohort) = contents.into_cohort() {
                assert_eq!(cohort.labels.len(), cohort.dataset.sample_ids().len());
            }
        }));
        assert!(outcome.is_ok(), "variation {variation} of \"{}\"", bytes.escape_ascii());
    }

    fn survives_mutation(&self, draws: &mut Draws) {
        const WORDS: [&str; 30] = [
            "\t",
            "\n",
            "\r",
            ",",
            ";",
            " ",
            "\"",
            "'",
            "\\",
            "#",
            "{",
            "}",
            ":",
            "=",
            "-",
            ".",
            "0",
            "1",
            "é",
            "\0",
            "NA",
            "label",
            "sample",
            "gene",
            "Total",
            "1e999",
            "1,234",
            "4294967296",
            "18446744073709551615",
            "\t\t\t",
        ];
        let mut bytes = self.bytes.clone();
        for _ in 0..1 << draws.below(4) {
            let start = draws.below(bytes.len() + 1);
            let reach = [1, 2, 8, 60][draws.below(4)];
            let end = bytes.len().min(start + draws.below(reach));
            let from = draws.below(self.bytes.len());
            let replacement = match draws.below(8) {
                0 => vec![draws.below(256) as u8],
                1 | 2 => Vec::new(),
                3 => self.bytes[from..].iter().take(draws.below(60)).copied().collect(),
                _ => WORDS[draws.below(WORDS.len())].into(),
            };
            bytes.splice(start..end, replacement);
        }
        self.survives(&bytes, draws.below(10));
    }
}

#[test]
fn no_truncation_panics() {
    for victim in victims() {
        for length in (0..victim.bytes.len()).step_by(1 + victim.bytes.len() / 1000 * 10) {
            victim.survives(&victim.bytes[..length], 0);
        }
    }
}

#[test]
fn no_change_of_bytes_panics() {
    let mut draws = Seed::new(1).draws();
    for victim in victims() {
        (0..200).for_each(|_| victim.survives_mutation(&mut draws));
    }
}

#[test]
#[ignore = "runs for FUZZ_SECONDS (default 20) from FUZZ_SEED"]
fn fuzz_the_readers() {
    let setting = |name: &str, default: u64| {
        std::env::var(name).map_or(default, |text| text.parse().unwrap())
    };
    let end = Instant::now() + Duration::from_secs(setting("FUZZ_SECONDS", 20));
    let (victims, mut draws) = (victims(), Seed::new(setting("FUZZ_SEED", 2)).draws());
    let mut rounds = 0;
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        while Instant::now() < end {
            victims.iter().for_each(|victim| victim.survives_mutation(&mut draws));
            rounds += 1;
        }
    });
    println!("{rounds} mutations of each of {} files", victims.len());
}
