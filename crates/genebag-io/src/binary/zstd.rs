//! Unpacks as zstd does, frame after frame (RFC 8878). ruzstd's own reader stops after the first,
//! and compares no checksum.

use std::io::{self, BufRead, ErrorKind, Read};

use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use crate::file::signature::is_zstd_remark;

pub(super) struct Frames<R> {
    packed: R,
    frame: FrameDecoder,
}

impl<R: BufRead> Frames<R> {
    pub(super) fn new(packed: R) -> Self {
        Self { packed, frame: FrameDecoder::new() }
    }

    /// Whether there was another.
    fn next_frame(&mut self) -> io::Result<bool> {
        let stated = self.frame.get_checksum_from_data();
        if stated.is_some() && stated != self.frame.get_calculated_checksum() {
            return Err(io::Error::other("a checksum is wrong"));
        }
        while !self.packed.fill_buf()?.is_empty() {
            let mut word = [0; 4];
            self.packed.read_exact(&mut word)?;
            if !is_zstd_remark(&word) {
                self.frame.reset(word.chain(&mut self.packed)).map_err(io::Error::other)?;
                return Ok(true);
            }
            self.packed.read_exact(&mut word)?;
            let length = u32::from_le_bytes(word).into();
            if io::copy(&mut (&mut self.packed).take(length), &mut io::sink())? < length {
                return Err(ErrorKind::UnexpectedEof.into());
            }
        }
        Ok(false)
    }
}

impl<R: BufRead> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.frame.can_collect() == 0 {
            if !self.frame.is_finished() {
                let one = BlockDecodingStrategy::UptoBlocks(1);
                self.frame.decode_blocks(&mut self.packed, one).map_err(io::Error::other)?;
            } else if !self.next_frame()? {
                return Ok(0);
            }
        }
        self.frame.read(buffer)
    }
}
