//! Unpacks as gzip does: member after member, and then any zeros that pad the file to a block.

use std::io::{self, BufRead, Read, Take};

use flate2::bufread::GzDecoder;

use crate::error::Fault;
use crate::limits;

pub(super) const GZIP: &[u8] = b"\x1f\x8b";

/// flate2's own reader of several members takes padding for damage.
pub(super) struct Gunzip<R> {
    /// `None` after the last member. `Take` counts the packed bytes.
    member: Option<GzDecoder<Take<R>>>,
    unpacked: u64,
}

impl<R: BufRead> Gunzip<R> {
    pub(super) fn new(packed: R) -> Self {
        Self { member: Some(GzDecoder::new(packed.take(u64::MAX))), unpacked: 0 }
    }

    fn next_member(&mut self) -> Result<(), Fault> {
        let Some(mut rest) = self.member.take().map(GzDecoder::into_inner) else { return Ok(()) };
        if rest.fill_buf()?.first() == GZIP.first() {
            self.member = Some(GzDecoder::new(rest));
            return Ok(());
        }
        // gzip only warns of other bytes, but they may be rows that the user means to be read.
        for byte in rest.take(limits::STREAM_BYTES).bytes() {
            if byte? != 0 {
                return Err(Fault::new(
                    "other bytes follow the gzip data; unpack the file with gzip, which ignores \
                     them, and check that nothing is lost",
                ));
            }
        }
        Ok(())
    }

    fn unpack(&mut self, buffer: &mut [u8]) -> Result<usize, Fault> {
        while let Some(member) = &mut self.member {
            let count = member.read(buffer).map_err(|cause| {
                Fault::new(format!(
                    "the gzip data are damaged or cut short ({cause}); copy or download the file \
                     again"
                ))
            })?;
            self.unpacked += count as u64;
            limits::check_unpacked(u64::MAX - member.get_ref().limit(), self.unpacked)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            self.next_member()?;
        }
        Ok(0)
    }
}

impl<R: BufRead> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.unpack(buffer).map_err(io::Error::other)
    }
}
