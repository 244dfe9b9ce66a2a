//! Games in which every seat acts at once, at a fixed rate.

use std::any::Any;
use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use siphasher::sip::SipHasher24;

use super::info::declare_info;
use super::notation::parse_typed;
use super::{Level, Options, Rate, Seat, Standings};
use crate::Random;

/// The rules of a tick game. The value is the whole state, which everyone may see: its JSON is what
/// snapshots carry and checksums cover, and `Display` draws it for a terminal.
pub trait TickGame: Clone + Send + Sync + Serialize + DeserializeOwned + Display + 'static {
    declare_info!();
    /// The length of a tick.
    const TICK: Duration;
    /// Set this if an input is a position or a key that is held down. A seat's newest input is then given
    /// to every [`step`](Self::step) until it changes, at any rate up to 60 Hz. Otherwise inputs queue
    /// up, and each is given once.
    const HOLDS_INPUT: bool = false;
    /// Set this if the game writes [`computer_input_at`](Self::computer_input_at), so that players are offered its levels.
    const LEVELS: bool = false;
    /// Set this if people can join and leave in the middle of a round, and write [`set_present`](Self::set_present).
    /// The game is then always made for its most seats, and only those that were taken get a result.
    const DROP_IN: bool = false;

    /// `Display` and `FromStr` are the notation.
    type Input: Display + FromStr;

    /// The state before the first tick.
    fn new(seats: u8) -> Self;

    /// The state before the first tick, for a game with [`OPTIONS`](Self::OPTIONS).
    fn with_options(seats: u8, _options: &Options) -> Self {
        Self::new(seats)
    }

    /// The length of a tick, if it depends on the options. It must not change during a round.
    fn tick_length(&self) -> Duration {
        Self::TICK
    }

    /// Advances one tick. `inputs` has an entry for each seat, and may hold any input at all.
    ///
    /// `chance` is there when [`wants_chance`](Self::wants_chance) said so, except in a guest's
    /// prediction, which cannot know it. A prediction may also step past an outcome.
    fn step(&mut self, inputs: &[Option<Self::Input>], chance: Option<u32>);

    /// In a game with [`DROP_IN`](Self::DROP_IN), says whether a seat is being played. It is called for every seat before
    /// the first tick and whenever anyone has come or gone, so it often repeats what the game knows.
    fn set_present(&mut self, _seat: Seat, _is_present: bool) {}

    /// The winners, once the round is over. The list is empty in a draw, and if all have [lost](Standings::lost).
    fn outcome(&self) -> Option<Vec<Seat>>;

    /// The inputs that would change anything for this seat on the next tick. If input is held, any may
    /// be given, and these are only the ones that a plain board offers.
    fn legal_inputs(&self, seat: Seat) -> Vec<Self::Input>;

    /// Places, scores or teams, once the game is over, if there is more to say than who won. The host also
    /// asks during the round, and stores the state whenever a score has changed, so that it outlasts a restart.
    fn standings(&self) -> Option<Standings> {
        None
    }

    /// Whether this seat has nothing more to do in the round. Once that holds for every person, the
    /// host plays the computers' rest at speed, so that nobody has to sit through it.
    fn is_out(&self, _seat: Seat) -> bool {
        false
    }

    /// Whether the next tick needs a random number.
    fn wants_chance(&self) -> bool {
        false
    }

    /// What a computer does in this seat. It runs in the host's tick, so it must be quick.
    fn computer_input(&self, seat: Seat, random: &mut Random) -> Option<Self::Input>;

    /// What a computer of this level does.
    fn computer_input_at(
        &self,
        _level: Level,
        seat: Seat,
        random: &mut Random,
    ) -> Option<Self::Input> {
        self.computer_input(seat, random)
    }
}

/// The seats that a game's state has, for so many players.
pub(crate) fn width<G: TickGame>(players: u8) -> u8 {
    if G::DROP_IN { *G::SEATS.end() } else { players }
}

/// A [`TickGame`] with its types erased: inputs are text.
pub(crate) trait TickMatch: Any + Send + Sync {
    fn rate(&self) -> Rate;
    /// The proper spelling, if this is an input at all.
    fn spell(&self, typed: &str) -> Option<String>;
    fn step(&mut self, inputs: &[Option<String>], chance: Option<u32>);
    fn width(&self, players: u8) -> u8;
    fn set_present(&mut self, seats: &[Seat]);
    fn outcome(&self, seats: u8) -> Option<Standings>;
    fn legal_inputs(&self, seat: Seat) -> Vec<String>;
    fn is_out(&self, seat: Seat) -> bool;
    fn wants_chance(&self) -> bool;
    fn scores(&self) -> Vec<i32>;
    fn computer_input(&self, level: Level, seat: Seat, random: &mut Random) -> Option<String>;
    fn json(&self) -> Vec<u8>;
    fn duplicate(&self) -> Box<dyn TickMatch>;

    fn view(&self) -> serde_json::Value {
        serde_json::from_slice(&self.json()).expect("JSON can be read back")
    }

    fn checksum(&self) -> u32 {
        SipHasher24::new().hash(&self.json()) as u32
    }
}

impl<G: TickGame> TickMatch for G {
    fn rate(&self) -> Rate {
        Rate::new(self.tick_length(), G::HOLDS_INPUT)
    }

    fn spell(&self, typed: &str) -> Option<String> {
        parse_typed(typed).as_ref().map(G::Input::to_string)
    }

    fn step(&mut self, inputs: &[Option<String>], chance: Option<u32>) {
        let inputs: Vec<_> = inputs.iter().map(|text| text.as_ref()?.parse().ok()).collect();
        G::step(self, &inputs, chance);
    }

    fn width(&self, players: u8) -> u8 {
        width::<G>(players)
    }

    fn set_present(&mut self, seats: &[Seat]) {
        (0..*G::SEATS.end())
            .map(Seat)
            .for_each(|seat| G::set_present(self, seat, seats.contains(&seat)));
    }

    fn outcome(&self, seats: u8) -> Option<Standings> {
        G::outcome(self)
            .map(|winners| Standings::completing(self.standings(), seats, winners).of_first(seats))
    }

    fn legal_inputs(&self, seat: Seat) -> Vec<String> {
        G::legal_inputs(self, seat).iter().map(G::Input::to_string).collect()
    }

    fn is_out(&self, seat: Seat) -> bool {
        G::is_out(self, seat)
    }

    fn wants_chance(&self) -> bool {
        G::wants_chance(self)
    }

    fn computer_input(&self, level: Level, seat: Seat, random: &mut Random) -> Option<String> {
        self.computer_input_at(level, seat, random).as_ref().map(G::Input::to_string)
    }

    fn scores(&self) -> Vec<i32> {
        self.standings().map(|standings| standings.scores).unwrap_or_default()
    }

    fn json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a game's state must be JSON")
    }

    fn duplicate(&self) -> Box<dyn TickMatch> {
        Box::new(self.clone())
    }
}
