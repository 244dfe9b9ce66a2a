//! Tells the screen of each change at once, and then again and again, so that no loss can hide one.

use std::time::Duration;

use super::control::Control;
use crate::room::wire::json::encode;
use crate::room::wire::web::{PadState, Web, WebToHost};
use crate::{Allowance, Random, Time};

/// A change is repeated after this long, and each later repeat waits twice as long.
const FIRST_REPEAT: Duration = Duration::from_millis(12);
/// The longest waits. The screen lets go of a control whose phone falls silent, so one that is held is told of often.
const WHILE_HELD: Duration = Duration::from_millis(50);
const WHILE_IDLE: Duration = Duration::from_millis(400);
/// A stroke on the touchpad changes more often than a host takes messages.
const INTERVAL: Duration = Duration::from_millis(8);
const BURST: u32 = 24;

/// A phone's end of a couch game. Give the guest each message to [`send`](crate::room::Guest::send) as the latest.
pub struct Pad {
    number: u32,
    state: PadState,
    next_at: Time,
    wait: Duration,
    allowance: Allowance,
}

impl Pad {
    /// Takes part in the match with this number.
    pub fn new(number: u32, mut random: Random) -> Self {
        let state = PadState { id: random.draw() as u32, ..PadState::default() };
        Self {
            number,
            state,
            next_at: Time::default(),
            wait: FIRST_REPEAT,
            allowance: Allowance::default(),
        }
    }

    /// Says whether a control is down now.
    pub fn set(&mut self, control: Control, is_down: bool) {
        let changed = Control::all()
            .zip(&mut self.state.edges)
            .find(|(each, edges)| *each == control && (**edges % 2 == 1) != is_down);
        if let Some((_, edges)) = changed {
            *edges = edges.wrapping_add(1);
            self.hurry();
        }
    }

    /// Moves the opener's pointer by so many thousandths of the game's width.
    pub fn stroke(&mut self, by: [i32; 2]) {
        self.state.stroke = [0, 1].map(|axis| self.state.stroke[axis].wrapping_add(by[axis]));
        self.hurry();
    }

    /// The message that is due.
    pub fn poll_message(&mut self, now: Time) -> Option<Vec<u8>> {
        (self.next_at <= now).then_some(())?;
        self.next_at = now + INTERVAL;
        self.allowance.spend(now, INTERVAL, BURST).then_some(())?;
        let is_held = self.state.edges.iter().any(|edges| edges % 2 == 1);
        self.next_at = now + self.wait;
        self.wait = (2 * self.wait).min(if is_held { WHILE_HELD } else { WHILE_IDLE });
        self.state.count += 1;
        Some(encode(&Web { number: self.number, message: WebToHost::Pad(self.state) }))
    }

    /// When the next message is due.
    pub fn poll_timeout(&self) -> Time {
        self.next_at
    }

    fn hurry(&mut self) {
        (self.next_at, self.wait) = (Time::default(), FIRST_REPEAT);
    }
}
