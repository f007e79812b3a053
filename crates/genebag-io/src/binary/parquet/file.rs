//! An open Parquet file, whose columns any thread can read.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::{Mutex, PoisonError};

use bytes::Bytes as Shared;
use parquet::file::metadata::{
    ColumnChunkMetaData, ParquetMetaData, ParquetMetaDataOptions, ParquetMetaDataReader,
    ParquetStatisticsPolicy::SkipAll,
};
use parquet::schema::types::ColumnDescriptor;

use super::nesting;
use crate::binary::whole::Whole;
use crate::error::Fault;
use crate::file::bytes::Bytes;
use crate::file::contained::contained;
use crate::limits::{Memory, with_room};

/// The footer ends in its own length and `PAR1`.
const TAIL_BYTES: u64 = 8;

pub(super) struct ParquetFile {
    storage: Storage,
    footer: ParquetMetaData,
    height: usize,
    pub(super) memory: Memory,
}

enum Storage {
    OnDisk(Mutex<File>, u64),
    InMemory(Shared),
}

impl ParquetFile {
    pub(super) fn open(bytes: Bytes) -> Result<Self, Fault> {
        let storage = match Whole::of(bytes)? {
            Whole::OnDisk(file) => {
                let length = file.metadata()?.len();
                Storage::OnDisk(Mutex::new(file), length)
            }
            Whole::InMemory(bytes) => Storage::InMemory(bytes.into()),
        };
        let memory = Memory::default();
        let footer = footer(&storage, &memory)?;
        let height = footer.file_metadata().num_rows();
        let mut heights = footer.row_groups().iter().map(|group| u64::try_from(group.num_rows()));
        if heights.try_fold(0_u64, |sum, rows| sum.checked_add(rows.ok()?))
            != height.try_into().ok()
            || height < 0
        {
            return Err(damaged("its counts of rows disagree"));
        }
        Ok(Self { storage, footer, height: height as usize, memory })
    }

    pub(super) fn height(&self) -> usize {
        self.height
    }

    pub(super) fn width(&self) -> usize {
        self.footer.file_metadata().schema_descr().num_columns()
    }

    pub(super) fn column(&self, place: usize) -> &ColumnDescriptor {
        &self.footer.file_metadata().schema_descr().columns()[place]
    }

    /// What the writer has left under this key.
    pub(super) fn remark(&self, key: &str) -> Option<&str> {
        let remarks = self.footer.file_metadata().key_value_metadata()?;
        remarks.iter().find(|remark| remark.key == key)?.value.as_deref()
    }

    /// A column's part of each group of rows, with the number of those.
    pub(super) fn chunks(
        &self,
        place: usize,
    ) -> impl Iterator<Item = (&ColumnChunkMetaData, usize)> {
        let groups = self.footer.row_groups().iter().filter(|group| group.num_rows() > 0);
        groups.map(move |group| (group.column(place), group.num_rows() as usize))
    }

    pub(super) fn bytes_at(&self, start: u64, length: u64) -> Result<Shared, Fault> {
        self.storage.bytes_at(start, length)
    }
}

impl Storage {
    fn length(&self) -> u64 {
        match self {
            Self::OnDisk(_, length) => *length,
            Self::InMemory(bytes) => bytes.len() as u64,
        }
    }

    fn bytes_at(&self, start: u64, length: u64) -> Result<Shared, Fault> {
        if start.saturating_add(length) > self.length() {
            return Err(damaged("a part lies beyond its end"));
        }
        match self {
            Self::InMemory(bytes) => Ok(bytes.slice(start as usize..(start + length) as usize)),
            Self::OnDisk(file, _) => {
                let mut bytes = with_room(length as usize)?;
                bytes.resize(length as usize, 0);
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                file.seek(SeekFrom::Start(start))?;
                file.read_exact(&mut bytes)?;
                Ok(bytes.into())
            }
        }
    }
}

fn footer(storage: &Storage, memory: &Memory) -> Result<ParquetMetaData, Fault> {
    /// What a byte of the footer takes once it is parsed, at most in a sound file.
    const SWELLING: u64 = 16;
    let end = storage.length().saturating_sub(TAIL_BYTES);
    let &[a, b, c, d, b'P', b'A', b'R', b'1'] = &storage.bytes_at(end, TAIL_BYTES)?[..] else {
        return Err(damaged("it does not end as Parquet does"));
    };
    let length = u64::from(u32::from_le_bytes([a, b, c, d]));
    let bytes = storage.bytes_at(end.saturating_sub(length), length)?;
    memory.check(SWELLING * length)?;
    nesting::check(&bytes)?;
    let options = ParquetMetaDataOptions::new()
        .with_column_stats_policy(SkipAll)
        .with_encoding_stats_policy(SkipAll)
        .with_size_stats_policy(SkipAll);
    let decode = || ParquetMetaDataReader::decode_metadata_with_options(&bytes, Some(&options));
    guarded(|| decode().map_err(damaged))
}

/// For work that calls the crate parquet, on any thread.
pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    contained(work).unwrap_or_else(|| Err(damaged("its parts do not fit together")))
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Fault {
    let cause = cause.to_string();
    let cause = cause.trim_start_matches("Parquet error: ");
    Fault::new(format!(
        "this Parquet file is damaged or cut short ({cause}); copy or save it again"
    ))
}
