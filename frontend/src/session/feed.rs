//! Carries ticks, and a web game's messages, to the board without rendering the components in between.

use std::cell::RefCell;
use std::rc::Rc;

use stringphone_shared::Time;
use stringphone_shared::room::{Event, Live};
use yew::Callback;

use super::clock::Clock;

/// The newest state of a round.
#[derive(Clone, Default)]
pub struct Feed(Rc<RefCell<Inner>>);

#[derive(Default)]
struct Inner {
    round: Option<(Live, Clock)>,
    listener: Callback<Event>,
}

impl Feed {
    /// Gives the round and the time at which to draw it, once it has begun.
    pub fn get(&self) -> Option<(Live, Time)> {
        self.0.borrow().round.as_ref().map(|(live, clock)| (live.clone(), clock.now()))
    }

    pub(crate) fn set(&self, live: Option<&Live>, clock: Clock) {
        // While the link is being replaced, the last picture stays.
        if let Some(live) = live {
            self.0.borrow_mut().round = Some((live.clone(), clock));
        }
    }

    pub(crate) fn listen(&self, listener: Callback<Event>) {
        self.0.borrow_mut().listener = listener;
    }

    pub(super) fn pass(&self, event: Event) {
        let listener = self.0.borrow().listener.clone();
        listener.emit(event);
    }
}

impl PartialEq for Feed {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
