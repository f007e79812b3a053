//! The fast path for the plain decimals that fill expression files.

use super::line::Line;

/// How many bytes [`parse`] looks at.
const WINDOW: usize = 32;

const ONES: u64 = 0x0101_0101_0101_0101;
const POWERS: [u64; 9] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
/// The divisors for a positive and for a negative number, so that the sign needs no branch.
const DIVISORS: [[f64; 9]; 2] = [
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8],
    [-1e0, -1e1, -1e2, -1e3, -1e4, -1e5, -1e6, -1e7, -1e8],
];

/// Fills `out` from the cell at byte `start` for as long as the cells are bare numbers, moves
/// `start` past them, and says how many they were.
#[inline(never)]
pub(crate) fn parse_run(
    line: &Line<'_>,
    start: &mut usize,
    separator: u8,
    mark: u8,
    out: &mut [f64],
) -> usize {
    let (bytes, onward, mut at, mut done) = (line.text.as_bytes(), line.onward, *start, 0);
    while done < out.len() && at < bytes.len() {
        let window = onward[at..].first_chunk().filter(|_| mark != separator);
        let short = window.and_then(|window| parse(window, bytes.len() - at, separator, mark));
        let Some((value, length)) = short.or_else(|| parse_long(&bytes[at..], separator, mark))
        else {
            break;
        };
        out[done] = value;
        (at, done) = (at + length + 1, done + 1);
    }
    *start = at;
    done
}

/// The value and the length of the cell that starts the window, if it is a plain decimal.
///
/// The cell ends at `separator` or after `room` bytes. With at most 15 digits, they and the power
/// of ten are exact as doubles, so that one division rounds correctly (Clinger 1990). The end is
/// found apart from the digits, which lets the processor start on the next cell at once.
#[inline(always)]
fn parse(window: &[u8; WINDOW], room: usize, separator: u8, mark: u8) -> Option<(f64, usize)> {
    let word = |at: usize| window[at..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
    let ends = |word: u64| {
        let differences = word ^ (ONES * u64::from(separator));
        differences.wrapping_sub(ONES) & !differences & (ONES << 7)
    };
    let ends = u128::from(ends(word(0))) | u128::from(ends(word(8))) << 64;
    let length = (ends.trailing_zeros() as usize / 8).min(room);

    let sign = usize::from(window[0] == b'-');
    let (whole, whole_length) = leading_digits(word(sign));
    let point = sign + whole_length;
    if whole_length == 0 || length > 15 {
        return None;
    }
    if point == length {
        return Some((value(whole, whole_length) as i64 as f64 * DIVISORS[sign][0], length));
    }
    let (fraction, places) = leading_digits(word(point + 1));
    if window[point] != mark || places == 0 || point + 1 + places != length {
        return None;
    }
    let digits = value(whole, whole_length) * POWERS[places] + value(fraction, places);
    Some((digits as i64 as f64 / DIVISORS[sign][places], length))
}

/// As [`parse`], for a number with many digits or an exponent.
#[inline(never)]
fn parse_long(bytes: &[u8], separator: u8, mark: u8) -> Option<(f64, usize)> {
    let (value, length) = fast_float2::parse_partial::<f64, _>(bytes).ok()?;
    let whole_cell = bytes.get(length).is_none_or(|&next| next == separator);
    (mark == b'.' && whole_cell && value.is_finite()).then_some((value, length))
}

/// The word with each digit as its value, and how many of its first bytes are digits.
#[inline(always)]
fn leading_digits(word: u64) -> (u64, usize) {
    let digits = word ^ (ONES * u64::from(b'0'));
    let others = (digits.wrapping_add(ONES * 0x76) | digits) & (ONES << 7);
    (digits, others.trailing_zeros() as usize / 8)
}

/// The number in the first `count` bytes, 1 to 8, by joining digits, then pairs, then fours.
#[inline(always)]
fn value(digits: u64, count: usize) -> u64 {
    let digits = digits << (64 - 8 * count);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn parsed(cell: &str) -> Option<(u64, usize)> {
        let line = format!("{cell}\t{}", "1.5\t".repeat(8));
        let (value, length) = parse(line.as_bytes().first_chunk()?, line.len(), b'\t', b'.')?;
        Some((value.to_bits(), length))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 5000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn rounds_as_the_standard_library(cell in r"-?[0-9]{1,6}(\.[0-9]{1,7})?") {
            prop_assert_eq!(parsed(&cell), Some((cell.parse::<f64>()?.to_bits(), cell.len())));
        }

        #[test]
        fn declines_what_it_cannot_read(cell in "[-.,:/eé 0-9]{0,3}[0-9]{0,9}[.e]?[0-9]{0,9}") {
            if let Some(found) = parsed(&cell) {
                prop_assert_eq!(found, (cell.parse::<f64>()?.to_bits(), cell.len()));
            }
        }
    }
}
