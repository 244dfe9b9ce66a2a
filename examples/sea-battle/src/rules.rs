//! Both players place their fleets at once and in secret, and then fire in turn.

use std::str::FromStr;

use stringphone::prelude::*;

use crate::computer;
use crate::sea::{Sea, Ship, Square, fleet_lengths, random_fleet};

/// The number of the phase in which fleets are placed. Each shot has a phase of its own.
const PLACING: u32 = 0;
const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

/// A position. A view of it is the same, less the ships that the viewer has not found.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(crate = "stringphone::serde")]
pub struct SeaBattle {
    pub size: u8,
    pub seas: [Sea; 2],
    pub is_placed: [bool; 2],
}

#[derive(Clone, PartialEq)]
pub enum Move {
    Place(Vec<Ship>),
    Fire(Square),
}

impl SeaBattle {
    pub fn is_placing(&self) -> bool {
        self.is_placed.contains(&false)
    }

    /// The sea at which a seat fires.
    fn target(&self, seat: Seat) -> &Sea {
        &self.seas[1 - seat.index()]
    }

    fn is_over(&self) -> bool {
        self.seas.iter().any(|sea| sea.afloat(self.size).is_empty())
    }

    fn check_fleet(&self, fleet: &[Ship]) -> Result<(), String> {
        let mut lengths: Vec<_> = fleet.iter().map(|ship| ship.length).collect();
        lengths.sort_by(|one, other| other.cmp(one));
        let overlaps = |index: usize| fleet[..index].iter().any(|ship| ship.overlaps(fleet[index]));
        if lengths != fleet_lengths(self.size) {
            Err(format!("Your ships must have the lengths {:?}.", fleet_lengths(self.size)))
        } else if let Some(ship) = fleet.iter().find(|ship| !ship.end().is_within(self.size)) {
            Err(format!("The ship {ship} is off the board."))
        } else if let Some(index) = (0..fleet.len()).find(|&index| overlaps(index)) {
            Err(format!("The ship {} lies across another.", fleet[index]))
        } else {
            Ok(())
        }
    }
}

impl MoveGame for SeaBattle {
    const ID: &'static str = "sea-battle";
    const TITLE: &'static str = "Sea Battle";
    const SEATS: RangeInclusive<u8> = 2..=2;
    const HELP: &'static str = "Hide your fleet, and then take turns to fire at the other's sea.
A ship sinks once each of its squares is hit. Sink them all to win.";
    const OPTIONS: &'static [GameOption] = &[GameOption::number("size", "Board size", 6..=10, 8)];

    type Move = Move;
    type View = Self;

    fn new(_seats: u8, options: &Options) -> Self {
        Self { size: options.number("size") as u8, seas: Default::default(), is_placed: [false; 2] }
    }

    fn phase(&self) -> Phase {
        let shots = self.seas.iter().map(|sea| sea.shots.len() as u32).sum::<u32>();
        if self.is_placing() {
            let seats = SEATS.into_iter().filter(|seat| !self.is_placed[seat.index()]).collect();
            Phase::Acting { number: PLACING, seats, deadline: None }
        } else if self.is_over() {
            let sunk = SEATS.map(|seat| self.target(seat).sunk().count() as i32);
            Phase::Over(Standings::by_score(sunk.into()))
        } else {
            Phase::Acting { number: 1 + shots, seats: vec![Seat(shots as u8 % 2)], deadline: None }
        }
    }

    fn check(&self, seat: Seat, wanted: &Move) -> Result<(), String> {
        match wanted {
            Move::Place(fleet) if self.is_placing() => self.check_fleet(fleet),
            Move::Place(_) => Err("The fleets are placed. Fire at a square, such as b3.".into()),
            Move::Fire(_) if self.is_placing() => {
                Err("Place your fleet first, such as a1-a3 c1-d1.".into())
            }
            Move::Fire(square) if !square.is_within(self.size) => {
                Err(format!("{square} is off the board."))
            }
            Move::Fire(square) => match self.target(seat).shot_at(*square) {
                Some(_) => Err(format!("You have already fired at {square}.")),
                None => Ok(()),
            },
        }
    }

    fn play(&mut self, seat: Seat, checked: Move) {
        match checked {
            Move::Place(fleet) => {
                self.seas[seat.index()].ships = fleet;
                self.is_placed[seat.index()] = true;
            }
            Move::Fire(square) => {
                let is_hit = self.target(seat).ship_at(square).is_some();
                self.seas[1 - seat.index()].shots.push((square, is_hit));
            }
        }
    }

    fn view(&self, viewer: Option<Seat>) -> Self {
        let mut view = self.clone();
        for seat in SEATS.into_iter().filter(|&seat| viewer != Some(seat) && !self.is_over()) {
            view.seas[seat.index()].ships = self.seas[seat.index()].sunk().collect();
        }
        view
    }

    fn is_visible(&self, _mover: Seat, phase: u32, _viewer: Option<Seat>) -> bool {
        phase != PLACING || self.is_over()
    }

    fn legal_moves(&self, seat: Seat) -> Vec<Move> {
        let is_open =
            |&square: &Square| !self.is_placing() && self.target(seat).shot_at(square).is_none();
        Square::all(self.size).filter(is_open).map(Move::Fire).collect()
    }

    fn think(view: &Self, seat: Seat, thinking: &mut Thinking<'_>) -> Option<Move> {
        if view.is_placing() {
            return Some(Move::Place(random_fleet(view.size, &mut thinking.random)));
        }
        computer::aim(view.target(seat), view.size, thinking.level, &mut thinking.random)
            .map(Move::Fire)
    }
}

impl FromStr for Move {
    type Err = ();

    fn from_str(typed: &str) -> Result<Self, ()> {
        let ships = typed.split([' ', ',']).filter(|word| !word.is_empty()).map(str::parse);
        typed.parse().map(Self::Fire).or_else(|()| ships.collect::<Result<_, _>>().map(Self::Place))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(fleet) => {
                f.write_str(&fleet.iter().map(Ship::to_string).collect::<Vec<_>>().join(" "))
            }
            Self::Fire(square) => square.fmt(f),
        }
    }
}

/// The two seas lie side by side, with `#` for a ship, `X` for a hit and `o` for a miss.
impl fmt::Display for SeaBattle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters: String =
            ('a'..).take(self.size.into()).flat_map(|letter| [' ', letter]).collect();
        write!(f, "  {letters}    {letters}")?;
        for y in 0..self.size {
            let row = |sea: &Sea| -> String {
                let mark = |square| match (sea.shot_at(square), sea.ship_at(square)) {
                    (Some(true), _) => " X",
                    (Some(false), _) => " o",
                    (None, Some(_)) => " #",
                    (None, None) => " .",
                };
                (0..self.size).map(|x| mark(Square { x, y })).collect()
            };
            write!(f, "\n{0:2}{1}  {0:2}{2}", y + 1, row(&self.seas[0]), row(&self.seas[1]))?;
        }
        if self.is_placing() {
            write!(
                f,
                "\nPlace ships of lengths {:?},\nas in a1-a3 c1-d1.",
                fleet_lengths(self.size)
            )?;
        }
        Ok(())
    }
}
