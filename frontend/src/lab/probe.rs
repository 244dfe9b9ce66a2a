//! What the lab measures of a live session.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use stringphone_shared::Time;
use stringphone_shared::lab::{Fate, Tap};
use stringphone_shared::link::Route;
use stringphone_shared::physical::Node;
use stringphone_shared::room::{Event, Guest};
use yew::prelude::*;

use super::panel::Panel;
use crate::browser::entropy;
use crate::session::{Action, HOST, Probe};

const SAMPLE_EVERY: Duration = Duration::from_millis(500);
pub const MAX_SAMPLES: usize = 120;
/// Loss and bytes are averaged over this many seconds.
const WINDOW: u32 = 5;

#[derive(Clone, Copy)]
pub struct Sample {
    pub round_trip: u32,
    pub resend_timer: u32,
    pub loss: u32,
    pub bytes: u32,
    /// Only in a tick game.
    pub lead: Option<u32>,
    pub rollback: u32,
}

pub struct Readings {
    pub tap: Tap,
    pub predicts: bool,
    /// This page's UDP socket on the relay, and the host's.
    pub route: Option<(SocketAddr, SocketAddr)>,
    pub samples: VecDeque<Sample>,
    sample_at: Time,
    deepest_rollback: u32,
}

#[derive(Clone)]
pub struct Lab(pub Rc<RefCell<Readings>>);

pub fn probe() -> Box<dyn Probe> {
    let (tap, samples) = (Tap::new(HOST, entropy()), VecDeque::new());
    let readings = Readings {
        tap,
        predicts: true,
        route: None,
        samples,
        sample_at: Time::default(),
        deepest_rollback: 0,
    };
    Box::new(Lab(Rc::new(RefCell::new(readings))))
}

impl Readings {
    fn sample(&mut self, now: Time, guest: &Guest) {
        let recent = self
            .tap
            .trace
            .datagrams()
            .iter()
            .rev()
            .take_while(|datagram| (now - datagram.at).as_secs() < WINDOW.into());
        let (mut count, mut dropped, mut bytes) = (0, 0, 0);
        for datagram in recent {
            count += 1;
            dropped += u32::from(datagram.fate == Fate::Dropped);
            bytes += datagram.bytes.len() as u32;
        }
        let millis = |time: Duration| time.as_millis() as u32;
        if self.samples.len() == MAX_SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(Sample {
            round_trip: guest.link().and_then(|link| link.round_trip()).map_or(0, millis),
            resend_timer: guest.link().map_or(0, |link| millis(link.resend_after())),
            loss: 100 * dropped / count.max(1),
            bytes: bytes / WINDOW,
            lead: guest.live().map(|live| millis(live.ahead)),
            rollback: std::mem::take(&mut self.deepest_rollback),
        });
        self.sample_at = now + SAMPLE_EVERY;
    }
}

impl Probe for Lab {
    fn drive(&self, now: Time, guest: &mut Guest, work: &mut dyn FnMut(&mut dyn Node)) {
        let readings = &mut *self.0.borrow_mut();
        guest.set_prediction(readings.predicts);
        work(&mut readings.tap.around(guest));
        if now >= readings.sample_at {
            readings.sample(now, guest);
        }
    }

    fn take_route(&self, frame: &[u8]) -> bool {
        let Some(Route { from, to }) = Route::decode(frame) else { return false };
        self.0.borrow_mut().route = Some((from, to));
        true
    }

    fn handle_event(&self, event: &Event) {
        if let Event::RolledBack(ticks) = *event {
            let deepest = &mut self.0.borrow_mut().deepest_rollback;
            *deepest = ticks.max(*deepest);
        }
    }

    fn poll_timeout(&self) -> Option<Time> {
        let readings = self.0.borrow();
        readings.tap.poll_timeout().into_iter().chain([readings.sample_at]).min()
    }

    fn panel(&self, act: &Callback<Action>) -> Html {
        html! { <Panel lab={self.clone()} act={act.clone()} /> }
    }
}

impl PartialEq for Lab {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
