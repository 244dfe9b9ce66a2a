//! Carries each tick to a canvas without rendering the components in between.

use std::cell::RefCell;
use std::rc::Rc;

use stringphone_shared::Time;
use stringphone_shared::room::Live;

use super::clock::Clock;

/// The newest state of a round.
#[derive(Clone, Default)]
pub struct Feed(Rc<RefCell<Option<(Live, Clock)>>>);

impl Feed {
    pub(crate) fn set(&self, live: Option<&Live>, clock: Clock) {
        // While the link is being replaced, the last picture stays.
        if let Some(live) = live {
            self.0.replace(Some((live.clone(), clock)));
        }
    }

    /// Gives the round and the time at which to draw it, once it has begun.
    pub fn get(&self) -> Option<(Live, Time)> {
        self.0.borrow().as_ref().map(|(live, clock)| (live.clone(), clock.now()))
    }
}

impl PartialEq for Feed {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
