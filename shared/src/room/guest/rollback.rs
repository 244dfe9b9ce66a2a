//! A tick game on a guest. It keeps the last confirmed state, and replays its own inputs on top of
//! that up to the present. A correction is only the same replay from a newer state.

use std::collections::VecDeque;
use std::time::Duration;

use super::event::Event;
use super::live::{Live, TickState};
use super::pace::Pace;
use super::steering::Steering;
use crate::Time;
use crate::games::{Rate, Seat};
use crate::room::inputs::Inputs;
use crate::room::wire::denial::Denial;
use crate::room::wire::messages::ToHost;
use crate::room::wire::ticks::{Steer, Ticks};
use crate::room::{Match, Refusal, Status};
use crate::time::earliest;

/// The most ticks that are predicted, or a second's worth if that is more. Past this the picture holds still.
const WINDOW: u32 = 20;
/// Inputs that may be lined up for coming ticks.
const MAX_LINED_UP: u32 = 3;
/// Messages kept, so that a snapshot that was slow to come can be brought up to date.
const MAX_HEARD: usize = 64;
/// How long to wait for a snapshot before asking again.
const RESYNC_MS: i32 = 1000;

pub(super) struct Rollback {
    pub live: Live,
    pub number: u32,
    pub predicts: bool,
    pub is_paused: bool,
    /// What the player holds, if input is held. It is given again after a pause.
    pub holding: Option<String>,
    running: bool,
    seat: Option<Seat>,
    seats: usize,
    rate: Rate,
    /// Our times are milliseconds from here.
    origin: Time,
    pace: Pace,
    heard: VecDeque<Ticks>,
    own: Steering,
    /// What each seat holds in the confirmed state, if input is held.
    held: Vec<Option<String>>,
    /// Whether the confirmed state is wrong, and stays so until a snapshot.
    broken: bool,
    next_resync: i32,
}

impl Rollback {
    pub fn new(now: Time, current: &Match, start: TickState, round_trip: i32) -> Self {
        let rate = start.state.rate();
        Self {
            pace: Pace::new(0, rate.millis(start.tick) as i32, round_trip),
            live: Live::new(now, start),
            number: current.number,
            predicts: true,
            is_paused: current.pause.is_some(),
            holding: None,
            running: false,
            seat: None,
            seats: 0,
            rate,
            origin: now,
            heard: VecDeque::new(),
            own: Steering::default(),
            held: Vec::new(),
            broken: false,
            next_resync: 0,
        }
    }

    pub fn handle_snapshot(
        &mut self,
        now: Time,
        current: &Match,
        state: TickState,
        events: &mut Vec<Event>,
    ) {
        self.running = current.status == Status::Playing && !self.is_paused;
        self.seat = current.seat.filter(|_| self.running);
        self.seats = state.state.width(current.players.len() as u8).into();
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
        let (local, heard) = (self.local(now), self.rate.millis(ticks.tick) as i32);
        if self.pace.position(local) < heard {
            // Our clock stood still, as in a frozen page.
            self.pace = Pace::new(local, heard, round_trip);
        } else {
            self.pace.handle_tick(local, ticks.skew, self.rate);
        }
        if self
            .heard
            .back()
            .is_some_and(|last| ticks.tick.saturating_sub(last.tick) > self.rate.stride())
        {
            self.pace.handle_loss(local);
        }
        if self.heard.len() >= MAX_HEARD {
            self.heard.pop_front();
        }
        self.heard.push_back(ticks);
        if self.catch_up(events) && self.live.shown.tick >= self.live.confirmed.tick {
            self.live.correct(now, self.replay(self.live.shown.tick).1);
        }
        self.predict(now);
    }

    /// Gives the tick on which an input will show. A queued one that would change nothing is ignored,
    /// so that it does not hold up the next.
    pub fn steer(&mut self, now: Time, typed: &str) -> Result<Option<u32>, Refusal> {
        let input = self.live.confirmed.state.spell(typed).ok_or(Denial::UnknownInput)?;
        let (local, present, horizon) = (self.local(now), self.present(now), self.horizon());
        self.holding = self.rate.holds_input.then(|| input.clone());
        let Some(seat) = self.seat else { return Ok(None) };
        if self.rate.holds_input {
            return Ok(Some(self.own.hold(local, present.min(horizon), input)));
        }
        let tick = present.max(self.own.inputs.last()) + 1;
        let is_fresh = tick <= present + MAX_LINED_UP && present <= horizon;
        if !is_fresh || !self.replay(tick - 1).1.legal_inputs(seat).contains(&input) {
            return Ok(None);
        }
        self.own.push(local, tick, input);
        Ok(Some(tick))
    }

    pub fn handle_timeout(&mut self, now: Time) {
        if self.runs_ahead() && self.target(now) != self.live.shown.tick {
            self.predict(now);
        }
    }

    pub fn poll_steer(&mut self, now: Time) -> Option<Steer> {
        self.seat?;
        self.own.inputs.drop_stale(self.present(now), self.rate);
        self.own.poll(self.local(now), self.number, self.rate, self.pace.is_settled())
    }

    /// Gives a request for a snapshot, if one is due.
    pub fn poll_resync(&mut self, now: Time) -> Option<ToHost> {
        let has_gap = self.heard.back().is_some_and(|last| last.since > self.live.confirmed.tick);
        let asks = self.running && (self.broken || has_gap) && self.local(now) >= self.next_resync;
        if asks {
            self.next_resync = self.local(now) + RESYNC_MS;
        }
        asks.then_some(ToHost::Resync { differs: self.broken })
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        let can_advance = self.runs_ahead() && self.live.shown.tick < self.horizon();
        let next_tick = self.pace.when(self.rate.millis(self.live.shown.tick + 1) as i32);
        let times = [can_advance.then_some(next_tick), self.seat.map(|_| self.own.due_at())];
        earliest(times.map(|time| Some(self.origin + millis(time?))))
    }

    /// Spectators have nothing to be in time for, so they see only what is confirmed.
    fn runs_ahead(&self) -> bool {
        self.predicts && self.seat.is_some()
    }

    fn local(&self, now: Time) -> i32 {
        (now - self.origin).as_millis() as i32
    }

    fn present(&self, now: Time) -> u32 {
        self.rate.ticks(self.pace.position(self.local(now)) as u32).max(self.live.confirmed.tick)
    }

    /// The last tick that may be predicted.
    fn horizon(&self) -> u32 {
        self.live.confirmed.tick + WINDOW.max(self.rate.ticks(1000))
    }

    fn target(&self, now: Time) -> u32 {
        if self.runs_ahead() {
            self.present(now).min(self.horizon())
        } else {
            self.live.confirmed.tick
        }
    }

    /// The guess for each tick in turn: our own inputs, and no new ones from the others.
    fn guesses(&self) -> impl FnMut(u32) -> Vec<Option<String>> + use<> {
        let (seat, rate, mut own): (_, _, Inputs) = (self.seat, self.rate, self.own.inputs.clone());
        let mut inputs = self.held.clone();
        inputs.resize(self.seats, None);
        move |tick| {
            if let Some(input) = seat.and_then(|seat| inputs.get_mut(seat.index())) {
                *input = own.take(tick, rate).or(input.take().filter(|_| rate.holds_input));
            }
            inputs.clone()
        }
    }

    /// Confirms what it can, and says whether a prediction was wrong.
    fn catch_up(&mut self, events: &mut Vec<Event>) -> bool {
        let mut depth = 0;
        for ticks in &self.heard {
            let confirmed = &self.live.confirmed;
            if self.broken
                || !(ticks.since..ticks.tick).contains(&confirmed.tick)
                || ticks.tick > self.horizon()
            {
                continue;
            }
            let (mut guess, mut states) = (self.guesses(), vec![confirmed.clone()]);
            for tick in confirmed.tick + 1..=ticks.tick {
                let (inputs, chance) = ticks.frame(tick, self.seats);
                if inputs != guess(tick) {
                    depth = depth.max((self.live.shown.tick + 1).saturating_sub(tick));
                }
                states.extend(
                    states.last().map(|last| last.after(&inputs, chance, ticks.present_from(tick))),
                );
                self.held = if self.rate.holds_input { inputs } else { Vec::new() };
            }
            match states.last().filter(|last| last.checksum() == ticks.checksum) {
                Some(last) => self.live.confirmed = last.clone(),
                None => self.broken = true,
            }
            self.own.inputs.drop_through(ticks.done);
            match self.broken {
                true => events.push(Event::Desynced),
                false => events.extend(states.into_iter().skip(1).map(Event::Ticked)),
            }
        }
        events.extend((depth > 0).then_some(Event::RolledBack(depth)));
        depth > 0
    }

    /// The predictions for the tick before `target`, if that is not the past, and for `target`.
    fn replay(&self, target: u32) -> (Option<TickState>, TickState) {
        let (mut guess, mut before, mut state) =
            (self.guesses(), None, self.live.confirmed.clone());
        for tick in state.tick + 1..=target {
            let next = state.after(&guess(tick), None, None);
            before = Some(std::mem::replace(&mut state, next));
        }
        (before, state)
    }

    fn predict(&mut self, now: Time) {
        let (before, shown) = self.replay(self.target(now));
        let position = self.pace.position(self.local(now));
        let (runs_ahead, rate, live) = (self.runs_ahead(), self.rate, &mut self.live);
        if shown.tick != live.shown.tick {
            (live.before, live.since) = (live.shown.clone(), now);
        }
        if runs_ahead {
            let past = |tick: u32| millis(position.saturating_sub(rate.millis(tick) as i32));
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

fn millis(count: i32) -> Duration {
    Duration::from_millis(count.max(0) as u64)
}
