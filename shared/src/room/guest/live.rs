//! What a tick game's view draws.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use crate::Time;
use crate::games::{Seat, TickGame, TickMatch};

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
}

impl TickState {
    /// The state, if it is of this game.
    pub fn state<G: TickGame>(&self) -> Option<&G> {
        (&*self.state as &dyn Any)
            .downcast_ref()
            .or_else(|| self.state.former_state().downcast_ref())
    }

    /// The state as JSON.
    pub fn view(&self) -> serde_json::Value {
        self.state.view()
    }

    /// Equal wherever the state is.
    pub fn checksum(&self) -> u32 {
        self.state.checksum()
    }

    /// The inputs that would change anything for a seat.
    pub fn legal_inputs(&self, seat: Seat) -> Vec<String> {
        self.state.legal_inputs(seat)
    }

    pub(super) fn after(&self, inputs: &[Option<String>], chance: Option<u32>) -> Self {
        let mut state = self.state.duplicate();
        state.step(inputs, chance);
        Self { tick: self.tick + 1, state: state.into() }
    }
}

impl Live {
    /// How far the glide from `before` to `shown` has come, from 0 to 1.
    pub fn progress(&self, now: Time) -> f32 {
        ((now - self.since).as_millis() as u32 as f32 / self.shown.state.tick_ms() as f32).min(1.0)
    }
}

/// By tick and state.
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
