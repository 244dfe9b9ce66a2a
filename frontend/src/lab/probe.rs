//! Attaches the lab to a live session.

use std::cell::RefCell;
use std::rc::Rc;

use stringphone_shared::Time;
use stringphone_shared::link::Route;
use stringphone_shared::physical::Node;
use stringphone_shared::room::{Event, Guest};
use yew::prelude::*;

use super::panel::Panel;
use super::readings::Readings;
use crate::session::{Action, Path, Probe};

struct LabProbe(Rc<RefCell<Readings>>);

pub fn new_probe() -> Box<dyn Probe> {
    Box::new(LabProbe(Rc::new(RefCell::new(Readings::new()))))
}

impl Probe for LabProbe {
    fn drive(&self, now: Time, guest: &mut Guest, work: &mut dyn FnMut(&mut dyn Node)) {
        let readings = &mut *self.0.borrow_mut();
        guest.set_prediction(readings.predicts);
        readings.apply_conditions();
        work(&mut readings.tap.around(guest));
        readings.sample_if_due(now, guest);
    }

    fn take_route(&self, frame: &[u8]) -> bool {
        let Some(Route { from, to }) = Route::decode(frame) else { return false };
        self.0.borrow_mut().route = Some((from, to));
        true
    }

    fn choose_path(&self, in_use: Path) -> Option<Path> {
        let mut readings = self.0.borrow_mut();
        readings.path = in_use;
        readings.forced_path
    }

    fn handle_event(&self, event: &Event) {
        if let Event::RolledBack(ticks) = *event {
            self.0.borrow_mut().note_rollback(ticks);
        }
    }

    fn poll_timeout(&self) -> Option<Time> {
        self.0.borrow().poll_timeout()
    }

    fn panel(&self, act: &Callback<Action>) -> Html {
        html! { <Panel readings={self.0.clone()} act={act.clone()} /> }
    }
}
