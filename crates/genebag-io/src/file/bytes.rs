//! A file's bytes, unpacked as they are read.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Take};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use crate::error::Fault;
use crate::limits;

pub(super) const GZIP: &[u8] = b"\x1f\x8b";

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
        let decoder = MultiGzDecoder::new(file.take(u64::MAX));
        Ok(Self::Unpacked(Box::new(BufReader::new(Gunzip { decoder, unpacked: 0 }))))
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

struct Gunzip {
    /// `Take` counts the packed bytes.
    decoder: MultiGzDecoder<Take<BufReader<File>>>,
    unpacked: u64,
}

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer).map_err(|cause| {
            io::Error::other(Fault::new(format!(
                "the gzip data are damaged or cut short ({cause}); copy or download the file again"
            )))
        })?;
        self.unpacked += count as u64;
        let packed = u64::MAX - self.decoder.get_ref().limit();
        limits::check_unpacked(packed, self.unpacked).map_err(io::Error::other)?;
        Ok(count)
    }
}
