//! Numbers as they are typed and saved in any locale.

use genebag_cohort::is_unknown;

/// What a cell says when it is read with no knowledge of the file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reading {
    Missing,
    /// A number, with the marks that it shows to be the decimal and the thousands mark.
    Number {
        value: f64,
        decimal: Option<u8>,
        thousands: Option<u8>,
    },
    /// `1,234` or `1.234`.
    Either {
        mark: u8,
        as_decimal: f64,
        as_thousands: f64,
    },
    Text,
}

impl Reading {
    pub(crate) fn of(cell: &str) -> Self {
        if let Some(reading) = Self::numeral(cell) {
            return reading;
        }
        let absent = [".", "~", "None", "-nan"].iter().any(|word| word.eq_ignore_ascii_case(cell));
        if absent || is_unknown(cell) { Self::Missing } else { Self::Text }
    }

    pub(crate) fn is_numeral(self) -> bool {
        matches!(self, Self::Number { .. } | Self::Either { .. })
    }

    fn numeral(cell: &str) -> Option<Self> {
        let negative = cell.strip_prefix(['-', '\u{2212}']);
        let digits = negative.or_else(|| cell.strip_prefix('+')).unwrap_or(cell);
        if !digits.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '.' | ',')) {
            return None;
        }
        let parse = |text: &str| {
            let value: f64 = fast_float2::parse(text).ok()?;
            value.is_finite().then_some(if negative.is_some() { -value } else { value })
        };
        // The last mark is the decimal one, unless it occurs twice.
        let last = digits.bytes().rposition(|byte| matches!(byte, b'.' | b','));
        let point = last.filter(|&at| !digits.as_bytes()[..at].contains(&digits.as_bytes()[at]));
        let decimal = point.map(|at| digits.as_bytes()[at]);
        let (whole, fraction) = point.map_or((digits, ""), |at| (&digits[..at], &digits[at + 1..]));

        const MARKS: [char; 7] = ['.', ',', '\'', ' ', '\u{a0}', '\u{202f}', '\u{2019}'];
        if let Some(mark) =
            whole.chars().find(|mark| !mark.is_ascii_digit() && MARKS.contains(mark))
        {
            let mut groups = whole.split(mark);
            if !groups.next().is_some_and(is_first_group) || !groups.all(is_group) {
                return None;
            }
            let value = parse(&format!("{}.{fraction}", whole.replace(mark, "")))?;
            let thousands = matches!(mark, '.' | ',').then_some(mark as u8);
            return Some(Self::Number { value, decimal, thousands });
        }
        let value = match decimal {
            Some(b',') => parse(&digits.replace(',', "."))?,
            _ => parse(digits)?,
        };
        Some(match decimal {
            Some(mark) if is_first_group(whole) && is_group(fraction) => {
                Self::Either { mark, as_decimal: value, as_thousands: (value * 1000.0).round() }
            }
            _ => Self::Number { value, decimal, thousands: None },
        })
    }
}

fn is_first_group(digits: &str) -> bool {
    (1..=3).contains(&digits.len())
        && !digits.starts_with('0')
        && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_group(digits: &str) -> bool {
    digits.len() == 3 && digits.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn is_infinite(cell: &str) -> bool {
    cell.parse::<f64>().is_ok_and(f64::is_infinite)
}

/// The three kinds of cell that tell values from annotations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Missing,
    /// A number, or what stands for one, such as `inf`, `<0.5`, `(2)` or `#DIV/0!`.
    Number,
    Text,
}

impl Kind {
    pub(crate) fn of(cell: &str) -> Self {
        match Reading::of(cell) {
            Reading::Missing => Self::Missing,
            Reading::Text => {
                let core = cell.trim_matches(|edge| "()<>=~%*- ".contains(edge));
                let failed = cell.starts_with('#') && cell.ends_with(['!', '?']);
                let numeric = failed || is_infinite(cell) || Reading::numeral(core).is_some();
                if numeric { Self::Number } else { Self::Text }
            }
            _ => Self::Number,
        }
    }
}
