//! A tick game on the host. It ticks at a fixed rate and waits for no input. Only a change of score is recorded.

use std::time::Duration;

use crate::games::{Level, Seat, Standings, TickMatch};
use crate::link::MAX_PIECE;
use crate::room::inputs::Inputs;
use crate::room::state::Event;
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
/// A score that changes all the time is saved no more often than this.
const SAVE_MS: u32 = 1000;

pub(super) struct Round {
    rules: Box<dyn TickMatch>,
    /// While the round runs, the tick from which it does so and the time of that.
    start: Option<(u32, Time)>,
    /// For each seat, its inputs and the skew that it is yet to be told.
    seats: Vec<(Inputs, Option<i32>)>,
    recent: Ticks,
    /// The seats that the rules were last told are played.
    present: Option<Vec<Seat>>,
    /// The ticks after this one are played at speed, and nobody is told of them.
    hurried_after: u32,
    /// The scores when the state was last saved, and the tick.
    saved: (Vec<i32>, u32),
}

impl Round {
    pub fn new(number: u32, rules: Box<dyn TickMatch>, tick: u32, seats: u8) -> Self {
        let recent =
            Ticks { number, since: tick, tick, held: rules.rate().holds_input, ..Ticks::default() };
        Self {
            saved: (rules.scores(), 0),
            seats: vec![Default::default(); rules.width(seats).into()],
            rules,
            start: None,
            present: None,
            recent,
            hurried_after: u32::MAX,
        }
    }

    pub fn next_tick_at(&self) -> Option<Time> {
        let (tick, time) = self.start?;
        Some(time + (self.length_of(self.recent.tick + 1) - self.length_of(tick)))
    }

    /// Whether a tick is due. The first call starts the clock.
    pub fn is_due(&mut self, now: Time) -> bool {
        if self.next_tick_at().is_none_or(|due| now - due > MAX_BEHIND) {
            self.start = Some((self.recent.tick, now));
        }
        self.next_tick_at() <= Some(now)
    }

    /// Stops the clock. Guests take the round up afresh, so what they have lined up is dropped.
    pub fn stop(&mut self) {
        self.start = None;
        self.seats.fill(Default::default());
        (0..self.seats.len() as u8).for_each(|seat| self.release(Seat(seat)));
    }

    pub fn has_ticked(&self) -> bool {
        self.recent.tick > 0
    }

    /// Gives the state to be recorded, if the round is over or its score has changed.
    pub fn poll_save(&mut self, is_over: bool) -> Option<Event> {
        let may_save = !self.is_hurried()
            && self.recent.tick >= self.saved.1 + self.rules.rate().ticks(SAVE_MS);
        (is_over || (may_save && self.rules.scores() != self.saved.0)).then(|| {
            self.saved = (self.rules.scores(), self.recent.tick);
            Event::Saved(self.recent.tick, self.rules.view())
        })
    }

    pub fn handle_steer(&mut self, now: Time, seat: Seat, steer: Steer) -> Result<(), Denial> {
        let rate = self.rules.rate();
        let (inputs, skew) = &mut self.seats[seat.index()];
        let clock =
            self.start.map(|(tick, time)| rate.millis(tick) + (now - time).as_millis() as u32);
        // A guest that does not run ahead has no clock to report.
        *skew = clock.filter(|_| steer.at > 0).map(|clock| clock.wrapping_sub(steer.at) as i32);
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

    /// Advances one tick, and gives the result if that ends the round. Each seat that is taken has its computer's
    /// level, if it has one. `present` is given if people can drop in.
    pub fn tick(
        &mut self,
        computers: &[Option<Level>],
        present: Option<Vec<Seat>>,
        random: &mut Random,
    ) -> Option<Standings> {
        let Self { rules, recent, .. } = self;
        let rate = rules.rate();
        recent.tick += 1;
        recent.forget_through(recent.tick.saturating_sub(REPEATED * rate.stride()));
        if let Some(seats) = present.filter(|seats| self.present.as_ref() != Some(seats)) {
            rules.set_present(&seats);
            recent.present.push((recent.tick, seats.clone()));
            self.present = Some(seats);
        }
        for ((seat, (inputs, _)), computer) in (0..).map(Seat).zip(&mut self.seats).zip(computers) {
            let input = match *computer {
                Some(level) => rules.computer_input(level, seat, random),
                None => inputs.take(recent.tick, rate),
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
            (0..computers.len() as u8).map(Seat).filter(|seat| computers[seat.index()].is_none());
        if people.all(|seat| rules.is_out(seat)) {
            self.hurried_after = self.hurried_after.min(recent.tick + rate.ticks(HURRY_AFTER_MS));
        }
        rules.outcome(computers.len() as u8)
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
