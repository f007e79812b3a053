use std::collections::VecDeque;
use std::ops::Range;

use memchr::memchr_iter;

use super::cells::Separator;
use super::encoding::Decoding;
use super::line::Line;
use crate::error::Fault;
use crate::limits::{self, too_many};

/// The number of each line, and where it lies in a text.
pub(super) type Spans = VecDeque<(u64, Range<usize>)>;

/// Whole lines.
pub(crate) struct Block {
    text: String,
    spans: Spans,
}

impl Block {
    pub(super) fn decode(bytes: Vec<u8>, spans: Spans, decoding: Decoding) -> Result<Self, Fault> {
        if let Some((1, first)) = spans.front() {
            decoding.check_first_line(&bytes[first.clone()]).map_err(|why| Fault::at(1, why))?;
        }
        match decoding.text(bytes) {
            Ok(text) => Ok(Self { text, spans }),
            Err(bad) => {
                let line = spans.iter().rfind(|(_, span)| span.start <= bad.offset);
                Err(Fault::Content(line.or(spans.front()).map(|(number, _)| *number), bad.problem))
            }
        }
    }

    pub(crate) fn lines(&self) -> impl ExactSizeIterator<Item = Line<'_>> {
        self.spans.iter().map(|(number, span)| Line {
            number: *number,
            text: &self.text[span.clone()],
            onward: &self.text.as_bytes()[span.start..],
        })
    }

    pub(super) fn take_line(&mut self) -> Option<(u64, String)> {
        self.spans.pop_front().map(|(number, span)| (number, self.text[span].to_owned()))
    }

    /// Fills up each line that has fewer than `width` cells, as a copy behind the others. A last
    /// line without its line end stays short, since the file may have been cut there.
    pub(super) fn pad(&mut self, separator: Separator, width: usize) -> Result<(), Fault> {
        if separator == Separator::SPACES {
            return Ok(());
        }
        let length = self.text.len();
        for (_, span) in self.spans.iter_mut().filter(|(_, span)| span.end < length) {
            let line = &self.text[span.clone()];
            let cells = if line.contains('"') {
                separator.split(line).count()
            } else {
                1 + memchr_iter(separator.0, line.as_bytes()).count()
            };
            if cells >= width {
                continue;
            }
            let start = self.text.len();
            if start - length > limits::LINE_BYTES {
                return Err(too_many(limits::LINE_BYTES, "cells that short rows leave out"));
            }
            self.text.extend_from_within(span.clone());
            self.text.extend(std::iter::repeat_n(char::from(separator.0), width - cells));
            *span = start..self.text.len();
            self.text.push('\n');
        }
        Ok(())
    }
}
