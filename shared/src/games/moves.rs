//! The general trait for games of moves.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::info::declare_info;
use super::{Options, Seat, Standings, Thinking};
use crate::Random;

/// No game's move is longer than this many bytes.
pub const LONGEST_MOVE: usize = 16 * 1024;

/// What comes next in a [`MoveGame`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Each of some seats may move, in any order.
    Acting {
        /// A new number begins a new phase, with a fresh deadline. Moves that are made in one phase
        /// do not make each other stale.
        number: u32,
        /// Who may move now.
        seats: Vec<Seat>,
        /// This long after the phase began, the host calls [`MoveGame::time_up`].
        deadline: Option<Duration>,
    },
    /// The host draws chance, and calls [`MoveGame::deal`].
    Chance,
    /// The game is over.
    Over(Standings),
}

/// The rules of a game of moves, whatever its shape: seats may act at once, in secret or against a
/// deadline, and a move may be any text. Only the host runs them, and each guest is sent its own view.
/// If one seat moves at a time, from a list, [`TurnGame`](super::TurnGame) is simpler.
pub trait MoveGame: Clone + Send + 'static {
    declare_info!();
    /// The longest move in bytes, up to 16 KB.
    const MAX_MOVE: usize = 200;
    /// Set this if a phase can end without a player's move. Nobody is then replaced by a computer for being slow.
    /// The others may choose to go on without those who are away, which calls [`time_up`](Self::time_up).
    const SKIPS_ABSENT: bool = false;

    /// `Display` and `FromStr` are the notation. Text is trimmed before parsing, and keeps its case.
    type Move: Display + FromStr;
    /// What one viewer sees, in at most 24 KB of JSON. `Display` draws it for a terminal, and for a
    /// page that has no view of the game.
    type View: Serialize + DeserializeOwned + Display;

    /// The opening position, for a number of seats within [`SEATS`](Self::SEATS).
    fn new(seats: u8, options: &Options) -> Self;

    /// Who may act, or how the game came out.
    fn phase(&self) -> Phase;

    /// Whether a seat that is acting may make this move. The error is a sentence that only this
    /// seat's player is shown, so it must give no secret away.
    fn check(&self, seat: Seat, wanted: &Self::Move) -> Result<(), String>;

    /// Plays a move that [`check`](Self::check) has accepted.
    fn play(&mut self, seat: Seat, checked: Self::Move);

    /// The position as a seat sees it, or as a spectator does.
    fn view(&self, viewer: Option<Seat>) -> Self::View;

    /// The moves to offer to a seat that is acting. With none, its player types one.
    fn legal_moves(&self, _seat: Seat) -> Vec<Self::Move> {
        Vec::new()
    }

    /// Whether a viewer may now see what another seat played in the phase with this number. Once the
    /// game is over, it has a replay only if a spectator may see every move. All chance is then public.
    fn is_visible(&self, _mover: Seat, _phase: u32, _viewer: Option<Seat>) -> bool {
        true
    }

    /// Whether only one of the seats that are acting may move now: that of the room's opener, or else of
    /// the first player who is present.
    fn is_led(&self) -> bool {
        false
    }

    /// Whether a seat that has moved in this phase may take its move back, unasked, while others are still to move.
    fn can_take_back(&self, _seat: Seat) -> bool {
        false
    }

    /// Undoes the seat's move, so that it is acting again.
    fn take_back(&mut self, _seat: Seat) {}

    /// A further view that anyone may ask for, by a number from 1, where there is more to show than fits one.
    /// If a finished match has a page 1, its room keeps it to be looked through.
    fn page(&self, _number: u32) -> Option<Self::View> {
        None
    }

    /// Settles what happens to the seats that have missed the deadline, and ends the phase.
    fn time_up(&mut self) {}

    /// Rolls or shuffles, in [`Phase::Chance`].
    fn deal(&mut self, _random: &mut Random) {}

    /// A computer's move, from its own view alone. With none, it picks from
    /// [`legal_moves`](Self::legal_moves) at random, so a game needs one of the two.
    fn think(_view: &Self::View, _seat: Seat, _thinking: &mut Thinking<'_>) -> Option<Self::Move> {
        None
    }

    /// Whether this seat could still win. If not, its opponent's staying away is a draw.
    fn can_win(&self, _seat: Seat) -> bool {
        true
    }

    /// Whether this seat will not move again, although the others play on. Nobody waits for its player.
    fn is_out(&self, _seat: Seat) -> bool {
        false
    }

    /// A move that [`check`](Self::check) has accepted, as players write it in a list of moves.
    fn notation(&self, checked: &Self::Move) -> String {
        checked.to_string()
    }

    /// Reads a move from a record that is in another notation than the one that `Move` parses.
    fn read_move(&self, _written: &str) -> Option<Self::Move> {
        None
    }

    /// Whether these rules allowed this move before they were corrected, so that stored matches may contain it.
    fn was_once_legal(&self, _recorded: &Self::Move) -> bool {
        false
    }
}
