//! The bytes of a journal.
//!
//! After the line `genebag shard 1` or `genebag shard 2` come frames: a unit's number and the length
//! of its record (8 bytes each, little-endian), the record, and the first 8 bytes of the SHA-256 of
//! those. The first frame holds the header.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::Error;
use crate::error::InFile;
use crate::settings::Format;

const SIGNATURE: &str = "genebag shard ";
const PREFIX: usize = 16;
const CHECKSUM: usize = 8;

pub(super) fn first_line(format: Format) -> String {
    format!("{SIGNATURE}{}\n", format.version())
}

pub(super) fn frame(unit: usize, record: &[u8]) -> Vec<u8> {
    let prefix = [unit, record.len()].map(|number| (number as u64).to_le_bytes());
    let mut frame = Vec::with_capacity(PREFIX + record.len() + CHECKSUM);
    frame.extend(prefix.as_flattened());
    frame.extend(record);
    let checksum = Sha256::digest(&frame);
    frame.extend(&checksum[..CHECKSUM]);
    frame
}

pub(super) fn record_of(frame: &[u8]) -> &[u8] {
    &frame[PREFIX..frame.len() - CHECKSUM]
}

/// The unit and the length of each frame of a file, up to the first that is not whole.
pub(super) struct Frames {
    pub(super) format: Format,
    reader: BufReader<File>,
    bytes_left: u64,
}

impl Frames {
    pub(super) fn open(path: &Path) -> Result<Self, Error> {
        let file = File::open(path).in_file(path)?;
        let size = file.metadata().in_file(path)?.len();
        let mut reader = BufReader::new(file);
        let mut start = [0; SIGNATURE.len() + 2];
        let read = reader.read_exact(&mut start);
        let format = match read.ok().and_then(|()| start.strip_prefix(SIGNATURE.as_bytes())) {
            Some(b"1\n") => Ok(Format::One),
            Some(b"2\n") => Ok(Format::Two),
            Some([b'1'..=b'9', b'0'..=b'9' | b'\n']) => {
                Err("the shard is from a newer genebag; upgrade genebag to merge it")
            }
            _ => Err("the file is damaged, or is not a shard; run this shard again"),
        };
        let bytes_left = size.saturating_sub(start.len() as u64);
        Ok(Self { format: format.in_file(path)?, reader, bytes_left })
    }
}

impl Iterator for Frames {
    type Item = (usize, usize);

    fn next(&mut self) -> Option<(usize, usize)> {
        let mut prefix = [[0; 8]; 2];
        self.reader.read_exact(prefix.as_flattened_mut()).ok()?;
        let [unit, length] = prefix.map(u64::from_le_bytes);
        let total = length.checked_add((PREFIX + CHECKSUM) as u64)?;
        self.bytes_left = self.bytes_left.checked_sub(total)?;
        let mut rest = vec![0; total as usize - PREFIX];
        self.reader.read_exact(&mut rest).ok()?;
        let (record, checksum) = rest.split_at(length as usize);
        let expected =
            Sha256::new().chain_update(prefix.as_flattened()).chain_update(record).finalize();
        (expected[..CHECKSUM] == *checksum).then_some((unit as usize, total as usize))
    }
}
