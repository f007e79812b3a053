//! Opens HDF5 within limits. No link to another file is followed.

use std::sync::Arc;

use hdf5_reader::error::Error;
use hdf5_reader::group::Group;
use hdf5_reader::storage::{BytesStorage, DynStorage, FileStorage};
use hdf5_reader::{FilterRegistry, Hdf5File, OpenOptions};

use super::lzf;
use crate::binary::whole::Whole;
use crate::error::Fault;
use crate::file::bytes::Bytes;
use crate::file::contained::contained;
use crate::limits::{Memory, SMALL_TABLE_BYTES};

pub(super) fn open(bytes: Bytes) -> Result<Group, Fault> {
    let storage: DynStorage = match Whole::of(bytes)? {
        Whole::OnDisk(file) => Arc::new(FileStorage::from_file(file).map_err(damaged)?),
        Whole::InMemory(bytes) => Arc::new(BytesStorage::new(bytes)),
    };
    let length = storage.len();
    let mut filters = FilterRegistry::new();
    let unpack = |_: &_, packed: &[u8], _| {
        lzf::unpack(packed)
            .ok_or_else(|| Error::DecompressionError("LZF data are cut short".into()))
    };
    filters.register(lzf::FILTER, Box::new(unpack));
    // Each thread holds a piece a few times over: packed, unpacked and as numbers.
    let share = Memory::default().free() / (4 * rayon::current_num_threads() as u64);
    let piece = share.min(2 * SMALL_TABLE_BYTES as u64) as usize;
    let options = OpenOptions::default()
        .with_filter_registry(filters)
        .with_chunk_cache_bytes(0)
        .with_max_chunk_bytes(piece)
        .with_max_read_bytes(piece);
    let file = Hdf5File::from_storage_with_options(storage, options).map_err(damaged)?;
    if file.superblock().eof_address > length {
        return Err(Fault::new("this HDF5 file is cut short; copy or save it again"));
    }
    file.root_group().map_err(damaged)
}

/// For work that calls hdf5-reader, on any thread.
pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    contained(work).unwrap_or_else(|| Err(malformed("its parts do not fit together")))
}

pub(super) fn damaged(cause: Error) -> Fault {
    match cause {
        Error::Context { source, .. } => damaged(*source),
        Error::UnsupportedFilter(filter) => Fault::new(format!(
            "this h5ad file is packed in a way that is not read ({filter}); write it with \
             compression=\"gzip\", or with none"
        )),
        Error::ResourceLimit(limit) => Fault::TooLarge(format!(
            "one piece of it is too large for the free memory ({limit}); use fewer samples or genes"
        )),
        cause => malformed(cause),
    }
}

pub(super) fn malformed(cause: impl std::fmt::Display) -> Fault {
    Fault::new(format!("this h5ad file is damaged or cut short ({cause}); copy or save it again"))
}
