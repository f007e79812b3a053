//! Scratch memory that one fit leaves to the next.

const CACHE_LINE: usize = 64;

/// Memory that starts on a cache line and only ever grows.
#[derive(Default)]
pub(crate) struct Buffer<T> {
    values: Vec<T>,
    start: usize,
}

impl<T: Copy + Default> Buffer<T> {
    /// The first `count` values. They are lost if the buffer has to grow.
    #[inline(always)]
    pub(crate) fn first(&mut self, count: usize) -> &mut [T] {
        if self.values.len() < self.start + count {
            self.grow(count);
        }
        &mut self.values[self.start..][..count]
    }

    #[inline(always)]
    pub(crate) fn values(&self) -> &[T] {
        &self.values[self.start..]
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        let spare = CACHE_LINE / size_of::<T>();
        let room = if self.values.is_empty() { count } else { count + count / 4 };
        // Freed first, since the old and the new together may be most of a Gram matrix.
        self.values = Vec::new();
        self.values = vec![T::default(); room + spare];
        self.start = self.values.as_ptr().align_offset(CACHE_LINE).min(spare);
    }
}

/// Splits `count` values off the front of `memory`.
#[inline(always)]
pub(crate) fn take<'a, T>(memory: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    let (front, rest) = std::mem::take(memory).split_at_mut(count);
    *memory = rest;
    front
}
