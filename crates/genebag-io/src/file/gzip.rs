//! Unpacks as gzip does: member after member, and then any zeros that pad the file to a block.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

use super::packing::{Packed, Packer};
use crate::error::Fault;
use crate::limits;

const GZIP: &[u8] = b"\x1f\x8b";

pub(super) const PACKER: Packer = Packer {
    name: "gzip",
    recognises: |start| start.starts_with(GZIP),
    unpack: |packed| Box::new(Gunzip { member: Some(GzDecoder::new(packed)) }),
};

/// flate2's own reader of several members takes padding for damage.
struct Gunzip {
    /// `None` after the last member.
    member: Option<GzDecoder<Packed>>,
}

impl Gunzip {
    fn next_member(&mut self) -> io::Result<()> {
        let Some(mut rest) = self.member.take().map(GzDecoder::into_inner) else { return Ok(()) };
        if rest.fill_buf()?.first() == GZIP.first() {
            self.member = Some(GzDecoder::new(rest));
            return Ok(());
        }
        // gzip only warns of other bytes, but they may be rows that the user means to be read.
        for byte in rest.take(limits::STREAM_BYTES).bytes() {
            if byte? != 0 {
                return Err(io::Error::other(Fault::new(
                    "other bytes follow the gzip data; unpack the file with gzip, which ignores \
                     them, and check that nothing is lost",
                )));
            }
        }
        Ok(())
    }
}

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            self.next_member()?;
        }
        Ok(0)
    }
}
