//! All that a guest knows of its room, kept up from the host's news.

use std::collections::VecDeque;
use std::sync::Arc;

use super::baseline::Baseline;
use super::event::Event;
use super::live::TickState;
use super::mirror::Mirror;
use super::rollback::Rollback;
use crate::Time;
use crate::games::{Game, Rules};
use crate::room::wire::messages::Request;
use crate::room::wire::outcome::{Page, PastMatch, Status};
use crate::room::wire::snapshot::{ChatLine, Match, Snapshot};
use crate::room::wire::ticks::Ticks;

/// Events that wait to be polled, and chat lines that are kept. The oldest go first.
const MAX_KEPT: usize = 512;
/// No round runs for so many ticks, and below this no sum of ticks or times can overflow.
const MAX_TICK: u32 = 1 << 20;

#[derive(Default)]
pub(super) struct Replica {
    pub games: Vec<Game>,
    pub baseline: Baseline,
    pub mirror: Option<Mirror>,
    pub shown: Option<Arc<Snapshot>>,
    pub rollback: Option<Rollback>,
    pub predicts: bool,
    pub revision: u32,
    pub chat: VecDeque<ChatLine>,
    pub pointers: Vec<Option<String>>,
    pub history: Vec<PastMatch>,
    pub page: Option<Arc<Page>>,
    pub events: VecDeque<Event>,
}

impl Replica {
    pub fn confirmed(&self) -> Option<&Arc<Snapshot>> {
        self.mirror.as_ref().map(|mirror| &mirror.confirmed)
    }

    pub fn rules_names(&self) -> Vec<String> {
        self.games.iter().map(Game::rules_name).collect()
    }

    pub fn handle_snapshot(&mut self, now: Time, snapshot: Snapshot, round_trip: i32) {
        self.follow_round(now, &snapshot.current, round_trip);
        self.confirm(Mirror::new(&self.games, snapshot));
    }

    pub fn handle_ticks(&mut self, now: Time, ticks: Ticks, round_trip: i32) {
        let mut events = Vec::new();
        if let Some(rollback) = self
            .rollback
            .as_mut()
            .filter(|rollback| rollback.number == ticks.number && !rollback.is_paused)
        {
            rollback.handle_ticks(now, ticks, round_trip, &mut events);
        }
        events.into_iter().for_each(|event| self.report(event));
    }

    /// A welcome repeats lines that have come before.
    pub fn handle_line(&mut self, line: ChatLine) {
        if self.chat.back().is_none_or(|last| last.number < line.number) {
            self.report(Event::Said(line.clone()));
            keep(&mut self.chat, line);
        }
    }

    pub fn confirm(&mut self, mirror: Mirror) {
        let number = mirror.confirmed.current.number;
        if self.confirmed().is_some_and(|old| old.current.number != number) {
            self.pointers.clear();
        }
        if self.confirmed() != Some(&mirror.confirmed) {
            self.report(Event::Changed(mirror.confirmed.clone()));
        }
        self.mirror = Some(mirror);
    }

    /// Works out what to show while these requests await their verdicts.
    pub fn predict(&mut self, unanswered: &[Request]) {
        self.revision = self.revision.wrapping_add(1);
        let Some(mirror) = &self.mirror else { return };
        let predicted =
            unanswered.iter().filter(|_| self.predicts).find_map(|request| mirror.predict(request));
        self.shown = Some(predicted.unwrap_or_else(|| mirror.confirmed.clone()));
    }

    pub fn report(&mut self, event: Event) {
        keep(&mut self.events, event);
    }

    fn follow_round(&mut self, now: Time, current: &Match, round_trip: i32) {
        let state = match Game::find(&self.games, &current.game)
            .filter(|game| game.info.version == current.version)
            .map(|game| game.rules)
        {
            Some(Rules::Ticks { load, .. }) if current.status != Status::Waiting => {
                load(&current.position.view)
            }
            _ => None,
        };
        let mut old = self.rollback.take().filter(|old| old.number == current.number);
        // A pause moves the round's clock, so the pace must be found afresh.
        let holding =
            old.take_if(|old| old.is_paused != current.pause.is_some()).and_then(|old| old.holding);
        let Some((state, tick)) = state.zip(current.position.tick.filter(|&tick| tick < MAX_TICK))
        else {
            return;
        };
        let state = TickState { tick, state: state.into() };
        let mut rollback =
            old.unwrap_or_else(|| Rollback::new(now, current, state.clone(), round_trip));
        let mut events = Vec::new();
        rollback.predicts = self.predicts;
        rollback.handle_snapshot(now, current, state, &mut events);
        let _ = holding.map(|input| rollback.steer(now, &input));
        self.rollback = Some(rollback);
        events.into_iter().for_each(|event| self.report(event));
    }
}

fn keep<T>(queue: &mut VecDeque<T>, item: T) {
    if queue.len() >= MAX_KEPT {
        queue.pop_front();
    }
    queue.push_back(item);
}
