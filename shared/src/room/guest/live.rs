//! What a tick game's view draws.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use crate::Time;
use crate::games::{Seat, TickGame, TickMatch};

/// A correction is spread over this long.
const SMOOTHING: Duration = Duration::from_millis(160);
const MAX_CORRECTIONS: usize = 16;

/// A tick game's state after one tick. It is cheap to clone.
#[derive(Clone)]
pub struct TickState {
    /// Ticks so far.
    pub tick: u32,
    pub(super) state: Arc<dyn TickMatch>,
}

/// A tick game as a guest has it now.
#[derive(Clone)]
#[non_exhaustive]
pub struct Live {
    /// The last that the host has vouched for. Take deaths, scores and results from here.
    pub confirmed: TickState,
    /// The prediction to glide from.
    pub before: TickState,
    /// The prediction to glide to.
    pub shown: TickState,
    /// When that glide began.
    pub since: Time,
    /// How far this screen is ahead of the last confirmed tick.
    pub ahead: Duration,
    corrections: Vec<Correction>,
}

/// One tick as it was predicted, and as it is now.
#[derive(Clone)]
struct Correction {
    at: Time,
    wrong: TickState,
    right: TickState,
}

impl TickState {
    /// The state, if it is of this game.
    pub fn state<G: TickGame>(&self) -> Option<&G> {
        (&*self.state as &dyn Any).downcast_ref()
    }

    /// The state as JSON.
    pub fn view(&self) -> serde_json::Value {
        self.state.view()
    }

    /// A checksum of the state, which is the same on every platform.
    pub fn checksum(&self) -> u32 {
        self.state.checksum()
    }

    /// The inputs that would change anything for a seat.
    pub fn legal_inputs(&self, seat: Seat) -> Vec<String> {
        self.state.legal_inputs(seat)
    }

    pub(super) fn after(
        &self,
        inputs: &[Option<String>],
        chance: Option<u32>,
        present: Option<&[Seat]>,
    ) -> Self {
        let mut state = self.state.duplicate();
        present.inspect(|seats| state.set_present(seats));
        state.step(inputs, chance);
        Self { tick: self.tick + 1, state: state.into() }
    }
}

impl Live {
    pub(super) fn new(now: Time, start: TickState) -> Self {
        Self {
            confirmed: start.clone(),
            before: start.clone(),
            shown: start,
            since: now,
            ahead: Duration::ZERO,
            corrections: Vec::new(),
        }
    }

    /// How far the glide from `before` to `shown` has come, from 0 to 1.
    pub fn progress(&self, now: Time) -> f32 {
        let rate = self.shown.state.rate();
        let ticks = self.shown.tick.saturating_sub(self.before.tick).clamp(1, rate.stride());
        ((now - self.since).as_millis() as u32 as f32 / rate.millis(ticks) as f32).min(1.0)
    }

    /// Where to draw a thing now: on its way from `before` to `shown`, and eased over from wherever wrong
    /// predictions had it. `place` finds it in a state. It may give `None` just before the thing jumps,
    /// so that the jump is not drawn as a glide.
    pub fn glide<G: TickGame>(
        &self,
        now: Time,
        place: impl Fn(&G) -> Option<[f32; 2]>,
    ) -> Option<[f32; 2]> {
        let place = |tick: &TickState| place(tick.state()?);
        let mut point = place(&self.shown)?;
        let mut pull = |toward: &TickState, from: &TickState, share: f32| {
            if let Some((toward, from)) = place(toward).zip(place(from)) {
                point = [0, 1].map(|axis| point[axis] + (toward[axis] - from[axis]) * share);
            }
        };
        pull(&self.before, &self.shown, 1.0 - self.progress(now));
        for Correction { at, wrong, right } in &self.corrections {
            pull(wrong, right, (1.0 - (now - *at).div_duration_f32(SMOOTHING)).max(0.0).powi(2));
        }
        Some(point)
    }

    /// Notes that the tick on screen should have been this one.
    pub(super) fn correct(&mut self, now: Time, right: TickState) {
        self.corrections.retain(|earlier| now - earlier.at < SMOOTHING);
        if self.corrections.len() < MAX_CORRECTIONS {
            self.corrections.push(Correction { at: now, wrong: self.shown.clone(), right });
        }
    }
}

/// Two are equal if they have the same tick and the same state.
impl PartialEq for TickState {
    fn eq(&self, other: &Self) -> bool {
        self.tick == other.tick && self.state.json() == other.state.json()
    }
}

impl std::fmt::Debug for TickState {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "tick {} ({:08x})", self.tick, self.checksum())
    }
}
