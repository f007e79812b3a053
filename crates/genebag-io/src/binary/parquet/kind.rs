//! What the stored values mean, by Parquet's "Logical Type Definitions".

use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type};
use parquet::schema::types::ColumnDescriptor;

use crate::binary::cells::SECONDS_IN_A_DAY;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Whole or not. A decimal is stored as a whole number of its smallest `parts`.
    Number {
        parts: f64,
    },
    Unsigned,
    Half,
    /// In units of which a day has so many.
    Moment {
        in_a_day: f64,
    },
    Truth,
    Text,
    /// Part of a list or a record.
    Nested,
    /// Bytes that are no text, such as a UUID.
    Other,
}

impl Kind {
    pub(super) fn of(column: &ColumnDescriptor) -> Self {
        use ConvertedType as Old;
        let moment = |in_a_second: f64| Self::Moment { in_a_day: in_a_second * SECONDS_IN_A_DAY };
        match (column.logical_type_ref(), column.converted_type(), column.physical_type()) {
            _ if column.max_rep_level() > 0 || column.path().parts().len() > 1 => Self::Nested,
            (_, Old::DECIMAL, _) => Self::Number { parts: 10_f64.powi(column.type_scale()) },
            (_, Old::UINT_32 | Old::UINT_64, _) => Self::Unsigned,
            (Some(LogicalType::Float16), ..) => Self::Half,
            (_, Old::DATE, _) => Self::Moment { in_a_day: 1.0 },
            (Some(LogicalType::Timestamp(stamp)), ..) => moment(match stamp.unit {
                TimeUnit::MILLIS => 1e3,
                TimeUnit::MICROS => 1e6,
                TimeUnit::NANOS => 1e9,
            }),
            (_, Old::TIMESTAMP_MILLIS, _) | (.., Type::INT96) => moment(1e3),
            (_, Old::TIMESTAMP_MICROS, _) => moment(1e6),
            (Some(LogicalType::Time(_)), ..) | (.., Type::FIXED_LEN_BYTE_ARRAY) => Self::Other,
            (.., Type::BOOLEAN) => Self::Truth,
            (.., Type::BYTE_ARRAY) => Self::Text,
            _ => Self::Number { parts: 1.0 },
        }
    }

    pub(super) fn is_numeric(self) -> bool {
        matches!(self, Self::Number { .. } | Self::Unsigned | Self::Half)
    }
}

/// In two's complement, with the most significant byte first.
pub(super) fn whole(bytes: &[u8]) -> f64 {
    let sign = if bytes.first().is_some_and(|&first| first > 127) { -1 } else { 0 };
    bytes.iter().fold(sign, |number: i128, &byte| number << 8 | i128::from(byte)) as f64
}

/// IEEE 754's number of 16 bits.
pub(super) fn half(bytes: &[u8]) -> f64 {
    let &[low, high] = bytes else { return f64::NAN };
    let (exponent, fraction) =
        (i32::from(high >> 2 & 31), f64::from(high & 3) * 256.0 + f64::from(low));
    let size = match exponent {
        0 => fraction * 2_f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2_f64.powi(exponent - 25),
    };
    if high > 127 { -size } else { size }
}
