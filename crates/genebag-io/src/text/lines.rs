use std::collections::VecDeque;
use std::io::Read;

use calamine::Dimensions;
use genebag_core::Note;
use memchr::{memchr, memchr_iter, memchr2, memrchr};

pub(crate) use super::block::Block;
use super::block::Spans;
use super::cells::Separator;
use super::encoding::Decoding;
use super::line::Line;
use crate::error::Fault;
use crate::limits::{self, Memory, out_of_memory, too_many};

/// Small enough to stay in a core's cache between reading and parsing.
const BLOCK_BYTES: usize = 128 << 10;
/// How far a quoted cell may run on past a line break.
const QUOTE_REACH: usize = 4 << 10;

/// What the text of a worksheet does not show.
#[derive(Default)]
pub(crate) struct Worksheet {
    /// Says that it was chosen among several.
    pub(crate) note: Option<Note>,
    /// The merged cells of a table with headings. A matrix is not read a second time for them.
    pub(crate) merged: Vec<Dimensions>,
}

/// A stream of lines, which can be looked at ahead, and taken singly or in blocks.
pub(crate) struct Lines<'a> {
    reader: Box<dyn Read + Send + 'a>,
    ahead: VecDeque<Block>,
    /// The start of a line whose end has not been read.
    unfinished: Vec<u8>,
    count: u64,
    ended: bool,
    /// How many more bytes may be taken line by line.
    allowance: usize,
    memory: Memory,
    /// The separator and the number of cells that short lines are filled up to.
    padding: Option<(Separator, usize)>,
    /// How the reader's bytes were decoded.
    pub(crate) decoding: Decoding,
    /// What else is known, if the lines are the rows of a worksheet.
    pub(crate) worksheet: Option<Worksheet>,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(reader: impl Read + Send + 'a) -> Self {
        Self {
            reader: Box::new(reader),
            ahead: VecDeque::new(),
            unfinished: Vec::new(),
            count: 0,
            ended: false,
            allowance: limits::SMALL_TABLE_BYTES,
            memory: Memory::default(),
            padding: None,
            decoding: Decoding::default(),
            worksheet: None,
        }
    }

    pub(crate) fn is_worksheet(&self) -> bool {
        self.worksheet.is_some()
    }

    /// What was assumed in opening the file.
    pub(crate) fn take_notes(&mut self) -> Vec<Note> {
        self.worksheet.as_mut().and_then(|sheet| sheet.note.take()).into_iter().collect()
    }

    /// What parts the cells of the next lines.
    pub(crate) fn separator(&mut self) -> Result<Separator, Fault> {
        Ok(if self.is_worksheet() { Separator::TAB } else { Separator::detect(&self.head()?) })
    }

    /// From here on, a line with fewer than `width` cells gets empty ones at its end.
    pub(crate) fn pad_to(&mut self, separator: Separator, width: usize) -> Result<(), Fault> {
        self.padding = Some((separator, width));
        self.ahead.iter_mut().try_for_each(|block| block.pad(separator, width))
    }

    /// The next lines, without taking them: enough to judge a table by, and fewer if they are long.
    pub(crate) fn head(&mut self) -> Result<Vec<Line<'_>>, Fault> {
        let enough = |lines: usize, bytes: usize| {
            lines >= 1000 || (lines >= 16 && bytes >= 48 << 10) || (lines >= 4 && bytes >= 4 << 20)
        };
        let (mut lines, mut bytes, mut blocks) = (0, 0, 0);
        while !enough(lines, bytes) {
            if blocks == self.ahead.len() {
                let Some(block) = self.read_block()? else { break };
                self.ahead.push_back(block);
            }
            for line in self.ahead[blocks].lines() {
                if enough(lines, bytes) {
                    break;
                }
                (lines, bytes) = (lines + 1, bytes + line.text.len());
            }
            blocks += 1;
        }
        Ok(self.ahead.iter().flat_map(Block::lines).take(lines).collect())
    }

    /// Takes a line with its number. This is for headers and small tables, whose size it limits.
    pub(crate) fn next_line(&mut self) -> Result<Option<(u64, String)>, Fault> {
        let Some(mut block) = self.next_block()? else { return Ok(None) };
        let line = block.take_line();
        if block.lines().len() > 0 {
            self.ahead.push_front(block);
        }
        self.charge(line.as_ref().map_or(0, |(_, text)| 1 + text.len() / size_of::<String>()))?;
        Ok(line)
    }

    /// Counts cells of text that a reader keeps against the same limit.
    pub(crate) fn charge(&mut self, cells: usize) -> Result<(), Fault> {
        self.allowance =
            self.allowance.checked_sub(cells * size_of::<String>()).ok_or_else(|| {
                too_many(limits::SMALL_TABLE_BYTES >> 20, "MiB of headers and annotations")
            })?;
        let cells = (limits::SMALL_TABLE_BYTES - self.allowance) / size_of::<String>();
        self.memory.check(cells as u64 * limits::TEXT_BYTES)
    }

    /// Takes a line that must exist, and is described as `what` if it does not.
    pub(crate) fn expect_line(&mut self, what: &str) -> Result<(u64, String), Fault> {
        self.next_line()?.ok_or_else(|| {
            Fault::at(
                self.count.max(1),
                format!("the file ends before {what}; it may be cut short"),
            )
        })
    }

    /// Takes one line or more.
    pub(crate) fn next_block(&mut self) -> Result<Option<Block>, Fault> {
        match self.ahead.pop_front() {
            Some(block) => Ok(Some(block)),
            None => self.read_block(),
        }
    }

    fn read_block(&mut self) -> Result<Option<Block>, Fault> {
        while !self.ended {
            let mut bytes = std::mem::take(&mut self.unfinished);
            if bytes.len() > limits::LINE_BYTES {
                return Err(too_many(limits::LINE_BYTES >> 20, "MiB in one line"));
            }
            // A long line is read in growing steps, so that searching it again stays linear.
            let step = BLOCK_BYTES.max(bytes.len() / 2);
            bytes.try_reserve_exact(step).map_err(|_| out_of_memory())?;
            self.ended = self.reader.by_ref().take(step as u64).read_to_end(&mut bytes)? < step;

            let (spans, used) = self.split(&bytes)?;
            if used == 0 {
                self.unfinished = bytes;
                continue;
            }
            self.unfinished = bytes.split_off(used);
            if !spans.is_empty() {
                let mut block = Block::decode(bytes, spans, self.decoding)?;
                if let Some((separator, width)) = self.padding {
                    block.pad(separator, width)?;
                }
                return Ok(Some(block));
            }
        }
        Ok(None)
    }

    /// Finds the whole lines, and how many bytes they take.
    fn split(&mut self, bytes: &[u8]) -> Result<(Spans, usize), Fault> {
        let (mut spans, mut start) = (VecDeque::new(), 0);
        while start < bytes.len() {
            let rest = &bytes[start..];
            let first_end = line_end(rest, 0);
            if !self.ended && first_end + 2 * QUOTE_REACH >= rest.len() {
                break;
            }
            let (end, breaks) = quoted_end(rest, first_end).unwrap_or((first_end, 0));
            if !self.ended && end + 1 >= rest.len() {
                break;
            }
            if !is_blank(&rest[..end]) {
                spans.push_back((self.count + 1, start..start + end));
            }
            self.count += 1 + breaks;
            start += past_break(rest, end);
        }
        if self.count > limits::LINES {
            return Err(too_many(limits::LINES, "lines"));
        }
        Ok((spans, start))
    }
}

fn line_end(bytes: &[u8], from: usize) -> usize {
    memchr2(b'\n', b'\r', &bytes[from..]).map_or(bytes.len(), |offset| from + offset)
}

fn past_break(bytes: &[u8], end: usize) -> usize {
    (end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 }).min(bytes.len())
}

/// Where a line ends that leaves a quoted cell open at `end`, and how many breaks it then holds.
///
/// Tab-separated files often hold stray quotes, which must not swallow the rows between them. So
/// the quotes have to stand at the edges of a short cell with no tab in it.
fn quoted_end(bytes: &[u8], mut end: usize) -> Option<(usize, u64)> {
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|byte| b"\t,; \"\r\n".contains(byte));
    let mut quotes = memchr_iter(b'"', &bytes[..end]).count();
    let (reach, mut breaks) = (end + QUOTE_REACH, 0);
    while quotes % 2 == 1 {
        let open = memrchr(b'"', &bytes[..end])?;
        let close = end + memchr(b'"', bytes.get(end..reach.min(bytes.len()))?)?;
        let tabbed = memchr(b'\t', &bytes[open..close]).is_some();
        if tabbed || !is_edge(bytes[..open].last()) || !is_edge(bytes.get(close + 1)) {
            return None;
        }
        while end < close {
            (end, breaks) = (line_end(bytes, past_break(bytes, end)), breaks + 1);
        }
        quotes += memchr_iter(b'"', &bytes[close..end]).count();
    }
    Some((end, breaks))
}

/// Nothing but separators, or the fence of a code block that was copied along with its table.
fn is_blank(line: &[u8]) -> bool {
    line.iter().all(|byte| b" \t,;\"\x1a".contains(byte)) || line.starts_with(b"```")
}
