use genebag_cohort::not_finite;
use genebag_core::quoted;

use super::cells::Separator;
use super::number::{Reading, is_infinite};

/// The marks that one file uses, as far as they are known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notation {
    pub(crate) decimal: Option<u8>,
    pub(crate) thousands: Option<u8>,
}

impl Notation {
    pub(crate) const POINT: Self = Self { decimal: Some(b'.'), thousands: None };

    /// Takes the marks that most of `cells` show. Where no cell is clear, the separator decides:
    /// spreadsheets save with semicolons just where the comma is the decimal mark.
    pub(crate) fn infer(cells: impl Iterator<Item = Reading>, separator: Separator) -> Self {
        let (mut decimals, mut thousands, mut either) = ([0; 2], [0; 2], [0; 2]);
        let (mut whole, mut hundreds) = (0, 0);
        let slot = |mark: u8| usize::from(mark == b',');
        for cell in cells {
            match cell {
                Reading::Number { value, decimal: None, thousands: None } => {
                    whole += usize::from(value != 0.0);
                    hundreds += usize::from((100.0..1000.0).contains(&value.abs()));
                }
                Reading::Number { decimal, thousands: grouping, .. } => {
                    decimal.inspect(|&mark| decimals[slot(mark)] += 1);
                    grouping.inspect(|&mark| thousands[slot(mark)] += 1);
                }
                Reading::Either { mark, .. } => either[slot(mark)] += 1,
                Reading::Missing | Reading::Text => {}
            }
        }
        let (for_point, for_comma) = (decimals[0] + thousands[1], decimals[1] + thousands[0]);
        // Many marks that all stand before three digits part thousands if the numbers just below
        // a thousand have none, and are fixed decimals if all numbers but 0 have one.
        let many = |slot: usize| either[slot] >= 20 && either[1 - slot] == 0;
        let grouped = |slot: usize| many(slot) && 20 * hundreds >= either[slot];
        let (decimal, thousands) = match separator {
            _ if for_comma > for_point => (Some(b','), (thousands[0] > 0).then_some(b'.')),
            _ if for_point > 0 => (Some(b'.'), (thousands[1] > 0).then_some(b',')),
            Separator::SEMICOLON if either[0] == 0 && either[1] > 0 => (Some(b','), None),
            _ if grouped(1) => (Some(b'.'), Some(b',')),
            _ if many(1) && whole == 0 => (Some(b','), None),
            // These leave `1.234` ambiguous, which is reported.
            Separator::SEMICOLON if either[0] > 0 && hundreds > 0 => (Some(b','), None),
            _ if grouped(0) && separator != Separator::COMMA => (Some(b','), None),
            _ => (None, None),
        };
        Self { decimal, thousands }
    }

    /// The cell's value, NaN if it is missing, or why it has none.
    pub(crate) fn parse(self, cell: &str) -> Result<f64, String> {
        let name = |mark: u8| if mark == b',' { "comma" } else { "point" };
        match Reading::of(cell) {
            Reading::Missing => Ok(f64::NAN),
            Reading::Number { decimal: Some(own), .. }
                if self.decimal.is_some_and(|d| d != own) =>
            {
                Err(format!(
                    "{} has a decimal {}, unlike the other values; use one decimal mark",
                    quoted(cell),
                    name(own)
                ))
            }
            Reading::Number { value, .. } => Ok(value),
            Reading::Either { mark, as_decimal, .. } if mark == self.decimal.unwrap_or(b'.') => {
                Ok(as_decimal)
            }
            Reading::Either { mark, as_thousands, .. } if Some(mark) == self.thousands => {
                Ok(as_thousands)
            }
            Reading::Either { mark, as_decimal, as_thousands } => Err(format!(
                "{} is {as_decimal} with a decimal {} and {as_thousands} with a thousands \
                 separator; save the file in the General number format, with decimal points",
                quoted(cell),
                name(mark)
            )),
            Reading::Text if is_infinite(cell) => Err(not_finite(cell)),
            Reading::Text => Err(format!(
                "{} is not a number; correct it, or write NA if it is missing",
                quoted(cell)
            )),
        }
    }
}
