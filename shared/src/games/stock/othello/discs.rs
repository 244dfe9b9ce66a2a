//! The discs as two bitboards, with a1 as the lowest bit.

/// A run that is trapped sideways or slanting never holds a square of the outer columns.
const INNER: u64 = 0x7e7e_7e7e_7e7e_7e7e;
/// Each direction as a rotation of the bitboard, and the squares that a run along it may hold.
const DIRECTIONS: [(u32, u64); 8] = {
    let upright = 0x00ff_ffff_ffff_ff00;
    let slant = INNER & upright;
    [
        (1, INNER),
        (63, INNER),
        (8, upright),
        (56, upright),
        (7, slant),
        (57, slant),
        (9, slant),
        (55, slant),
    ]
};

/// The board as the mover sees it.
#[derive(Clone, Copy)]
pub struct Discs {
    pub own: u64,
    pub other: u64,
}

impl Discs {
    pub fn empty(self) -> u64 {
        !(self.own | self.other)
    }

    /// The mover's legal squares.
    pub fn open(self) -> u64 {
        let ends =
            DIRECTIONS.map(|(step, mask)| run(self.own, step, self.other & mask).rotate_left(step));
        ends.into_iter().fold(0, |all, end| all | end) & self.empty()
    }

    /// The board as the other side sees it, after this square is taken.
    pub fn after(self, placed: u64) -> Self {
        let runs = DIRECTIONS.map(|(step, mask)| (step, run(placed, step, self.other & mask)));
        let flipped = runs
            .into_iter()
            .filter(|(step, run)| run.rotate_left(*step) & self.own != 0)
            .fold(0, |all, (_, run)| all | run);
        Self { own: self.other ^ flipped, other: self.own | flipped | placed }
    }

    pub fn passed(self) -> Self {
        Self { own: self.other, other: self.own }
    }
}

/// The unbroken run of `within` that starts beside each of `from`.
fn run(from: u64, step: u32, within: u64) -> u64 {
    (0..6).fold(0, |run, _| run | (from | run).rotate_left(step) & within)
}
