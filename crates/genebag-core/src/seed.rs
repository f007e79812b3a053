use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// The address of a random stream.
///
/// A draw is named by the user's seed and a path of purposes and indices, such as split 3, bag 17.
/// It does not depend on which other draws were made, in which order or on which thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed([u8; 32]);

impl Seed {
    /// The root of all addresses for one run.
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(key)
    }

    /// The address one level down.
    #[must_use]
    pub fn child(self, purpose: &str, index: usize) -> Self {
        // FNV-1a names the ChaCha stream; the index picks one 16-word block of it.
        let stream = purpose.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        });
        let mut source = ChaCha8Rng::from_seed(self.0);
        source.set_stream(stream);
        source.set_word_pos(index as u128 * 16);
        let mut key = [0; 32];
        source.fill_bytes(&mut key);
        Self(key)
    }

    /// The stream at this address, from its start.
    pub fn draws(self) -> Draws {
        Draws(ChaCha8Rng::from_seed(self.0))
    }
}

/// A stream of random draws.
///
/// The distributions are written out here so that no update of a dependency changes a result.
#[derive(Clone, Debug)]
pub struct Draws(ChaCha8Rng);

impl Draws {
    /// A whole number below `count`, or 0 if `count` is 0. The bias is below `count` / 2⁶⁴.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    pub fn uniform(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// A standard normal number, by the Box–Muller transform.
    pub fn normal(&mut self) -> f64 {
        let radius = (-2.0 * (1.0 - self.uniform()).ln()).sqrt();
        radius * (std::f64::consts::TAU * self.uniform()).cos()
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
