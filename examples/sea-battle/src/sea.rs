//! Squares, ships and shots, and how they are written.

use std::str::FromStr;

use stringphone::prelude::*;

/// It is written `a1`, from the top left.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(crate = "stringphone::serde")]
pub struct Square {
    pub x: u8,
    pub y: u8,
}

/// It is written as its two ends, such as `a1-a3`.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(crate = "stringphone::serde")]
pub struct Ship {
    /// The end that is nearer the top left.
    pub start: Square,
    pub length: u8,
    pub is_upright: bool,
}

/// One player's waters, as far as a viewer knows them.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(crate = "stringphone::serde")]
pub struct Sea {
    pub ships: Vec<Ship>,
    /// The squares that were fired at, in order, each with whether it was a hit.
    pub shots: Vec<(Square, bool)>,
}

/// The lengths of a fleet's ships, longest first. They cover about a fifth of the sea.
pub fn fleet_lengths(size: u8) -> &'static [u8] {
    match size {
        ..=6 => &[3, 2, 2],
        7 => &[4, 3, 2],
        8 => &[4, 3, 3, 2],
        9 => &[4, 3, 3, 2, 2],
        10.. => &[5, 4, 3, 3, 2],
    }
}

pub fn random_fleet(size: u8, random: &mut Random) -> Vec<Ship> {
    let mut fleet: Vec<Ship> = Vec::new();
    for &length in fleet_lengths(size) {
        let is_free = |ship: &Ship| !fleet.iter().any(|other| other.overlaps(*ship));
        let places: Vec<_> = Ship::all(size, length).filter(is_free).collect();
        fleet.extend(random.pick(&places));
    }
    fleet
}

impl Square {
    /// They come row by row.
    pub fn all(size: u8) -> impl Iterator<Item = Self> {
        (0..size).flat_map(move |y| (0..size).map(move |x| Self { x, y }))
    }

    pub fn is_within(self, size: u8) -> bool {
        self.x < size && self.y < size
    }
}

impl Ship {
    /// Every way in which a ship of this length can lie.
    pub fn all(size: u8, length: u8) -> impl Iterator<Item = Self> {
        let both_ways =
            move |start| [false, true].map(|is_upright| Self { start, length, is_upright });
        Square::all(size).flat_map(both_ways).filter(move |ship| ship.end().is_within(size))
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.length).map(move |along| self.square(along))
    }

    pub fn end(self) -> Square {
        self.square(self.length - 1)
    }

    pub fn covers(self, square: Square) -> bool {
        self.squares().any(|own| own == square)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.squares().any(|square| other.covers(square))
    }

    fn square(self, along: u8) -> Square {
        let Square { x, y } = self.start;
        if self.is_upright { Square { x, y: y + along } } else { Square { x: x + along, y } }
    }
}

impl Sea {
    /// Whether the shot at this square was a hit, if there has been one.
    pub fn shot_at(&self, square: Square) -> Option<bool> {
        self.shots.iter().find(|shot| shot.0 == square).map(|shot| shot.1)
    }

    pub fn ship_at(&self, square: Square) -> Option<Ship> {
        self.ships.iter().copied().find(|ship| ship.covers(square))
    }

    pub fn is_sunk(&self, ship: Ship) -> bool {
        ship.squares().all(|square| self.shot_at(square).is_some())
    }

    pub fn sunk(&self) -> impl Iterator<Item = Ship> {
        self.ships.iter().copied().filter(|&ship| self.is_sunk(ship))
    }

    /// The lengths of the ships that are not yet sunk, which is no secret.
    pub fn afloat(&self, size: u8) -> Vec<u8> {
        let mut lengths = fleet_lengths(size).to_vec();
        for ship in self.sunk() {
            if let Some(index) = lengths.iter().position(|&length| length == ship.length) {
                lengths.remove(index);
            }
        }
        lengths
    }
}

impl FromStr for Square {
    type Err = ();

    fn from_str(typed: &str) -> Result<Self, ()> {
        let (letter, number) = typed.split_at_checked(1).ok_or(())?;
        match (letter.as_bytes()[0].to_ascii_lowercase(), number.parse::<u8>()) {
            (letter @ b'a'..=b'z', Ok(row @ 1..=26)) => Ok(Self { x: letter - b'a', y: row - 1 }),
            _ => Err(()),
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.x), self.y + 1)
    }
}

impl FromStr for Ship {
    type Err = ();

    fn from_str(typed: &str) -> Result<Self, ()> {
        let (one, other) = typed.split_once('-').ok_or(())?;
        let (one, other): (Square, Square) = (one.parse()?, other.parse()?);
        let start = Square { x: one.x.min(other.x), y: one.y.min(other.y) };
        match (one.x.abs_diff(other.x), one.y.abs_diff(other.y)) {
            (0, span) => Ok(Self { start, length: span + 1, is_upright: true }),
            (span, 0) => Ok(Self { start, length: span + 1, is_upright: false }),
            _ => Err(()),
        }
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.start, self.end())
    }
}
