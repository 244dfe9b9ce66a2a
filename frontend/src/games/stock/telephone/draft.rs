//! What a player is working on. It outlasts a reload, and is sent when time is up.

use gloo_timers::callback::Timeout;
use stringphone_shared::games::Seat;
use stringphone_shared::games::stock::telephone::Task;
use yew::prelude::*;

use crate::games::Deadline;
use crate::parts::Scope;

#[derive(PartialEq, Properties)]
pub struct TaskProps {
    pub task: Task,
    pub seat: Seat,
    /// Names the match and the step.
    pub turn: String,
    pub may_play: bool,
    pub deadline: Option<Deadline>,
    pub play: Callback<String>,
}

impl TaskProps {
    pub fn draft(&self) -> String {
        let saved = Scope::Browser.get(&self.key()).unwrap_or_default();
        saved
            .split_once(' ')
            .filter(|(turn, _)| *turn == self.turn)
            .map_or("", |(_, draft)| draft)
            .into()
    }

    pub fn keep(&self, draft: &str) {
        Scope::Browser.set(&self.key(), &format!("{} {draft}", self.turn));
    }

    /// Calls `send` at the deadline, unless the timer is dropped first.
    pub fn at_deadline(&self, send: Callback<()>) -> Option<Timeout> {
        let left = self.deadline.filter(|_| self.may_play)?.left();
        Some(Timeout::new(left.as_millis() as u32, move || send.emit(())))
    }

    fn key(&self) -> String {
        format!("2.draft.{}", self.seat.0)
    }
}
