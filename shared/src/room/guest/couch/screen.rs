//! Turns the phones' counts back into presses, each exactly once.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Deserialize;

use super::control::Control;
use crate::Time;
use crate::room::guest::event::Event;
use crate::room::wire::member::MemberId;
use crate::room::wire::web::{PadState, Web, WebToGuest};

/// What a phone holds is let go once it has been silent for this long.
const SILENCE: Duration = Duration::from_millis(750);
/// What was pressed during a longer silence was meant for another moment of the game, and is not made up for.
const STALE: Duration = Duration::from_secs(3);
/// No finger presses one control more often within that time.
const MAX_PRESSES: u16 = 64;

/// Something that a phone has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadEvent {
    /// The control has gone down if this is true, and else up.
    Press(Control, bool),
    /// The pointer has moved by so many thousandths of the game's width.
    Stroke([i32; 2]),
}

/// The screen's end of a couch game. Give it each of the guest's events.
pub struct Pads {
    number: u32,
    phones: Vec<Phone>,
    events: VecDeque<(MemberId, PadEvent)>,
}

struct Phone {
    member: MemberId,
    state: PadState,
    heard: Time,
    down: Vec<Control>,
}

impl Pads {
    /// Follows the match with this number.
    pub fn new(number: u32) -> Self {
        Self { number, phones: Vec::new(), events: VecDeque::new() }
    }

    /// Takes one of the guest's events.
    pub fn handle_event(&mut self, now: Time, event: &Event) {
        let Event::Other(json) = event else { return };
        let Ok(Web { number, message: WebToGuest::Pad { from, state } }) = Web::deserialize(json)
        else {
            return;
        };
        self.handle_timeout(now);
        match self.phones.iter_mut().find(|phone| phone.member == from) {
            _ if number != self.number => {}
            Some(phone) if phone.state.id == state.id && phone.state.count >= state.count => {}
            Some(phone) => phone.update(now, state, &mut self.events),
            None => self
                .phones
                .push_mut(Phone { member: from, state, heard: now, down: Vec::new() })
                .update(now, state, &mut self.events),
        }
    }

    /// Lets go for the phones that have fallen silent.
    pub fn handle_timeout(&mut self, now: Time) {
        for Phone { member, down, .. } in
            self.phones.iter_mut().filter(|phone| phone.heard + SILENCE <= now)
        {
            self.events
                .extend(down.drain(..).map(|control| (*member, PadEvent::Press(control, false))));
        }
        self.phones.retain(|phone| now < phone.heard + STALE);
    }

    /// The next thing that a member's phone has done.
    pub fn poll_event(&mut self) -> Option<(MemberId, PadEvent)> {
        self.events.pop_front()
    }

    /// When a phone that holds something will have been silent for too long.
    pub fn poll_timeout(&self) -> Option<Time> {
        self.phones
            .iter()
            .filter(|phone| !phone.down.is_empty())
            .map(|phone| phone.heard + SILENCE)
            .min()
    }
}

impl Phone {
    fn update(&mut self, now: Time, new: PadState, events: &mut VecDeque<(MemberId, PadEvent)>) {
        let old = if new.id == self.state.id { self.state } else { new };
        (self.state, self.heard) = (new, now);
        // The pointer must have arrived before it clicks.
        let stroke = [0, 1].map(|axis| new.stroke[axis].wrapping_sub(old.stroke[axis]));
        events.extend((stroke != [0, 0]).then_some((self.member, PadEvent::Stroke(stroke))));
        for (control, (before, after)) in Control::all().zip(old.edges.into_iter().zip(new.edges)) {
            let presses = after.wrapping_sub(before).saturating_add(1 - before % 2) / 2;
            let steps = (0..presses.min(MAX_PRESSES)).flat_map(|_| [false, true]);
            for is_down in steps.chain([after % 2 == 1]) {
                if self.down.contains(&control) != is_down {
                    self.down.retain(|&other| other != control);
                    self.down.extend(is_down.then_some(control));
                    events.push_back((self.member, PadEvent::Press(control, is_down)));
                }
            }
        }
    }
}
