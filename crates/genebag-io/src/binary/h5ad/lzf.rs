//! LZF, which h5py has beside gzip and the HDF5 library lacks.

/// Its number among HDF5's registered filters.
pub(super) const FILTER: u16 = 32000;

/// `None` if the data are damaged. They swell at most 88 times.
pub(super) fn unpack(mut packed: &[u8]) -> Option<Vec<u8>> {
    let mut out = Vec::new();
    while let Some(&control) = packed.split_off_first() {
        let (mut length, low_bits) = (usize::from(control >> 5), usize::from(control & 31));
        out.try_reserve(300).ok()?;
        if length == 0 {
            out.extend_from_slice(packed.split_off(..=low_bits)?);
            continue;
        }
        // A copy of earlier bytes, which may run on into those that it writes.
        if length == 7 {
            length += usize::from(*packed.split_off_first()?);
        }
        let distance = (low_bits << 8) + usize::from(*packed.split_off_first()?) + 1;
        let start = out.len().checked_sub(distance)?;
        (start..start + length + 2).for_each(|place| out.push(out[place]));
    }
    Some(out)
}
