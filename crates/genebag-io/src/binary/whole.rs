//! For formats that are not read from start to end.

use std::fs::File;
use std::io::Read;

use crate::error::Fault;
use crate::file::bytes::Bytes;
use crate::limits::{Memory, out_of_memory};

/// A file that can be read at any place.
pub(super) enum Whole {
    OnDisk(File),
    /// What came through a pipe, or was packed.
    InMemory(Vec<u8>),
}

impl Whole {
    pub(super) fn of(bytes: Bytes) -> Result<Self, Fault> {
        const STEP: usize = 16 << 20;
        let mut stream = match bytes {
            Bytes::Plain(file) if file.get_ref().metadata()?.is_file() => {
                return Ok(Self::OnDisk(file.into_inner()));
            }
            bytes => bytes.into_stream(),
        };
        let (mut all, memory) = (Vec::new(), Memory::default());
        loop {
            memory.check(2 * all.len() as u64)?;
            all.try_reserve(STEP).map_err(|_| out_of_memory())?;
            if (&mut stream).take(STEP as u64).read_to_end(&mut all)? < STEP {
                return Ok(Self::InMemory(all));
            }
        }
    }
}
