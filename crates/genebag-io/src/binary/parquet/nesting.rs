//! Limits how deep a schema's records nest. The crate parquet follows them by recursion, and a stack
//! that overflows ends the process.
//!
//! The footer is in Thrift's compact protocol. Its field 2 lists the schema's elements, each parent
//! before its children, and an element's field 5 is its number of children.

use crate::error::Fault;

const MOST_DEPTH: usize = 100;

/// Other damage is left for the parser to name.
pub(super) fn check(footer: &[u8]) -> Result<(), Fault> {
    let mut depth = 0;
    Thrift(footer).find_schema(&mut depth);
    if depth > MOST_DEPTH {
        return Err(Fault::TooLarge(format!(
            "its records are nested more than {MOST_DEPTH} deep, which is the limit; write a table \
             with a column for each gene or sample"
        )));
    }
    Ok(())
}

/// What is left to read. Each method gives `None` at damage.
struct Thrift<'a>(&'a [u8]);

impl Thrift<'_> {
    fn find_schema(&mut self, depth: &mut usize) -> Option<()> {
        let mut field = 0;
        loop {
            let kind = self.field(&mut field)?;
            if field == 2 {
                return self.measure_schema(depth);
            }
            self.skip(kind, 0)?;
        }
    }

    fn measure_schema(&mut self, depth: &mut usize) -> Option<()> {
        // For each open record, how many of its children are still to come.
        let mut open: Vec<u64> = Vec::new();
        for _ in 0..self.list()?.1 {
            while open.pop_if(|left| *left == 0).is_some() {}
            open.iter_mut().rev().take(1).for_each(|left| *left -= 1);
            let (mut field, mut children) = (0, 0);
            while let kind @ 1.. = self.field(&mut field)? {
                if field == 5 { children = self.number()? >> 1 } else { self.skip(kind, 0)? }
            }
            open.push(children);
            *depth = open.len().max(*depth);
            (*depth <= MOST_DEPTH).then_some(())?;
        }
        Some(())
    }

    /// The next field's type, which is 0 at the end of a record. Its number follows from the last.
    fn field(&mut self, number: &mut u64) -> Option<u8> {
        let byte = *self.0.split_off_first()?;
        *number = match byte >> 4 {
            0 if byte != 0 => self.number()? >> 1,
            step => number.wrapping_add(step.into()),
        };
        Some(byte & 15)
    }

    /// The type of its elements, and their number.
    fn list(&mut self) -> Option<(u8, u64)> {
        let byte = *self.0.split_off_first()?;
        Some((byte & 15, if byte >> 4 == 15 { self.number()? } else { (byte >> 4).into() }))
    }

    fn number(&mut self) -> Option<u64> {
        let length = self.0.iter().take(10).position(|&byte| byte < 128)? + 1;
        let digits = self.0.split_off(..length)?.iter().rev();
        Some(digits.fold(0, |number, &byte| number << 7 | u64::from(byte & 127)))
    }

    fn skip(&mut self, kind: u8, depth: usize) -> Option<()> {
        (depth < MOST_DEPTH).then_some(())?;
        match kind {
            // A field's truth is in its type.
            1 | 2 => Some(()),
            3 => self.0.split_off(..1).map(drop),
            4..=6 => self.number().map(drop),
            7 => self.0.split_off(..8).map(drop),
            8 => self.number().and_then(|length| self.0.split_off(..length as usize)).map(drop),
            9 | 10 => {
                let (kind, count) = self.list()?;
                (0..count).try_for_each(|_| self.skip(kind.max(3), depth + 1))
            }
            12 => loop {
                match self.field(&mut 0)? {
                    0 => return Some(()),
                    kind => self.skip(kind, depth + 1)?,
                }
            },
            _ => None,
        }
    }
}
