//! Chance as a value that drivers pass in.

use siphasher::sip::SipHasher24;

/// A seeded generator: SipHash of a counter. It gives the same numbers on every platform, and
/// without the seed they cannot be foretold, so it serves for tokens as well as for simulations.
#[derive(Clone)]
pub struct Random {
    key: SipHasher24,
    drawn: u64,
}

impl Random {
    /// A generator for real use. `seed` must come from the system's entropy.
    pub fn new(seed: [u8; 16]) -> Self {
        Self { key: SipHasher24::new_with_key(&seed), drawn: 0 }
    }

    /// A repeatable generator, for tests and simulations.
    pub fn seeded(seed: u64) -> Self {
        Self::new(u128::from(seed).to_le_bytes())
    }

    /// The next 64 bits.
    pub fn draw(&mut self) -> u64 {
        self.drawn += 1;
        self.key.hash(&self.drawn.to_le_bytes())
    }

    /// A number from 0 up to, but not including, `bound`. Zero if `bound` is.
    pub fn below(&mut self, bound: u32) -> u32 {
        (self.draw() % u64::from(bound.max(1))) as u32
    }

    /// One of `choices`, unless there are none.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len() as u32) as usize)
    }

    /// The same items in a random order.
    pub fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        for last in 1..items.len() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
        items
    }

    /// An independent generator.
    pub fn fork(&mut self) -> Self {
        Self { key: SipHasher24::new_with_keys(self.draw(), self.draw()), drawn: 0 }
    }
}
