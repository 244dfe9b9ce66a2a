//! A game of moves with its types erased: moves are text and views are JSON.

use std::any::Any;

use serde_json::Value;

use super::{MoveGame, Options, Phase, Seat, Turn};
use crate::Random;

/// A deadline that passed is recorded as this move, by this seat.
pub const TIME_UP: (Seat, &str) = (Seat(u8::MAX), "(time)");
/// A move that its player took back is undone by a move of this seat, whose text is that player's seat.
pub const TAKEN_BACK: Seat = Seat(u8::MAX - 1);

/// The part that is compiled for each game.
trait Erased: Any + Send {
    fn phase(&self) -> Phase;
    fn legal_moves(&self, seat: Seat) -> Vec<String>;
    fn play(&mut self, seat: Seat, typed: &str, is_recorded: bool) -> Result<String, String>;
    fn notation(&self, seat: Seat, text: &str) -> Option<String>;
    fn read_move(&self, written: &str) -> Option<String>;
    fn time_up(&mut self);
    fn can_take_back(&self, seat: Seat) -> bool;
    fn take_back(&mut self, seat: Seat);
    fn page(&self, number: u32) -> Option<Value>;
    fn deal(&mut self, random: &mut Random);
    fn is_visible(&self, mover: Seat, phase: u32, viewer: Option<Seat>) -> bool;
    fn is_led(&self) -> bool;
    fn skips_absent(&self) -> bool;
    fn can_win(&self, seat: Seat) -> bool;
    fn is_out(&self, seat: Seat) -> bool;
    fn view(&self, viewer: Option<Seat>) -> Value;
    fn duplicate(&self) -> Box<dyn Erased>;
}

pub struct MoveMatch {
    game: Box<dyn Erased>,
    /// A host asks for it many times a move, and a game may take long to work it out.
    phase: Phase,
    /// Who made each move, and in the phase with which number.
    made: Vec<(Seat, u32)>,
    /// Whether chance has had a say since the first move.
    has_late_chance: bool,
}

impl MoveMatch {
    pub fn new<G: MoveGame>(seats: u8, options: &Options) -> Self {
        let game = G::new(seats, options);
        Self {
            phase: MoveGame::phase(&game),
            game: Box::new(game),
            made: Vec::new(),
            has_late_chance: false,
        }
    }

    pub fn downcast<G: MoveGame>(&self) -> Option<&G> {
        (&*self.game as &dyn Any).downcast_ref()
    }

    pub fn plies(&self) -> usize {
        self.made.len()
    }

    pub fn phase(&self) -> &Phase {
        &self.phase
    }

    pub fn acting(&self) -> &[Seat] {
        match &self.phase {
            Phase::Acting { seats, .. } => seats,
            _ => &[],
        }
    }

    /// The first seat that is acting. A move that was recorded after the end counts as the first seat's.
    pub fn mover(&self) -> Seat {
        self.acting().first().copied().unwrap_or(Seat(0))
    }

    /// The phase as a turn game would put it. Of several seats that act, it names the first.
    pub fn turn(&self) -> Turn {
        match &self.phase {
            Phase::Acting { seats, .. } => Turn::Of(seats.first().copied().unwrap_or(TIME_UP.0)),
            Phase::Chance => Turn::Chance,
            Phase::Over(standings) => Turn::Over { winners: standings.winners.clone() },
        }
    }

    pub fn phase_number(&self) -> Option<u32> {
        match self.phase {
            Phase::Acting { number, .. } => Some(number),
            _ => None,
        }
    }

    pub fn legal_moves(&self, seat: Seat) -> Vec<String> {
        self.game.legal_moves(seat)
    }

    /// Plays a move of a seat that is acting, and gives its proper spelling. The error is the rules'
    /// reason, and is empty if they give none.
    pub fn play(&mut self, seat: Seat, typed: &str) -> Result<String, String> {
        let spelling = self.game.play(seat, typed, false)?;
        self.note_move(seat);
        Ok(spelling)
    }

    /// Plays a move that a host once accepted, and says whether it could. Rules that have been
    /// corrected since may count the game as over by then, and the move still stands.
    pub fn replay(&mut self, seat: Seat, recorded: &str) -> bool {
        if seat == TIME_UP.0 {
            self.game.time_up();
        } else if seat == TAKEN_BACK {
            let Some(taker) =
                recorded.parse().map(Seat).ok().filter(|&taker| self.can_take_back(taker))
            else {
                return false;
            };
            self.game.take_back(taker);
        } else if self.game.play(seat, recorded, true).is_err() {
            return false;
        }
        self.note_move(seat);
        true
    }

    /// Gives `None` unless the seat could make this move now.
    pub fn notation(&self, seat: Seat, text: &str) -> Option<String> {
        self.game.notation(seat, text)
    }

    pub fn read_move(&self, written: &str) -> Option<String> {
        self.game.read_move(written)
    }

    pub fn deal(&mut self, seed: &str) {
        self.game.deal(&mut Random::seeded(u64::from_str_radix(seed, 16).unwrap_or_default()));
        self.phase = self.game.phase();
        self.has_late_chance |= !self.made.is_empty();
    }

    /// Whether two players see all that a spectator does and no more, with chance only before the first move.
    pub fn is_open(&self) -> bool {
        !self.has_late_chance
            && [Seat(0), Seat(1)].iter().all(|&seat| self.view(Some(seat)) == self.view(None))
    }

    /// Whether a move that a seat chose after so many moves is still meant for the present position:
    /// since then, only others have moved, and in this phase.
    pub fn is_fresh(&self, seat: Seat, ply: u32) -> bool {
        let is_beside = |&(mover, phase): &(Seat, u32)| {
            ![seat, TIME_UP.0].contains(&mover) && Some(phase) == self.phase_number()
        };
        self.made.get(ply as usize..).is_some_and(|since| since.iter().all(is_beside))
    }

    pub fn is_visible(&self, ply: usize, viewer: Option<Seat>) -> bool {
        let is_visible = |&(mover, phase): &(Seat, u32)| {
            [TIME_UP.0, TAKEN_BACK].contains(&mover)
                || viewer == Some(mover)
                || self.game.is_visible(mover, phase, viewer)
        };
        self.made.get(ply).is_some_and(is_visible)
    }

    pub fn can_take_back(&self, seat: Seat) -> bool {
        self.game.can_take_back(seat)
    }

    /// Page 0 is what a spectator sees.
    pub fn page(&self, number: u32) -> Option<Value> {
        if number == 0 { Some(self.view(None)) } else { self.game.page(number) }
    }

    pub fn is_led(&self) -> bool {
        self.game.is_led()
    }

    pub fn skips_absent(&self) -> bool {
        self.game.skips_absent()
    }

    pub fn can_win(&self, seat: Seat) -> bool {
        self.game.can_win(seat)
    }

    pub fn is_out(&self, seat: Seat) -> bool {
        self.game.is_out(seat)
    }

    pub fn view(&self, viewer: Option<Seat>) -> Value {
        self.game.view(viewer)
    }

    fn note_move(&mut self, seat: Seat) {
        self.made.push((seat, self.phase_number().unwrap_or_default()));
        self.phase = self.game.phase();
    }
}

impl Clone for MoveMatch {
    fn clone(&self) -> Self {
        Self {
            game: self.game.duplicate(),
            phase: self.phase.clone(),
            made: self.made.clone(),
            has_late_chance: self.has_late_chance,
        }
    }
}

impl<G: MoveGame> Erased for G {
    fn phase(&self) -> Phase {
        MoveGame::phase(self)
    }

    fn legal_moves(&self, seat: Seat) -> Vec<String> {
        MoveGame::legal_moves(self, seat).iter().map(G::Move::to_string).collect()
    }

    fn play(&mut self, seat: Seat, typed: &str, is_recorded: bool) -> Result<String, String> {
        let wanted = typed.trim().parse().map_err(|_| String::new())?;
        self.check(seat, &wanted).or_else(|reason| {
            (is_recorded && self.was_once_legal(&wanted)).then_some(()).ok_or(reason)
        })?;
        let spelling = wanted.to_string();
        MoveGame::play(self, seat, wanted);
        Ok(spelling)
    }

    fn notation(&self, seat: Seat, text: &str) -> Option<String> {
        let is_playable =
            |parsed: &G::Move| self.check(seat, parsed).is_ok() || self.was_once_legal(parsed);
        Some(MoveGame::notation(self, &text.parse().ok().filter(is_playable)?))
    }

    fn read_move(&self, written: &str) -> Option<String> {
        written
            .parse()
            .ok()
            .or_else(|| MoveGame::read_move(self, written))
            .as_ref()
            .map(G::Move::to_string)
    }

    fn time_up(&mut self) {
        MoveGame::time_up(self);
    }

    fn can_take_back(&self, seat: Seat) -> bool {
        MoveGame::can_take_back(self, seat)
    }

    fn take_back(&mut self, seat: Seat) {
        MoveGame::take_back(self, seat);
    }

    fn page(&self, number: u32) -> Option<Value> {
        serde_json::to_value(MoveGame::page(self, number)?).ok()
    }

    fn deal(&mut self, random: &mut Random) {
        MoveGame::deal(self, random);
    }

    fn is_visible(&self, mover: Seat, phase: u32, viewer: Option<Seat>) -> bool {
        MoveGame::is_visible(self, mover, phase, viewer)
    }

    fn is_led(&self) -> bool {
        MoveGame::is_led(self)
    }

    fn skips_absent(&self) -> bool {
        G::SKIPS_ABSENT
    }

    fn can_win(&self, seat: Seat) -> bool {
        MoveGame::can_win(self, seat)
    }

    fn is_out(&self, seat: Seat) -> bool {
        MoveGame::is_out(self, seat)
    }

    fn view(&self, viewer: Option<Seat>) -> Value {
        serde_json::to_value(MoveGame::view(self, viewer)).expect("a game's view must be JSON")
    }

    fn duplicate(&self) -> Box<dyn Erased> {
        Box::new(self.clone())
    }
}
