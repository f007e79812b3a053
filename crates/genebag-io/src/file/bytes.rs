//! A file's bytes, unpacked as they are read.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use super::gzip::{GZIP, Gunzip};

/// An open file. It may be a pipe, so it is opened once and its start is looked at in a buffer.
pub(super) enum Bytes {
    /// Not packed, so that a reader may also seek in it.
    Plain(BufReader<File>),
    Unpacked(Box<dyn BufRead + Send>),
}

impl Bytes {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        if !file.fill_buf()?.starts_with(GZIP) {
            return Ok(Self::Plain(file));
        }
        Ok(Self::Unpacked(Box::new(BufReader::new(Gunzip::new(file)))))
    }

    /// The first bytes, without taking them.
    pub(super) fn start(&mut self) -> io::Result<&[u8]> {
        match self {
            Self::Plain(file) => file.fill_buf(),
            Self::Unpacked(stream) => stream.fill_buf(),
        }
    }

    pub(super) fn into_stream(self) -> Box<dyn BufRead + Send> {
        match self {
            Self::Plain(file) => Box::new(file),
            Self::Unpacked(stream) => stream,
        }
    }
}
