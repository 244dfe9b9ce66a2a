//! A random playout of a game of moves, beside a twin that is fed only its record.

use super::fault::{Fault, MAX_STEPS, require};
use crate::Random;
use crate::games::{
    BotRequest, Game, Level, MoveMatch, Options, Phase, Seat, Standings, TIME_UP, Transcript,
};
use crate::room::guard;

/// A view and its text must fit one message, with the rest of a snapshot.
const MAX_VIEW: usize = 24 * 1024;
/// Every game must cope with these moves, since people type them whatever the game.
const STRAY_MOVES: [&str; 8] = ["", "0", "-1", "99", "255", "a0", "z99", "é"];

struct Playout<'a> {
    game: &'a Game,
    seats: u8,
    options: &'a Options,
    rules: MoveMatch,
    twin: MoveMatch,
    moves: Vec<String>,
    random: Random,
}

/// The playout with seed 0 is the thorough one.
pub fn play_out(game: &Game, seats: u8, options: &Options, seed: u64) -> Result<(), Fault> {
    let start = || {
        guard(|| game.start(seats, options))
            .ok()
            .flatten()
            .ok_or_else(|| Fault("`new` panics".into()))
    };
    let mut playout = Playout {
        game,
        seats,
        options,
        rules: start()?,
        twin: start()?,
        moves: Vec::new(),
        random: Random::seeded(seed),
    };
    for _ in 0..MAX_STEPS {
        match guard(|| playout.step(seed == 0))
            .unwrap_or_else(|cause| Err(Fault(format!("the rules panic: {cause}"))))
        {
            Ok(true) => {}
            Ok(false) => return Ok(()),
            Err(fault) => {
                return Err(Fault(format!(
                    "after the moves [{}], {fault}",
                    playout.moves.join(" ")
                )));
            }
        }
    }
    Err(Fault(format!(
        "a random game is not over after {MAX_STEPS} moves: it may be stuck in a phase"
    )))
}

impl Playout<'_> {
    /// Says whether the game goes on.
    fn step(&mut self, is_thorough: bool) -> Result<bool, Fault> {
        let agree = self.rules.phase() == self.twin.phase()
            && self.viewers().all(|viewer| sight(&self.rules, viewer) == sight(&self.twin, viewer));
        require(agree, || "two games differ: the rules are not deterministic".into())?;
        let is_small =
            |viewer| !is_thorough || self.rules.view(viewer).to_string().len() <= MAX_VIEW;
        require(self.viewers().all(is_small), || {
            format!("a view has more than {MAX_VIEW} bytes of JSON")
        })?;
        match self.rules.phase().clone() {
            Phase::Over(standings) => return self.check_end(&standings).map(|()| false),
            Phase::Chance => {
                require(self.game.info.has_secrets, || {
                    "chance is due, but SECRETS is not set".into()
                })?;
                let seed = format!("{:x}", self.random.draw());
                self.rules.deal(&seed);
                self.twin.deal(&seed);
            }
            Phase::Acting { number, seats, deadline } => {
                require(seats.iter().all(|seat| seat.0 < self.seats), || {
                    "a mover has no seat".into()
                })?;
                match self
                    .random
                    .pick(&seats)
                    .filter(|_| deadline.is_none() || self.random.below(6) > 0)
                {
                    Some(&seat) => self.make_move(seat, is_thorough)?,
                    None => {
                        require(deadline.is_some(), || {
                            format!(
                                "phase {number} is stuck: nobody may act, and it has no deadline"
                            )
                        })?;
                        self.record(TIME_UP.0, TIME_UP.1.into())?;
                        require(self.rules.phase_number() != Some(number), || {
                            format!("phase {number} is stuck: `time_up` does not end it")
                        })?;
                    }
                }
            }
        }
        Ok(true)
    }

    fn make_move(&mut self, seat: Seat, is_thorough: bool) -> Result<(), Fault> {
        let legal = self.rules.legal_moves(seat);
        let chosen = self.choose(seat, &legal).ok_or_else(|| {
            Fault("the mover is stuck: it has no legal move, and `think` finds none".into())
        })?;
        if is_thorough {
            legal.iter().chain([&chosen]).try_for_each(|text| self.check_notation(seat, text))?;
            self.try_stray_moves(seat, &chosen)?;
            let is_due = self.moves.len().is_multiple_of(8) && self.game.info.has_turns;
            let finds_none =
                is_due && self.think(seat).is_none_or(|answer| !legal.contains(&answer));
            require(!finds_none, || {
                "the computer finds no legal move: check `guess` and `think`".into()
            })?;
        }
        if let Some(other) = self.choose(seat, &legal).filter(|_| !self.game.info.has_turns) {
            self.check_secrecy(seat, [&chosen, &other])?;
        }
        self.record(seat, chosen)
    }

    /// A game's own computer is mixed in, since random moves alone may never get far.
    fn choose(&mut self, seat: Seat, legal: &[String]) -> Option<String> {
        let thinks = !self.game.info.has_turns && (legal.is_empty() || self.random.below(2) == 0);
        thinks.then(|| self.think(seat)).flatten().or_else(|| self.random.pick(legal).cloned())
    }

    fn think(&mut self, seat: Seat) -> Option<String> {
        let transcript = Transcript {
            seats: self.seats,
            options: self.options.clone(),
            moves: self.moves.clone(),
            ..Transcript::default()
        };
        let view = self.rules.view(Some(seat));
        let request = BotRequest::new(self.game, transcript, seat, view, Level::Easy);
        request.solve(std::slice::from_ref(self.game), self.random.fork(), &mut || false)
    }

    fn check_notation(&self, seat: Seat, text: &str) -> Result<(), Fault> {
        require(text.len() <= self.game.max_move(), || {
            format!("the move {text} is too long to send")
        })?;
        let typed = if self.game.info.has_turns { text.to_ascii_uppercase() } else { text.into() };
        match self.attempt(seat, &format!(" {typed} "))? {
            Ok(spelling) if spelling == text => Ok(()),
            Err(reason) if !reason.is_empty() => Err(Fault(format!(
                "the game offers the move {text}, and then refuses it: {reason}"
            ))),
            _ => Err(Fault(format!("the move {text} is not read back as itself"))),
        }
    }

    /// Tries what is not on offer: earlier moves, and slips of the finger. The rules may take any of them.
    fn try_stray_moves(&mut self, seat: Seat, chosen: &str) -> Result<(), Fault> {
        let slips = chosen.char_indices().take(24).flat_map(|(index, letter)| {
            let (before, after) = (&chosen[..index], &chosen[index + letter.len_utf8()..]);
            ["", "0", "9", "99", "z"].map(|slip| format!("{before}{slip}{after}"))
        });
        let earlier = self.moves.iter().rev().take(8).cloned();
        slips
            .chain(earlier)
            .chain(STRAY_MOVES.map(String::from))
            .try_for_each(|text| self.attempt(seat, &text).map(drop))
    }

    /// Whoever may see neither of two moves must not be able to tell which was made.
    fn check_secrecy(&self, seat: Seat, moves: [&str; 2]) -> Result<(), Fault> {
        let [one, other] = moves.map(|text| {
            let mut rules = self.rules.clone();
            rules.replay(seat, text);
            rules
        });
        let is_hidden = |&viewer: &Option<Seat>| {
            [&one, &other].iter().all(|rules| !rules.is_visible(self.moves.len(), viewer))
        };
        // A new phase may well hand a secret on, as the next player's prompt.
        let is_same_phase =
            [&one, &other].iter().all(|rules| rules.phase_number() == self.rules.phase_number());
        let sees = |&viewer: &Option<Seat>| {
            (is_same_phase || viewer.is_none()) && sight(&one, viewer) != sight(&other, viewer)
        };
        match self.viewers().filter(is_hidden).find(sees) {
            Some(viewer) => {
                let who = viewer.map_or("a spectator".into(), |seat| format!("seat {}", seat.0));
                Err(Fault(format!(
                    "seat {}'s secret move {} shows in the view of {who}",
                    seat.0, moves[0]
                )))
            }
            None => Ok(()),
        }
    }

    fn check_end(&self, standings: &Standings) -> Result<(), Fault> {
        require(standings.winners.iter().all(|winner| winner.0 < self.seats), || {
            "a winner has no seat".into()
        })?;
        let seats = usize::from(self.seats);
        let fit = [standings.places.len(), standings.scores.len(), standings.teams.len()]
            .iter()
            .all(|count| [0, seats].contains(count));
        require(fit, || "the standings do not have an entry for each seat".into())?;
        require(!self.game.info.has_turns || self.rules.legal_moves(Seat(0)).is_empty(), || {
            "the game is over, but has legal moves".into()
        })
    }

    fn attempt(&self, seat: Seat, text: &str) -> Result<Result<String, String>, Fault> {
        let mut rules = self.rules.clone();
        let played = guard(|| {
            rules
                .play(seat, text)
                .inspect(|_| self.viewers().for_each(|viewer| drop(rules.view(viewer))))
        });
        played.map_err(|cause| {
            Fault(format!(
                "the move “{text}” by seat {} panics, where `check` should refuse it: {cause}",
                seat.0
            ))
        })
    }

    fn record(&mut self, seat: Seat, text: String) -> Result<(), Fault> {
        self.moves.push(text.clone());
        let is_played = self.rules.replay(seat, &text) && self.twin.replay(seat, &text);
        require(is_played, || format!("the move {text} is not read back as itself"))
    }

    fn viewers(&self) -> impl Iterator<Item = Option<Seat>> + use<> {
        (0..self.seats).map(|seat| Some(Seat(seat))).chain([None])
    }
}

/// All that a viewer learns from the rules.
fn sight(rules: &MoveMatch, viewer: Option<Seat>) -> (serde_json::Value, Option<Vec<String>>) {
    (
        rules.view(viewer),
        viewer.filter(|seat| rules.acting().contains(seat)).map(|seat| rules.legal_moves(seat)),
    )
}
