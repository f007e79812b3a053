//! Damage is an error or goes unseen, but never panics, hangs or takes all memory.

use std::io::Read;
use std::time::{Duration, Instant};

use genebag_core::{Draws, Seed};
use genebag_io::Source;
use tempfile::NamedTempFile;

use crate::same::{assert_refused, fixture, source};

const VICTIMS: [&str; 23] = [
    "doubles.rds",
    "by-column.rds",
    "by-entry.rds",
    "by-rule.rds",
    "samples-in-rows.rds",
    "experiment.rds:sparse",
    "deseq.rds",
    "expression-set.rds",
    "workspace.RData",
    "layers.h5ad.gz",
    "layers.h5ad.gz:by_gene",
    "gzip.h5ad",
    "lzf.h5ad",
    "pandas.parquet",
    "polars.parquet",
    "arrow.parquet",
    "range.parquet",
    "sheet.parquet",
    "workbook.xls",
    "workbook.ods",
    "version-2.rds",
    "turned.rds",
    "parallel.tsv.zst",
];

struct Victim {
    name: &'static str,
    /// Out of gzip or zip, whose checksums would keep every change from the parser.
    bytes: Vec<u8>,
    file: NamedTempFile,
}

impl Victim {
    fn new(name: &'static str) -> Self {
        let (packed, mut bytes) = (std::fs::read(source(name).matrix).unwrap(), Vec::new());
        if name.ends_with(".ods") {
            let mut archive = zip::ZipArchive::new(std::io::Cursor::new(packed)).unwrap();
            archive.by_name("content.xml").unwrap().read_to_end(&mut bytes).unwrap();
        } else if flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut bytes).is_err() {
            bytes = packed;
        }
        Self { name, bytes, file: NamedTempFile::new().unwrap() }
    }

    fn source_of(&self, bytes: &[u8]) -> Source {
        if self.name.ends_with(".ods") {
            let mut archive = zip::ZipWriter::new(std::fs::File::create(&self.file).unwrap());
            let stored = zip::write::SimpleFileOptions::default()
                .compression_method(zip::CompressionMethod::Stored);
            archive.start_file("content.xml", stored).unwrap();
            std::io::Write::write_all(&mut archive, bytes).unwrap();
            archive.finish().unwrap();
        } else {
            std::fs::write(&self.file, bytes).unwrap();
        }
        let mut source = source(self.name);
        source.matrix = self.file.path().into();
        source
    }

    /// Most changes keep the length, since these formats find their parts by offsets.
    fn survives_mutation(&self, draws: &mut Draws) {
        const WORDS: [i32; 10] = [0, 1, -1, 2, 255, 254, 1 << 16, 1 << 24, i32::MAX, i32::MIN];
        let mut bytes = self.bytes.clone();
        for _ in 0..1 << draws.below(3) {
            let (start, word) = (draws.below(bytes.len() - 8), WORDS[draws.below(WORDS.len())]);
            match draws.below(7) {
                0 => bytes[start] = draws.below(256) as u8,
                1 => bytes[start] ^= 1 << draws.below(8),
                2 => bytes[start] = bytes[start].wrapping_add(1),
                3 => bytes[start..][..4].copy_from_slice(&word.to_be_bytes()),
                4 => bytes[start..][..4].copy_from_slice(&word.to_le_bytes()),
                5 => _ = bytes.drain(start..start + 4),
                _ => {
                    let from = draws.below(bytes.len() - 8);
                    bytes.copy_within(from..from + 8, start);
                }
            }
        }
        let mut source = self.source_of(&bytes);
        if draws.below(4) == 0 {
            source.samples = Some(std::mem::replace(&mut source.matrix, fixture("logged.tsv")));
            source.assay = None;
        }
        if let Ok(contents) = source.read() {
            let data = contents.dataset();
            assert_eq!(data.values().rows(), data.sample_ids().len());
        }
    }
}

#[test]
fn every_truncation_is_refused() {
    // The last sectors of an xls file are padding, and an ods is whole by its archive's checksum.
    for victim in VICTIMS.into_iter().filter(|name| !name.starts_with("workbook")).map(Victim::new)
    {
        let length = victim.bytes.len();
        for kept in (20..length).step_by(length / 40).chain([length - 1]) {
            assert_refused(&victim.source_of(&victim.bytes[..kept]), &["cut short"]);
        }
    }
}

#[test]
fn no_change_of_bytes_panics() {
    let mut draws = Seed::new(1).draws();
    for victim in VICTIMS.map(Victim::new) {
        (0..60).for_each(|_| victim.survives_mutation(&mut draws));
    }
}

#[test]
#[ignore = "runs for FUZZ_SECONDS (default 20) from FUZZ_SEED"]
fn fuzz_the_readers_of_saved_objects() {
    let setting = |name: &str, default: u64| {
        std::env::var(name).map_or(default, |text| text.parse().unwrap())
    };
    let time = Duration::from_secs(setting("FUZZ_SECONDS", 20)) / VICTIMS.len() as u32;
    let mut draws = Seed::new(setting("FUZZ_SEED", 2)).draws();
    for victim in VICTIMS.map(Victim::new) {
        println!("{}, as {}", victim.name, victim.file.path().display());
        let (end, mut rounds, mut slowest) = (Instant::now() + time, 0, Duration::ZERO);
        while let start = Instant::now()
            && start < end
        {
            victim.survives_mutation(&mut draws);
            (rounds, slowest) = (rounds + 1, slowest.max(start.elapsed()));
        }
        println!("  {rounds} mutations, the slowest in {slowest:.0?}");
    }
}
