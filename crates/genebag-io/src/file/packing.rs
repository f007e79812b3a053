//! Compression around a file, which is undone as the file is read.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::error::Fault;
use crate::limits;

/// One kind of compression.
#[derive(Clone, Copy)]
pub(crate) struct Packer {
    pub(crate) name: &'static str,
    pub(crate) recognises: fn(&[u8]) -> bool,
    pub(crate) unpack: fn(Packed) -> Box<dyn Read + Send>,
}

/// A packed file, which counts the bytes that are taken from it.
pub(crate) struct Packed {
    file: BufReader<File>,
    taken: Arc<AtomicU64>,
}

impl Read for Packed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl BufRead for Packed {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.file.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.taken.fetch_add(count as u64, Relaxed);
        self.file.consume(count);
    }
}

/// What a packed file holds, up to the limit on swelling.
pub(super) struct Unpacked {
    packer: &'static str,
    decoder: Box<dyn Read + Send>,
    taken: Arc<AtomicU64>,
    given: u64,
}

impl Unpacked {
    pub(super) fn new(packer: Packer, file: BufReader<File>) -> Self {
        let taken = Arc::new(AtomicU64::new(0));
        let decoder = (packer.unpack)(Packed { file, taken: taken.clone() });
        Self { packer: packer.name, decoder, taken, given: 0 }
    }

    fn unpack(&mut self, buffer: &mut [u8]) -> Result<usize, Fault> {
        let count = self.decoder.read(buffer).map_err(|error| match Fault::from(error) {
            Fault::Read(cause) => Fault::new(format!(
                "the {} data are damaged or cut short ({cause}); copy or download the file again",
                self.packer
            )),
            fault => fault,
        })?;
        self.given += count as u64;
        limits::check_unpacked(self.taken.load(Relaxed), self.given)?;
        Ok(count)
    }
}

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.unpack(buffer).map_err(io::Error::other)
    }
}
