//! Random numbers and hashes that are the same on every machine and in every release.
//!
//! Only raw words are taken from `rand`: its range sampling and the standard library's hasher may change between
//! versions, and that would change what a seed means.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng, TryRng};

/// One stream of random numbers.
#[derive(Debug, Clone)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The stream called `name` of a run's `seed`. Streams with different names do not affect each other.
    pub fn new(seed: u64, name: &str) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(Fingerprint::default().word(seed).bytes(name.as_bytes()).finish()))
    }

    /// A whole number from 0 up to but not including `bound`.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    /// Sixty-four random bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to but not including 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}

/// A portable 64-bit hash (FNV-1a), for telling states apart. It is no defence against forgery.
#[derive(Debug, Clone, Copy)]
pub struct Fingerprint(u64);

impl Default for Fingerprint {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Fingerprint {
    /// Mixes in a run of bytes.
    #[must_use]
    pub fn bytes(self, bytes: &[u8]) -> Self {
        Self(bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)))
    }

    /// Mixes in a whole number.
    #[must_use]
    pub fn word(self, word: u64) -> Self {
        self.bytes(&word.to_le_bytes())
    }

    /// Mixes in every bit of a number.
    #[must_use]
    pub fn number(self, number: f64) -> Self {
        self.word(number.to_bits())
    }

    /// The hash so far.
    pub fn finish(self) -> u64 {
        self.0
    }
}

/// A seed from the system, short enough to type and for any JSON reader to keep whole.
pub(crate) fn random_seed() -> u64 {
    rand::rngs::SysRng.try_next_u32().unwrap_or_default().into()
}
