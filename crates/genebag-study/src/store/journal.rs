//! An append-only record of finished units of work, in a file or in memory. A shard is a file that
//! is complete.

use std::collections::BTreeMap;
use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::encoding::Record;
use super::frame::{Frames, first_line, frame, record_of};
use super::header::Header;
use super::lock::Lock;
use crate::Error;
use crate::error::InFile;
use crate::settings::Format;

const HEADER_UNIT: usize = u32::MAX as usize;

#[derive(Debug)]
pub(crate) struct Journal {
    path: PathBuf,
    format: Format,
    /// That of the folder which the journal is written in. The journal may be read for longer.
    lock: Weak<Lock>,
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
    pub(crate) fn in_memory(format: Format) -> Self {
        Self::new(Path::new("the journal"), format, Medium::Memory(Vec::new()), 0)
    }

    pub(super) fn create(
        path: &Path,
        header: &Header,
        format: Format,
        lock: &Arc<Lock>,
    ) -> Result<Self, Error> {
        let start = first_line(format);
        let mut file = File::create_new(path).in_file(path)?;
        file.write_all(start.as_bytes()).in_file(path)?;
        let mut journal = Self::new(path, format, Medium::File(file), start.len());
        journal.lock = Arc::downgrade(lock);
        journal.append(HEADER_UNIT, header)?;
        Ok(journal)
    }

    pub(super) fn resume(path: &Path, lock: &Arc<Lock>) -> Result<Self, Error> {
        let file = OpenOptions::new().read(true).write(true).open(path).in_file(path)?;
        let mut journal = Self::scan(path, usize::MAX)?;
        lock.check()?;
        // A frame that was being written when the run stopped is cut off.
        file.set_len(journal.state().end).in_file(path)?;
        journal.state().medium = Medium::File(file);
        journal.lock = Arc::downgrade(lock);
        Ok(journal)
    }

    /// Opens a finished shard, and checks every byte of it.
    pub(crate) fn open_whole(path: &Path) -> Result<Self, Error> {
        let journal = Self::scan(path, usize::MAX)?;
        if journal.state().end != path.metadata().in_file(path)?.len() {
            return Err(journal.damaged());
        }
        Ok(journal)
    }

    /// The header of a journal that can be read, and whether any finished work follows it.
    pub(super) fn peek(path: &Path) -> Option<(Header, bool)> {
        let journal = path.is_file().then(|| Self::scan(path, 2))?.ok()?;
        let has_work = journal.state().frames.len() > 1;
        Some((journal.header().ok()?, has_work))
    }

    fn new(path: &Path, format: Format, medium: Medium, end: usize) -> Self {
        let state = Mutex::new(State { medium, frames: BTreeMap::new(), end: end as u64 });
        Self { path: path.to_owned(), format, lock: Weak::new(), state }
    }

    /// Indexes so many frames at most, up to the first that is not whole.
    fn scan(path: &Path, most: usize) -> Result<Self, Error> {
        let frames = Frames::open(path)?;
        let journal =
            Self::new(path, frames.format, Medium::Shard, first_line(frames.format).len());
        for (unit, length) in frames.take(most) {
            journal.state().index(unit, length);
        }
        Ok(journal)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn damaged(&self) -> Error {
        Error::file(&self.path, "the file is damaged or cut short; run this shard again")
    }

    pub(crate) fn format(&self) -> Format {
        self.format
    }

    pub(crate) fn is_in_memory(&self) -> bool {
        matches!(self.state().medium, Medium::Memory(_))
    }

    pub(crate) fn header(&self) -> Result<Header, Error> {
        let header = Header::decode(record_of(&self.frame(HEADER_UNIT)?), self.format);
        let cause = "the shard is damaged, or from a newer genebag; upgrade genebag, or run this shard again";
        header.ok_or_else(|| Error::file(&self.path, cause))
    }

    pub(crate) fn has(&self, unit: usize) -> bool {
        self.state().frames.contains_key(&unit)
    }

    /// It fails once the folder is lost, which ends a run whose results have nowhere to go.
    pub(crate) fn append(&self, unit: usize, record: &impl Record) -> Result<(), Error> {
        if let Some(lock) = self.lock.upgrade() {
            lock.check()?;
        }
        let frame = frame(unit, &record.encode(self.format).in_file(&self.path)?);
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
        state.index(unit, frame.len());
        Ok(())
    }

    pub(crate) fn read<T: Record>(&self, unit: usize) -> Result<T, Error> {
        T::decode(record_of(&self.frame(unit)?), self.format).ok_or_else(|| self.damaged())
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
        write(first_line(self.format).as_bytes())?;
        let mut units: Vec<usize> = self.state().frames.keys().copied().collect();
        units.rotate_right(1);
        units.into_iter().try_for_each(|unit| write(&self.frame(unit)?))
    }
}

impl State {
    /// Notes the frame that follows the last.
    fn index(&mut self, unit: usize, length: usize) {
        self.frames.insert(unit, (self.end, length));
        self.end += length as u64;
    }
}
