//! The first bytes by which the binary kinds of file are known, also in a build that lacks their
//! readers.

pub(crate) fn is_bzip2(start: &[u8]) -> bool {
    // A block starts with the digits of π, and the end of an empty file with those of its root.
    start.starts_with(b"BZh") && matches!(start.get(4..10), Some(b"1AY&SY" | b"\x17rE8P\x90"))
}

pub(crate) fn is_xz(start: &[u8]) -> bool {
    start.starts_with(b"\xfd7zXZ")
}

pub(crate) fn is_zstd(start: &[u8]) -> bool {
    // The second is a frame that decoders skip, as pzstd puts before each of its own.
    matches!(start, [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..])
}

pub(crate) fn is_hdf5(start: &[u8]) -> bool {
    start.starts_with(b"\x89HDF")
}

pub(crate) fn is_parquet(start: &[u8]) -> bool {
    // A table of text may start with the gene PAR1.
    matches!(start, [b'P', b'A', b'R', b'1', 0x15 | 0x19, ..])
}

pub(crate) fn is_rdata(start: &[u8]) -> bool {
    matches!(start, [b'R', b'D', b'X' | b'A' | b'B', b'2' | b'3', b'\n', rest @ ..] if is_rds(rest))
}

pub(crate) fn is_rds(start: &[u8]) -> bool {
    match start {
        [b'X', b'\n', 0, 0, 0, ..] | [b'B', b'\n', 2 | 3, 0, 0, 0, ..] => true,
        // As text, the version of the format is followed by R's own, in six digits.
        [b'A', b'\n', b'2' | b'3', b'\n', rest @ ..] => {
            rest.iter().take_while(|byte| byte.is_ascii_digit()).count() == 6
        }
        _ => false,
    }
}
