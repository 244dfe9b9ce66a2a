//! What a player is working on. It outlasts a reload, and the host plays it when time is up.

use gloo_timers::callback::Interval;
use stringphone_shared::games::Seat;
use stringphone_shared::games::stock::telephone::Task;
use yew::prelude::*;

use crate::parts::Scope;

#[derive(PartialEq, Properties)]
pub struct TaskProps {
    pub task: Task,
    pub seat: Seat,
    /// Names the match and the step.
    pub turn: String,
    pub may_play: bool,
    pub tell_draft: Callback<String>,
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

    fn key(&self) -> String {
        format!("2.draft.{}", self.seat.0)
    }
}

/// The host waits 1.5 s past a deadline, so it has all that was done in time.
pub fn draft_timer(due: Callback<()>) -> Interval {
    Interval::new(700, move || due.emit(()))
}
