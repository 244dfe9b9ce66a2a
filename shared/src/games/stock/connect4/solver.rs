//! Connect4, solved exactly: alpha-beta on bitboards, with narrow windows and a table of bounds.

const CELLS: i32 = 42;
/// The lowest cell of each column. A column has seven bits, of which the top one stays empty.
pub const BOTTOM: u64 = 0x0408_1020_4081;
const BOARD: u64 = BOTTOM * 0x3f;
const CENTRE_FIRST: [u32; 7] = [3, 2, 4, 1, 5, 0, 6];
/// The table has 2^20 entries, which is 8 MiB.
const TABLE_BITS: u32 = 20;

/// A position, from the side of the player who is to move.
#[derive(Clone, Copy)]
pub struct Bits {
    pub own: u64,
    pub other: u64,
}

impl Bits {
    pub fn filled(self) -> u64 {
        self.own | self.other
    }

    /// The cell in each column where a piece would land.
    pub fn open(self) -> u64 {
        (self.filled() + BOTTOM) & BOARD
    }

    pub fn after(self, cell: u64) -> Self {
        Self { own: self.other, other: self.own | cell }
    }

    /// The empty cells that would give `pieces` a line.
    pub fn threats(self, pieces: u64) -> u64 {
        let upright = pieces << 1 & pieces << 2 & pieces << 3;
        let lines = [6, 7, 8].into_iter().fold(upright, |found, step: u32| {
            let (left, right) = (pieces << step, pieces >> step);
            found
                | left & left << step & (left << (2 * step) | right)
                | right & right >> step & (right >> (2 * step) | left)
        });
        lines & BOARD & !self.filled()
    }

    pub fn winning_moves(self) -> u64 {
        self.open() & self.threats(self.own)
    }

    /// The moves after which the opponent cannot win at once.
    pub fn safe_moves(self) -> u64 {
        let danger = self.threats(self.other);
        let moves = match self.open() & danger {
            0 => self.open(),
            block if block.is_power_of_two() => block,
            _ => 0,
        };
        moves & !(danger >> 1)
    }

    /// Orders moves by how many threats they make, and then by how near the middle they are.
    pub fn in_order(self, moves: u64) -> impl Iterator<Item = u64> {
        let (mut ranked, mut count) = ([(0, 0); 7], 0);
        for cell in CENTRE_FIRST.map(|column| moves & 0x3f << (7 * column)) {
            if cell != 0 {
                let (threats, mut place) = (self.threats(self.own | cell).count_ones(), count);
                while place > 0 && ranked[place - 1].0 < threats {
                    ranked[place] = ranked[place - 1];
                    place -= 1;
                }
                (ranked[place], count) = ((threats, cell), count + 1);
            }
        }
        ranked.into_iter().take(count).map(|(_, cell)| cell)
    }

    /// The key differs for any two positions, and fits 49 bits.
    pub fn key(self) -> u64 {
        self.own + self.filled() + BOTTOM
    }

    fn empty_cells(self) -> i32 {
        CELLS - self.filled().count_ones() as i32
    }
}

pub fn slot(key: u64, bits: u32) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - bits)) as usize
}

/// A score is 0 for a draw, and else 22 less the winner's pieces at the end, signed for the mover.
pub struct Solver {
    /// An entry is a position's key, then seven bits each for its lower and upper bound.
    table: Vec<u64>,
    visited: u32,
}

impl Solver {
    pub fn new() -> Self {
        Self { table: vec![0; 1 << TABLE_BITS], visited: 0 }
    }

    /// The exact score, unless time runs out.
    pub fn score(&mut self, bits: Bits, has_time: &mut dyn FnMut() -> bool) -> Option<i32> {
        let (mut low, mut high) = (-bits.empty_cells() / 2, (bits.empty_cells() + 1) / 2);
        while low < high {
            // A threshold far from zero is quick to test, because only an early end can reach it.
            let middle = (low + high).div_euclid(2);
            let threshold = if middle <= 0 { middle.min(low / 2) } else { middle.max(high / 2) };
            if self.beats(bits, threshold, has_time)? {
                low = threshold + 1
            } else {
                high = threshold
            }
        }
        Some(low)
    }

    /// Whether the score is above `threshold`, unless time runs out.
    pub fn beats(
        &mut self,
        bits: Bits,
        threshold: i32,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Option<bool> {
        match bits.winning_moves() {
            0 if bits.empty_cells() == 0 => Some(0 > threshold),
            0 => self.search(bits, threshold, has_time),
            _ => Some((bits.empty_cells() + 1) / 2 > threshold),
        }
    }

    /// Does a null-window search. The mover must have no immediate win.
    fn search(
        &mut self,
        bits: Bits,
        threshold: i32,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Option<bool> {
        let (moves, empty) = (bits.safe_moves(), bits.empty_cells());
        if moves == 0 {
            return Some(-empty / 2 > threshold);
        }
        let (key, slot) = (bits.key(), slot(bits.key(), TABLE_BITS));
        let (mut least, mut most) = match self.table[slot] {
            entry if entry >> 14 == key => {
                ((entry >> 7 & 127) as i32 - 64, (entry & 127) as i32 - 64)
            }
            _ => (-(empty - 2).max(0) / 2, (empty - 1) / 2),
        };
        if least > threshold || most <= threshold {
            return Some(least > threshold);
        }
        self.visited = self.visited.wrapping_add(1);
        if self.visited.is_multiple_of(1024) && !has_time() {
            return None;
        }
        let mut beaten = false;
        for cell in bits.in_order(moves) {
            beaten = !self.search(bits.after(cell), -threshold - 1, has_time)?;
            if beaten {
                break;
            }
        }
        if beaten {
            least = threshold + 1
        } else {
            most = threshold
        }
        self.table[slot] = key << 14 | ((least + 64) as u64) << 7 | (most + 64) as u64;
        Some(beaten)
    }
}
