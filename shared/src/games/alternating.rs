//! Adapts the simple trait to the general one, so that a host knows only that.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::notation::parse_typed;
use super::{MoveGame, Options, Phase, Seat, Standings, Turn, TurnGame};
use crate::Random;

/// A [`TurnGame`] as a [`MoveGame`], in which each move is a phase of its own.
#[derive(Clone)]
pub struct Alternating<G> {
    pub game: G,
    seats: u8,
    plies: u32,
}

/// A move that is read in any case.
pub struct AnyCase<M>(M);

impl<G: TurnGame> MoveGame for Alternating<G> {
    const ID: &'static str = G::ID;
    const TITLE: &'static str = G::TITLE;
    const SEATS: RangeInclusive<u8> = G::SEATS;
    const MAX_MOVE: usize = 16;

    type Move = AnyCase<G::Move>;
    type View = G::View;

    fn new(seats: u8, options: &Options) -> Self {
        Self { game: G::with_options(seats, options), seats, plies: 0 }
    }

    fn phase(&self) -> Phase {
        match self.game.turn() {
            Turn::Of(seat) => {
                Phase::Acting { number: self.plies, seats: vec![seat], deadline: None }
            }
            Turn::Chance => Phase::Chance,
            Turn::Over { winners } => {
                Phase::Over(Standings::completing(self.game.standings(), self.seats, winners))
            }
        }
    }

    /// A turn game gives no reason for refusing a move, so the host lists the legal ones.
    fn check(&self, _: Seat, wanted: &Self::Move) -> Result<(), String> {
        self.game.legal_moves().contains(&wanted.0).then_some(()).ok_or_else(String::new)
    }

    fn play(&mut self, _: Seat, checked: Self::Move) {
        self.game.play(checked.0);
        self.plies += 1;
    }

    fn view(&self, viewer: Option<Seat>) -> G::View {
        self.game.view(viewer)
    }

    fn legal_moves(&self, _: Seat) -> Vec<Self::Move> {
        self.game.legal_moves().into_iter().map(AnyCase).collect()
    }

    fn deal(&mut self, random: &mut Random) {
        self.game.deal(random);
    }

    fn can_win(&self, seat: Seat) -> bool {
        self.game.can_win(seat)
    }

    fn is_out(&self, seat: Seat) -> bool {
        self.game.is_out(seat)
    }

    fn notation(&self, checked: &Self::Move) -> String {
        self.game.notation(&checked.0)
    }

    fn read_move(&self, written: &str) -> Option<Self::Move> {
        self.game.read_move(written).map(AnyCase)
    }

    fn was_once_legal(&self, recorded: &Self::Move) -> bool {
        self.game.was_once_legal(&recorded.0)
    }
}

impl<M: FromStr> FromStr for AnyCase<M> {
    type Err = ();

    fn from_str(typed: &str) -> Result<Self, ()> {
        parse_typed(typed).map(Self).ok_or(())
    }
}

impl<M: fmt::Display> fmt::Display for AnyCase<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
