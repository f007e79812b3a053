//! A file's bytes, unpacked as they are read.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use super::gzip;
use super::packing::{Packer, Unpacked};
use crate::binary;

const BUFFER_BYTES: usize = 1 << 16;

/// An open file. It may be a pipe, so it is opened once and its start is looked at in a buffer.
pub(crate) enum Bytes {
    /// Not packed, so that a reader may also seek in it.
    Plain(BufReader<File>),
    Unpacked(Box<dyn BufRead + Send>),
}

impl Bytes {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let mut file = BufReader::with_capacity(BUFFER_BYTES, File::open(path)?);
        Ok(match packer_of(file.fill_buf()?) {
            Some(packer) => {
                let unpacked = Unpacked::new(packer, file);
                Self::Unpacked(Box::new(BufReader::with_capacity(BUFFER_BYTES, unpacked)))
            }
            None => Self::Plain(file),
        })
    }

    /// The first bytes, without taking them.
    pub(crate) fn start(&mut self) -> io::Result<&[u8]> {
        match self {
            Self::Plain(file) => file.fill_buf(),
            Self::Unpacked(stream) => stream.fill_buf(),
        }
    }

    pub(crate) fn into_stream(self) -> Box<dyn BufRead + Send> {
        match self {
            Self::Plain(file) => Box::new(file),
            Self::Unpacked(stream) => stream,
        }
    }
}

fn packer_of(start: &[u8]) -> Option<Packer> {
    let mut packers = [&gzip::PACKER].into_iter().chain(binary::packers::PACKERS);
    packers.find(|packer| (packer.recognises)(start)).copied()
}
