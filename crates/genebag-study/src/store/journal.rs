//! An append-only record of finished units of work, in a file or in memory. A shard is a file that
//! is complete.
//!
//! After the line `genebag shard 1` come frames: a unit's number and the length of its record
//! (8 bytes each, little-endian), the record in postcard, and the first 8 bytes of the SHA-256 of
//! those. The first frame holds the header.

use std::collections::BTreeMap;
use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::Header;
use crate::Error;
use crate::error::InFile;

const SIGNATURE: &str = "genebag shard ";
const VERSION: &str = "1\n";
const HEADER_UNIT: usize = u32::MAX as usize;
const PREFIX: usize = 16;
const CHECKSUM: usize = 8;

#[derive(Debug)]
pub(crate) struct Journal {
    path: PathBuf,
    state: Mutex<State>,
}

#[derive(Debug)]
struct State {
    medium: Medium,
    /// The offset and length of each unit's frame.
    frames: BTreeMap<usize, (u64, usize)>,
    end: u64,
}

#[derive(Debug)]
enum Medium {
    Memory(Vec<u8>),
    File(File),
    /// It is opened for each read, as there may be more shards than a process can hold open.
    Shard,
}

impl Journal {
    pub(crate) fn in_memory() -> Self {
        let state = State { medium: Medium::Memory(Vec::new()), frames: BTreeMap::new(), end: 0 };
        Self { path: "the journal".into(), state: Mutex::new(state) }
    }

    /// Continues the journal at `path` if it is of the same work, and otherwise starts one.
    pub(crate) fn resume(path: &Path, header: &Header) -> Result<Self, Error> {
        let mut file = OpenOptions::new()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .in_file(path)?;
        let earlier = Self::scan(path).ok().filter(|journal| {
            journal.header().is_ok_and(|own| {
                own.shard == header.shard
                    && own.release == header.release
                    && own.differs_from(header).is_none()
            })
        });
        if let Some(journal) = earlier {
            // A frame that was being written when the run stopped is cut off.
            file.set_len(journal.state().end).in_file(path)?;
            journal.state().medium = Medium::File(file);
            return Ok(journal);
        }
        let start = [SIGNATURE, VERSION].concat();
        file.set_len(0).and_then(|()| file.write_all(start.as_bytes())).in_file(path)?;
        let state =
            State { medium: Medium::File(file), frames: BTreeMap::new(), end: start.len() as u64 };
        let journal = Self { path: path.to_owned(), state: Mutex::new(state) };
        journal.append(HEADER_UNIT, header)?;
        Ok(journal)
    }

    /// Opens a finished shard, and checks every byte of it.
    pub(crate) fn open_whole(path: &Path) -> Result<Self, Error> {
        let journal = Self::scan(path)?;
        if journal.state().end != path.metadata().in_file(path)?.len() {
            return Err(journal.damaged());
        }
        Ok(journal)
    }

    /// Indexes the frames up to the first that is not whole.
    fn scan(path: &Path) -> Result<Self, Error> {
        let file = File::open(path).in_file(path)?;
        let size = file.metadata().in_file(path)?.len();
        let mut reader = BufReader::new(file);
        let mut start = [0; SIGNATURE.len() + VERSION.len()];
        let version = reader
            .read_exact(&mut start)
            .ok()
            .and_then(|()| start.strip_prefix(SIGNATURE.as_bytes()));
        match version {
            Some(version) if version == VERSION.as_bytes() => {}
            Some([b'1'..=b'9', b'0'..=b'9' | b'\n']) => {
                return Err(Error::file(
                    path,
                    "the shard is from a newer genebag; upgrade genebag to merge it",
                ));
            }
            _ => {
                return Err(Error::file(
                    path,
                    "the file is damaged, or is not a shard; run this shard again",
                ));
            }
        }
        let mut state =
            State { medium: Medium::Shard, frames: BTreeMap::new(), end: start.len() as u64 };
        while let Some((unit, length)) = next_frame(&mut reader, size - state.end) {
            state.frames.insert(unit, (state.end, length));
            state.end += length as u64;
        }
        Ok(Self { path: path.to_owned(), state: Mutex::new(state) })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn damaged(&self) -> Error {
        Error::file(&self.path, "the file is damaged or cut short; run this shard again")
    }

    pub(crate) fn header(&self) -> Result<Header, Error> {
        self.read(HEADER_UNIT)
    }

    pub(crate) fn has(&self, unit: usize) -> bool {
        self.state().frames.contains_key(&unit)
    }

    pub(crate) fn append(&self, unit: usize, record: &impl Serialize) -> Result<(), Error> {
        let mut frame = postcard::to_extend(record, vec![0; PREFIX]).in_file(&self.path)?;
        let prefix = [unit, frame.len() - PREFIX].map(|number| (number as u64).to_le_bytes());
        frame[..PREFIX].copy_from_slice(prefix.as_flattened());
        let checksum = Sha256::digest(&frame);
        frame.extend(&checksum[..CHECKSUM]);
        let mut state = self.state();
        let end = state.end;
        let written = match &mut state.medium {
            Medium::Memory(bytes) => bytes.write_all(&frame),
            Medium::File(file) => {
                file.seek(SeekFrom::Start(end)).and_then(|_| file.write_all(&frame))
            }
            Medium::Shard => Err(io::Error::other("a finished shard cannot be extended")),
        };
        written.in_file(&self.path)?;
        state.frames.insert(unit, (end, frame.len()));
        state.end += frame.len() as u64;
        Ok(())
    }

    pub(crate) fn read<T: DeserializeOwned>(&self, unit: usize) -> Result<T, Error> {
        let frame = self.frame(unit)?;
        postcard::from_bytes(&frame[PREFIX..frame.len() - CHECKSUM]).map_err(|_| self.damaged())
    }

    fn frame(&self, unit: usize) -> Result<Vec<u8>, Error> {
        let state = self.state();
        let &(offset, length) = state.frames.get(&unit).ok_or_else(|| self.damaged())?;
        let read = |mut file: &File| -> io::Result<Vec<u8>> {
            let mut frame = vec![0; length];
            file.seek(SeekFrom::Start(offset))?;
            file.read_exact(&mut frame).map(|()| frame)
        };
        match &state.medium {
            Medium::Memory(bytes) => Ok(bytes[offset as usize..][..length].to_vec()),
            Medium::File(file) => read(file).in_file(&self.path),
            Medium::Shard => {
                File::open(&self.path).and_then(|file| read(&file)).in_file(&self.path)
            }
        }
    }

    /// Writes the journal with its units in order, so that a shard has the same bytes on any thread count.
    pub(crate) fn copy_in_order(
        &self,
        mut write: impl FnMut(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        write([SIGNATURE, VERSION].concat().as_bytes())?;
        let mut units: Vec<usize> = self.state().frames.keys().copied().collect();
        units.rotate_right(1);
        units.into_iter().try_for_each(|unit| write(&self.frame(unit)?))
    }
}

/// The unit and the length of the next frame, if it is whole.
fn next_frame(reader: &mut impl Read, bytes_left: u64) -> Option<(usize, usize)> {
    let mut prefix = [[0; 8]; 2];
    reader.read_exact(prefix.as_flattened_mut()).ok()?;
    let [unit, length] = prefix.map(u64::from_le_bytes);
    let total =
        length.checked_add((PREFIX + CHECKSUM) as u64).filter(|&total| total <= bytes_left)?;
    let mut rest = vec![0; total as usize - PREFIX];
    reader.read_exact(&mut rest).ok()?;
    let (record, checksum) = rest.split_at(length as usize);
    let expected =
        Sha256::new().chain_update(prefix.as_flattened()).chain_update(record).finalize();
    (expected[..CHECKSUM] == *checksum).then_some((unit as usize, total as usize))
}
