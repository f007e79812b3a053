//! A working set's part of the Gram matrix.

use genebag_core::Matrix;

use super::padded;

/// Writes the rows and columns of `samples` to `out`, as padded rows.
#[inline(always)]
pub(crate) fn copy_submatrix<T: Copy + Default>(
    gram: &Matrix,
    samples: &[usize],
    out: &mut [T],
    convert: impl Fn(f64) -> T,
) {
    let (size, width) = (samples.len(), padded(samples.len()));
    let row = |sample: usize| &gram.row(sample)[..gram.rows()];
    let mut rows = out.chunks_exact_mut(width).map(|out| {
        let (values, padding) = out.split_at_mut(size);
        padding.fill(T::default());
        values
    });
    let mut next = || &mut rows.next().expect("a row for each sample")[..size];
    // Four rows at a time share the load of an index and its check.
    let (fours, rest) = samples.as_chunks::<4>();
    for &[i, j, k, l] in fours {
        let (from, to) = ([row(i), row(j), row(k), row(l)], [next(), next(), next(), next()]);
        for (place, &other) in samples.iter().enumerate() {
            for nth in 0..4 {
                to[nth][place] = convert(from[nth][other]);
            }
        }
    }
    for &i in rest {
        let from = row(i);
        next().iter_mut().zip(samples).for_each(|(out, &other)| *out = convert(from[other]));
    }
}
