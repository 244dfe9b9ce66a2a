//! A tick game on the host. It ticks at a fixed rate and waits for nobody. None of it is recorded.

use std::time::Duration;

use crate::games::{Seat, Standings, TickMatch};
use crate::link::MAX_PIECE;
use crate::room::inputs::Inputs;
use crate::room::wire::denial::Denial;
use crate::room::wire::json::encode;
use crate::room::wire::snapshot::Position;
use crate::room::wire::ticks::{ENVELOPE, Steer, Ticks};
use crate::{Random, Time};

/// A tick is told of in this many messages, so it takes as many losses in a row to cost a snapshot.
const REPEATED: u32 = 5;
/// No honest guest runs further ahead of the host than this.
const MAX_AHEAD_MS: u32 = 3000;
/// A host that stood still for longer goes on from where it was, and does not race to catch up.
const MAX_BEHIND: Duration = Duration::from_secs(1);

/// Once no person is left in a round, it goes on for this long at its usual speed, for them to see why.
const HURRY_AFTER_MS: u32 = 1500;
const HURRIED_TICK_MS: u32 = 1;

pub(super) struct Round {
    rules: Box<dyn TickMatch>,
    /// The time of tick 0, once the round runs.
    start: Option<Time>,
    /// For each seat, its inputs and the skew that it is yet to be told.
    seats: Vec<(Inputs, Option<i32>)>,
    recent: Ticks,
    /// The ticks after this one are played at speed, and nobody is told of them.
    hurried_after: u32,
}

impl Round {
    pub fn new(number: u32, rules: Box<dyn TickMatch>, seats: u8) -> Self {
        let recent = Ticks { number, held: rules.rate().holds_input, ..Ticks::default() };
        Self {
            rules,
            start: None,
            seats: vec![Default::default(); seats.into()],
            recent,
            hurried_after: u32::MAX,
        }
    }

    pub fn next_tick_at(&self) -> Option<Time> {
        Some(self.start? + self.length_of(self.recent.tick + 1))
    }

    /// Whether a tick is due. The first call starts the clock.
    pub fn is_due(&mut self, now: Time) -> bool {
        let start = *self.start.get_or_insert(now);
        let due = start + self.length_of(self.recent.tick + 1);
        if now - due > MAX_BEHIND {
            self.start = Some(start + (now - due));
        }
        due <= now
    }

    pub fn handle_steer(&mut self, now: Time, seat: Seat, steer: Steer) -> Result<(), Denial> {
        let (inputs, skew) = &mut self.seats[seat.index()];
        *skew = self
            .start
            .map(|start| ((now - start).as_millis() as u32).wrapping_sub(steer.at) as i32);
        let rate = self.rules.rate();
        for (tick, typed) in steer.inputs {
            if tick > self.recent.tick + rate.ticks(MAX_AHEAD_MS) {
                return Err(Denial::InputTooEarly);
            }
            inputs.push(tick, self.rules.spell(&typed).ok_or(Denial::UnknownInput)?);
            inputs.drop_stale(self.recent.tick + 1, rate);
        }
        Ok(())
    }

    /// Lets go of what a seat holds, since its player has gone.
    pub fn release(&mut self, seat: Seat) {
        if self.recent.held {
            self.seats[seat.index()].0.waiting = [(self.recent.tick, String::new())].into();
        }
    }

    /// Advances one tick, and gives the result if that ends the round.
    pub fn tick(&mut self, computers: &[Seat], random: &mut Random) -> Option<Standings> {
        let Self { rules, recent, .. } = self;
        let rate = rules.rate();
        recent.tick += 1;
        recent.forget_through(recent.tick.saturating_sub(REPEATED * rate.stride()));
        for (seat, (inputs, _)) in (0..).map(Seat).zip(&mut self.seats) {
            let input = match computers.contains(&seat) {
                true => rules.computer_input(seat, random),
                false => inputs.take(recent.tick, rate),
            };
            let input = input.filter(|input| recent.input(recent.tick, seat) != Some(input));
            recent.inputs.extend(input.map(|input| (recent.tick, seat, input)));
        }
        if rules.wants_chance() {
            recent.chance.push((recent.tick, random.draw() as u32));
        }
        let (inputs, chance) = recent.frame(recent.tick, self.seats.len());
        rules.step(&inputs, chance);
        recent.checksum = rules.checksum();
        // An unreliable message is one datagram. If even one tick is too much for it, the message
        // tells of none, and guests ask for a snapshot.
        while recent.since < recent.tick && encode(recent).len() + ENVELOPE > MAX_PIECE {
            recent.forget_through(recent.since + 1);
        }
        let mut people =
            (0..self.seats.len() as u8).map(Seat).filter(|seat| !computers.contains(seat));
        if people.all(|seat| rules.is_out(seat)) {
            self.hurried_after = self.hurried_after.min(recent.tick + rate.ticks(HURRY_AFTER_MS));
        }
        rules.outcome(self.seats.len() as u8)
    }

    /// Whether this tick is one of the ten a second that a guest without the rules is sent whole.
    pub fn is_frame(&self) -> bool {
        self.recent.tick.is_multiple_of(self.rules.rate().ticks(99) + 1)
    }

    /// Whether the other guests are sent a message after this tick.
    pub fn is_told(&self) -> bool {
        self.recent.tick.is_multiple_of(self.rules.rate().stride())
    }

    pub fn is_hurried(&self) -> bool {
        self.recent.tick > self.hurried_after
    }

    pub fn news_for(&self, viewer: Option<Seat>) -> Ticks {
        let own = viewer.and_then(|seat| self.seats.get(seat.index()));
        let (done, skew) = own.map_or((0, None), |(inputs, skew)| (inputs.done, *skew));
        Ticks { done, skew, ..self.recent.clone() }
    }

    /// Each measurement is told once, or a silent guest would take it for many.
    pub fn forget_skews(&mut self) {
        self.seats.iter_mut().for_each(|(_, skew)| *skew = None);
    }

    pub fn position(&self, player: Option<Seat>) -> Position {
        let legal = player.map(|seat| self.rules.legal_inputs(seat)).unwrap_or_default();
        Position {
            tick: Some(self.recent.tick),
            checksum: Some(self.rules.checksum()),
            legal,
            view: self.rules.view(),
            ..Position::default()
        }
    }

    fn length_of(&self, ticks: u32) -> Duration {
        let usual = ticks.min(self.hurried_after);
        Duration::from_millis(self.rules.rate().millis(usual).into())
            + Duration::from_millis(HURRIED_TICK_MS.into()) * (ticks - usual)
    }
}
