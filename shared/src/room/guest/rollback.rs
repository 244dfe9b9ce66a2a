//! A tick game on a guest. It keeps the last confirmed state, and replays its own inputs on top of
//! that up to the present. A correction is only the same replay from a newer state.

use std::collections::VecDeque;
use std::time::Duration;

use super::event::Event;
use super::live::{Live, TickState};
use super::pace::{Pace, REPEAT_MS};
use crate::Time;
use crate::games::Seat;
use crate::link::MAX_PIECE;
use crate::room::inputs::Inputs;
use crate::room::wire::denial::Denial;
use crate::room::wire::json::encode;
use crate::room::wire::ticks::{ENVELOPE, Steer, Ticks};
use crate::room::{Match, Refusal, Status};
use crate::time::earliest;

/// The most ticks that are predicted. Past this the picture holds still.
const WINDOW: u32 = 20;
/// Inputs that may be lined up for coming ticks.
const MAX_LINED_UP: u32 = 3;
const REPORT_MS: i32 = 300;
/// Messages kept, so that a snapshot that was slow to come can be brought up to date.
const MAX_HEARD: usize = 64;
/// How long to wait for a snapshot before asking again.
const RESYNC_MS: i32 = 1000;

pub(super) struct Rollback {
    pub live: Live,
    pub number: u32,
    pub predicts: bool,
    running: bool,
    seat: Option<Seat>,
    seats: usize,
    tick_ms: u32,
    /// Our times are milliseconds from here.
    origin: Time,
    pace: Pace,
    heard: VecDeque<Ticks>,
    own: Inputs,
    /// Whether the confirmed state is wrong, and stays so until a snapshot.
    broken: bool,
    next_resync: i32,
    next_report: i32,
    repeats: u8,
}

impl Rollback {
    pub fn new(now: Time, current: &Match, start: TickState, round_trip: i32) -> Self {
        let tick_ms = start.state.tick_ms();
        Self {
            pace: Pace::new(0, start.tick.saturating_mul(tick_ms) as i32, round_trip),
            live: Live {
                confirmed: start.clone(),
                before: start.clone(),
                shown: start,
                since: now,
                ahead: Duration::ZERO,
            },
            number: current.number,
            predicts: true,
            running: false,
            seat: None,
            seats: 0,
            tick_ms,
            origin: now,
            heard: VecDeque::new(),
            own: Inputs::default(),
            broken: false,
            next_resync: 0,
            next_report: 0,
            repeats: 0,
        }
    }

    pub fn handle_snapshot(
        &mut self,
        now: Time,
        current: &Match,
        state: TickState,
        events: &mut Vec<Event>,
    ) {
        self.running = current.status == Status::Playing;
        (self.seat, self.seats) = (current.seat.filter(|_| self.running), current.players.len());
        if self.broken || state.tick > self.live.confirmed.tick {
            (self.live.confirmed, self.broken) = (state, false);
            self.catch_up(events);
        }
        self.predict(now);
    }

    pub fn handle_ticks(
        &mut self,
        now: Time,
        ticks: Ticks,
        round_trip: i32,
        events: &mut Vec<Event>,
    ) {
        let (local, heard) = (self.local(now), ticks.tick.saturating_mul(self.tick_ms) as i32);
        if self.pace.position(local) < heard {
            // Our clock stood still, as in a frozen page.
            self.pace = Pace::new(local, heard, round_trip);
        } else {
            self.pace.handle_tick(local, ticks.skew);
        }
        if self.heard.back().is_some_and(|last| ticks.tick.saturating_sub(last.tick) > 1) {
            self.pace.handle_loss(local);
        }
        if self.heard.len() >= MAX_HEARD {
            self.heard.pop_front();
        }
        self.heard.push_back(ticks);
        self.catch_up(events);
        self.predict(now);
    }

    /// Lines an input up for the next free tick, and gives that tick. One that would change
    /// nothing is ignored, so that it does not hold up the next.
    pub fn steer(&mut self, now: Time, typed: &str) -> Result<Option<u32>, Refusal> {
        let input = self.live.confirmed.state.spell(typed).ok_or(Denial::UnknownInput)?;
        let present = self.present(now);
        let tick = present.max(self.own.last()) + 1;
        let is_fresh =
            tick <= present + MAX_LINED_UP && present <= self.live.confirmed.tick + WINDOW;
        let Some(seat) = self.seat.filter(|_| is_fresh) else { return Ok(None) };
        if !self.replay(tick - 1).1.legal_inputs(seat).contains(&input) {
            return Ok(None);
        }
        self.own.push(tick, input);
        (self.next_report, self.repeats) = (self.local(now), 2);
        Ok(Some(tick))
    }

    pub fn handle_timeout(&mut self, now: Time) {
        if self.runs_ahead() && self.target(now) != self.live.shown.tick {
            self.predict(now);
        }
    }

    pub fn poll_steer(&mut self, now: Time) -> Option<Steer> {
        let local = self.local(now);
        self.seat.filter(|_| local >= self.next_report)?;
        self.next_report = local
            + match self.repeats {
                1.. => REPEAT_MS,
                0 if self.pace.is_settled() => REPORT_MS,
                0 => self.tick_ms as i32,
            };
        self.repeats = self.repeats.saturating_sub(1);
        self.own.drop_stale(self.present(now), self.tick_ms);
        let inputs = self.own.waiting.iter().cloned().collect();
        let mut steer = Steer { number: self.number, at: local as u32, inputs };
        // The newest inputs wait for a later message, if one datagram cannot hold them all.
        while encode(&steer).len() + ENVELOPE > MAX_PIECE && steer.inputs.pop().is_some() {}
        Some(steer)
    }

    /// Whether to ask for a snapshot now.
    pub fn poll_resync(&mut self, now: Time) -> bool {
        let has_gap = self.heard.back().is_some_and(|last| last.since > self.live.confirmed.tick);
        let asks = self.running && (self.broken || has_gap) && self.local(now) >= self.next_resync;
        if asks {
            self.next_resync = self.local(now) + RESYNC_MS;
        }
        asks
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        let can_advance =
            self.runs_ahead() && self.live.shown.tick < self.live.confirmed.tick + WINDOW;
        let next_tick = can_advance.then(|| {
            self.origin
                + millis(
                    self.pace.when((self.live.shown.tick + 1).saturating_mul(self.tick_ms) as i32),
                )
        });
        earliest([next_tick, self.seat.map(|_| self.origin + millis(self.next_report))])
    }

    /// Spectators have nothing to be in time for, so they see only what is confirmed.
    fn runs_ahead(&self) -> bool {
        self.predicts && self.seat.is_some()
    }

    fn local(&self, now: Time) -> i32 {
        (now - self.origin).as_millis() as i32
    }

    fn present(&self, now: Time) -> u32 {
        (self.pace.position(self.local(now)) as u32 / self.tick_ms).max(self.live.confirmed.tick)
    }

    fn target(&self, now: Time) -> u32 {
        self.present(now).min(self.live.confirmed.tick + if self.runs_ahead() { WINDOW } else { 0 })
    }

    fn catch_up(&mut self, events: &mut Vec<Event>) {
        let mut depth = 0;
        for ticks in &self.heard {
            let confirmed = &mut self.live.confirmed;
            if self.broken
                || !(ticks.since..ticks.tick).contains(&confirmed.tick)
                || ticks.tick - ticks.since > WINDOW
            {
                continue;
            }
            let (mut guessed, mut states) = (self.own.clone(), vec![confirmed.clone()]);
            for tick in confirmed.tick + 1..=ticks.tick {
                let (inputs, chance) = ticks.frame(tick, self.seats);
                if inputs != only(self.seat, self.seats, guessed.take(tick, self.tick_ms)) {
                    depth = depth.max((self.live.shown.tick + 1).saturating_sub(tick));
                }
                states.extend(states.last().map(|last| last.after(&inputs, chance)));
            }
            match states.last().filter(|last| last.checksum() == ticks.checksum) {
                Some(last) => *confirmed = last.clone(),
                None => self.broken = true,
            }
            self.own.drop_through(ticks.done);
            match self.broken {
                true => events.push(Event::Desynced),
                false => events.extend(states.into_iter().skip(1).map(Event::Ticked)),
            }
        }
        events.extend((depth > 0).then_some(Event::RolledBack(depth)));
    }

    /// The predictions for the tick before `target`, if that is not the past, and for `target`.
    fn replay(&self, target: u32) -> (Option<TickState>, TickState) {
        let (mut own, mut before, mut state) =
            (self.own.clone(), None, self.live.confirmed.clone());
        for tick in state.tick + 1..=target {
            let next =
                state.after(&only(self.seat, self.seats, own.take(tick, self.tick_ms)), None);
            before = Some(std::mem::replace(&mut state, next));
        }
        (before, state)
    }

    fn predict(&mut self, now: Time) {
        let (before, shown) = self.replay(self.target(now));
        let position = self.pace.position(self.local(now));
        let (runs_ahead, live) = (self.runs_ahead(), &mut self.live);
        if shown.tick != live.shown.tick {
            (live.before, live.since) = (live.shown.clone(), now);
        }
        if runs_ahead {
            let past = |tick: u32| {
                millis(position.saturating_sub(tick.saturating_mul(self.tick_ms) as i32))
            };
            live.since = Time::from_millis(
                now.as_millis().saturating_sub(past(shown.tick).as_millis() as u64),
            );
            live.ahead = past(live.confirmed.tick);
        }
        if let Some(before) = before {
            live.before = before;
        }
        live.shown = shown;
    }
}

/// The guess for a tick: our own input, and none from the others.
fn only(seat: Option<Seat>, seats: usize, mut input: Option<String>) -> Vec<Option<String>> {
    (0..seats).map(|index| input.take_if(|_| seat.map(Seat::index) == Some(index))).collect()
}

fn millis(count: i32) -> Duration {
    Duration::from_millis(count.max(0) as u64)
}
