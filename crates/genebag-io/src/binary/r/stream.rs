//! The numbers and bytes that an R file is made of, in binary or as text.

use std::io::{self, BufRead, ErrorKind, Read};

use crate::error::Fault;
use crate::limits::with_room;

/// R's `NA` among integers and truth values.
pub(super) const NA: i32 = i32::MIN;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// The default, most significant byte first.
    Xdr,
    /// Of `xdr = FALSE`, on the machines that run R today.
    LittleEndian,
    /// Of `ascii = TRUE`, a word on each line.
    Ascii,
}

pub(super) struct Stream {
    bytes: Box<dyn BufRead + Send>,
    form: Form,
}

pub(super) fn damaged(cause: &str) -> Fault {
    Fault::new(format!("this R file is damaged: {cause}; copy or save it again"))
}

fn cut_short() -> Fault {
    Fault::new("this R file is cut short; copy or save it again")
}

impl Stream {
    /// `bytes` start with the letter of their form.
    pub(super) fn new(bytes: Box<dyn BufRead + Send>) -> Result<Self, Fault> {
        let mut stream = Self { bytes, form: Form::Xdr };
        stream.form = match stream.array()? {
            [b'A', b'\n'] => Form::Ascii,
            [b'B', b'\n'] => Form::LittleEndian,
            _ => Form::Xdr,
        };
        Ok(stream)
    }

    /// Reads to the end, where packed data have their checksum.
    pub(super) fn finish(mut self) -> Result<(), Fault> {
        const MOST_AFTER: u64 = 1 << 20;
        io::copy(&mut (&mut self.bytes).take(MOST_AFTER), &mut io::sink())?;
        Ok(())
    }

    pub(super) fn integer(&mut self) -> Result<i32, Fault> {
        match self.form {
            Form::Xdr => self.array().map(i32::from_be_bytes),
            Form::LittleEndian => self.array().map(i32::from_le_bytes),
            Form::Ascii => self.word(NA),
        }
    }

    pub(super) fn count(&mut self) -> Result<usize, Fault> {
        self.integer()?.try_into().map_err(|_| damaged("a count is negative"))
    }

    /// That of a vector, which may take two more words.
    pub(super) fn length(&mut self) -> Result<usize, Fault> {
        let length = match self.integer()? {
            -1 => i64::from(self.integer()?) << 32 | i64::from(self.integer()?.cast_unsigned()),
            length => length.into(),
        };
        length.try_into().map_err(|_| damaged("a length is negative"))
    }

    pub(super) fn integers(&mut self, count: usize) -> Result<Vec<i32>, Fault> {
        match self.form {
            Form::Xdr => self.binary(count, i32::from_be_bytes),
            Form::LittleEndian => self.binary(count, i32::from_le_bytes),
            Form::Ascii => (0..count).map(|_| self.word(NA)).collect(),
        }
    }

    pub(super) fn doubles(&mut self, count: usize) -> Result<Vec<f64>, Fault> {
        match self.form {
            Form::Xdr => self.binary(count, f64::from_be_bytes),
            Form::LittleEndian => self.binary(count, f64::from_le_bytes),
            Form::Ascii => (0..count).map(|_| self.word(f64::NAN)).collect(),
        }
    }

    /// Steps over numbers that take `size` bytes each.
    pub(super) fn skip(&mut self, count: usize, size: usize) -> Result<(), Fault> {
        if self.form == Form::Ascii {
            return (0..count).try_for_each(|_| self.line(WORD_BYTES).map(drop));
        }
        let length = count.saturating_mul(size) as u64;
        let skipped = io::copy(&mut (&mut self.bytes).take(length), &mut io::sink())?;
        if skipped < length { Err(cut_short()) } else { Ok(()) }
    }

    pub(super) fn text(&mut self, length: usize) -> Result<Vec<u8>, Fault> {
        match self.form {
            // An escape has at most four characters.
            Form::Ascii => Ok(unescaped(&self.line(4 * length as u64 + 2)?)),
            _ => self.binary(length, |[byte]| byte),
        }
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        let mut array = [0; N];
        self.bytes.read_exact(&mut array).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => cut_short(),
            _ => error.into(),
        })?;
        Ok(array)
    }

    fn binary<T, const N: usize>(
        &mut self,
        count: usize,
        decode: impl Fn([u8; N]) -> T,
    ) -> Result<Vec<T>, Fault> {
        let mut numbers = with_room(count)?;
        while numbers.len() < count {
            let (whole, _) = self.bytes.fill_buf()?.as_chunks();
            let taken = whole.len().min(count - numbers.len());
            numbers.extend(whole[..taken].iter().copied().map(&decode));
            self.bytes.consume(taken * N);
            if taken == 0 {
                numbers.push(decode(self.array()?));
            }
        }
        Ok(numbers)
    }

    fn word<T: std::str::FromStr>(&mut self, missing: T) -> Result<T, Fault> {
        match String::from_utf8_lossy(&self.line(WORD_BYTES)?).as_ref() {
            "NA" => Ok(missing),
            word => word.parse().map_err(|_| damaged("a number is not in decimal digits")),
        }
    }

    fn line(&mut self, most_bytes: u64) -> Result<Vec<u8>, Fault> {
        let mut line = Vec::new();
        (&mut self.bytes).take(most_bytes).read_until(b'\n', &mut line)?;
        line.pop_if(|last| *last == b'\n').ok_or_else(cut_short)?;
        Ok(line)
    }
}

const WORD_BYTES: u64 = 64;

/// Undoes the escapes of C.
fn unescaped(mut rest: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    loop {
        let (byte, taken) = match *rest {
            [b'\\', high @ b'0'..=b'3', middle @ b'0'..=b'7', low @ b'0'..=b'7', ..] => {
                ((high & 7) << 6 | (middle & 7) << 3 | low & 7, 4)
            }
            // `\a` is the character 7, and these follow it.
            [b'\\', letter, ..] => match b"abtnvfr".iter().position(|&own| own == letter) {
                Some(place) => (7 + place as u8, 2),
                None => (letter, 2),
            },
            [byte, ..] => (byte, 1),
            [] => return text,
        };
        text.push(byte);
        rest = &rest[taken..];
    }
}
