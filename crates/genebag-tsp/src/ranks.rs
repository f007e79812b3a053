//! Ranks within a sample, by a radix sort.

use genebag_core::{Matrix, Stop, Stopped};
use rayon::prelude::*;

/// Three passes over digits of so many bits sort the leading half of a value.
const DIGIT_BITS: usize = 11;
/// Fewer values are sorted faster by comparison.
const LEAST_FOR_RADIX: usize = 512;

/// Replaces each sample's values by their ranks within that sample, on the current rayon pool.
///
/// A rank is the number of lower values minus the number of higher ones, so equal values share one.
/// A missing value stays missing, and the sample's other ranks are stretched to the range of a
/// complete sample and rounded. A sample's ranks depend on no other sample, so one call serves every
/// training set of a cohort, and leaks nothing.
///
/// ```
/// use genebag_core::{Matrix, Stop};
///
/// let mut values = Matrix::from_rows(&[[0.5, 70.0, 0.5, 3.0]])?;
/// genebag_tsp::rank_within_samples(&mut values, &Stop::new())?;
/// assert_eq!(values.row(0), [-2.0, 3.0, -2.0, 1.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `stop` is requested. `values` is then partly changed.
pub fn rank_within_samples(values: &mut Matrix, stop: &Stop) -> Result<(), Stopped> {
    let genes = values.columns().max(1);
    let samples = values.as_mut_slice().par_chunks_mut(genes);
    samples.try_for_each_init(Sorter::default, |sorter, sample| {
        stop.check()?;
        sorter.rank(sample);
        Ok(())
    })
}

/// A gene with the leading half of its value's key. At 8 bytes it moves fast.
#[derive(Clone, Copy, Default)]
struct Entry {
    leading: u32,
    gene: u32,
}

/// Buffers that one thread keeps from sample to sample.
#[derive(Default)]
struct Sorter {
    entries: Vec<Entry>,
    spare: Vec<Entry>,
}

impl Sorter {
    fn rank(&mut self, sample: &mut [f64]) {
        self.entries.clear();
        for (gene, &value) in sample.iter().enumerate().filter(|(_, value)| !value.is_nan()) {
            self.entries.push(Entry { leading: (key(value) >> 32) as u32, gene: gene as u32 });
        }
        self.sort_by_leading_halves();

        let present = self.entries.len();
        let stretch = (sample.len() - 1) as f64 / (present.max(2) - 1) as f64;
        let mut lower = 0;
        for close in self.entries.chunk_by_mut(|a, b| a.leading == b.leading) {
            // Few values that differ agree in six digits, so these runs are short or all ties.
            close.sort_unstable_by_key(|entry| key(sample[entry.gene as usize]));
            let mut rest = &*close;
            while let Some(first) = rest.first() {
                let value = sample[first.gene as usize];
                let equal = rest.iter().take_while(|it| sample[it.gene as usize] == value).count();
                let mut rank = lower as f64 - (present - lower - equal) as f64;
                if present < sample.len() {
                    rank = (rank * stretch).round();
                }
                rest[..equal].iter().for_each(|entry| sample[entry.gene as usize] = rank);
                (lower, rest) = (lower + equal, &rest[equal..]);
            }
        }
    }

    fn sort_by_leading_halves(&mut self) {
        if self.entries.len() < LEAST_FOR_RADIX {
            return self.entries.sort_unstable_by_key(|entry| entry.leading);
        }
        let digit = |entry: &Entry, pass: usize| {
            (entry.leading >> (pass * DIGIT_BITS)) as usize % (1 << DIGIT_BITS)
        };
        let mut places = [[0_u32; 1 << DIGIT_BITS]; 3];
        for entry in &self.entries {
            for (pass, counts) in places.iter_mut().enumerate() {
                counts[digit(entry, pass)] += 1;
            }
        }
        self.spare.resize(self.entries.len(), Entry::default());
        for (pass, places) in places.iter_mut().enumerate() {
            let mut start = 0;
            for place in places.iter_mut() {
                start += std::mem::replace(place, start);
            }
            for entry in &self.entries {
                let place = &mut places[digit(entry, pass)];
                self.spare[*place as usize] = *entry;
                *place += 1;
            }
            std::mem::swap(&mut self.entries, &mut self.spare);
        }
    }
}

/// A whole number that sorts as the value does.
#[inline]
fn key(value: f64) -> u64 {
    // Adding 0 turns −0 into 0.
    let bits = (value + 0.0).to_bits();
    bits ^ ((bits.cast_signed() >> 63).cast_unsigned() | 1 << 63)
}
