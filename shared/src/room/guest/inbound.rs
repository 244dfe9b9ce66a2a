//! A guest's dealings with its link: entering, reading what the host sends, and keeping time.

use std::collections::VecDeque;
use std::net::SocketAddr;

use super::dialler::Change;
use super::event::Event;
use super::live::TickState;
use super::member::{Guest, Visit};
use super::mirror::Mirror;
use super::rollback::Rollback;
use crate::Time;
use crate::games::{Game, Rules};
use crate::link::{Closed, Delivery, Link};
use crate::physical::{Node, Transmit};
use crate::room::wire::json::encode;
use crate::room::wire::messages::{Entry, ToGuest, ToHost};
use crate::room::{ChatLine, Match, Reason, Refusal, Status};
use crate::time::earliest;

/// Events that wait to be polled, and chat lines that are kept. The oldest go first.
const MAX_KEPT: usize = 512;

impl Guest {
    pub(super) fn send(&mut self, delivery: Delivery, message: &ToHost) {
        if let Some(link) = self.dialler.link_mut()
            && link.send_message(delivery, &encode(message)).is_err()
        {
            // The next link sends every unanswered command again.
            link.close();
        }
    }

    fn enter(&mut self) {
        let entry = Entry {
            name: self.name.clone(),
            token: Some(self.token.clone()),
            polite: matches!(self.visit, Visit::ResumeIfAway(..)),
            rules: self.games.iter().map(|game| game.id.into()).collect(),
            ..Entry::default()
        };
        let message = match &self.visit {
            Visit::Open { game, seats } => {
                ToHost::Open(Entry { game: Some(game.clone()), seats: *seats, ..entry })
            }
            Visit::Quick(game) => {
                ToHost::Open(Entry { game: Some(game.clone()), quick: true, ..entry })
            }
            Visit::Join(room) => ToHost::Join(Entry { room: Some(room.to_string()), ..entry }),
            Visit::Resume(room, _) | Visit::ResumeIfAway(room, _) => {
                ToHost::Resume(Entry { room: Some(room.to_string()), ..entry })
            }
        };
        self.send(Delivery::Reliable, &message);
    }

    fn handle_message(&mut self, now: Time, message: ToGuest) {
        match message {
            ToGuest::Welcome { room, next_id, chat, .. } => {
                self.visit = Visit::Resume(room, self.token.clone());
                self.next_id = self.next_id.max(next_id);
                self.welcomed = true;
                self.dialler.failures = 0;
                // The host may have restarted, and its round with it.
                self.rollback = None;
                chat.into_iter().for_each(|line| self.hear(line));
                for request in self.unanswered.clone() {
                    self.send(Delivery::Reliable, &ToHost::Request(request));
                }
            }
            ToGuest::Snapshot(snapshot) => {
                self.follow_round(now, &snapshot.current);
                self.confirm(Mirror::new(self.games, *snapshot));
            }
            ToGuest::Ticks(ticks) => {
                let (round_trip, mut events) = (self.round_trip_ms(), Vec::new());
                if let Some(rollback) =
                    self.rollback.as_mut().filter(|rollback| rollback.number == ticks.number)
                {
                    rollback.handle_ticks(now, ticks, round_trip, &mut events);
                }
                events.into_iter().for_each(|event| self.report(event));
            }
            ToGuest::Moved { number, ply, text, accepted } => {
                self.unanswered.retain(|request| request.id != accepted);
                match self.mirror.as_ref().and_then(|mirror| mirror.after(number, ply, &text)) {
                    Some(mirror) => self.confirm(mirror),
                    None => self.dialler.redial(now),
                }
            }
            ToGuest::Said(line) => self.hear(line),
            ToGuest::Pointers { at } => self.pointers = at,
            ToGuest::Held { held } => self.held = held,
            ToGuest::Accepted { id } => self.settle(id),
            ToGuest::Refused { id, error } => {
                self.settle(id);
                self.report(Event::Refused(error));
            }
            ToGuest::Shut { error } if error.reason == Reason::Busy => self.dialler.redial(now),
            ToGuest::Shut { error } => self.shut_out(error),
        }
    }

    fn follow_round(&mut self, now: Time, current: &Match) {
        let state = match Game::find(self.games, &current.game).map(|game| game.rules) {
            Some(Rules::Ticks { load, .. }) if current.status != Status::Waiting => {
                load(&current.position.view)
            }
            _ => None,
        };
        let old = self.rollback.take().filter(|old| old.number == current.number);
        // No round runs for so long, and below this no sum of ticks or times can overflow.
        let tick = current.position.tick.filter(|&tick| tick < 1 << 20);
        let Some(state) =
            state.zip(tick).map(|(state, tick)| TickState { tick, state: state.into() })
        else {
            return;
        };
        let mut rollback =
            old.unwrap_or_else(|| Rollback::new(now, current, state.clone(), self.round_trip_ms()));
        let mut events = Vec::new();
        rollback.predicts = self.predicts;
        rollback.handle_snapshot(now, current, state, &mut events);
        self.rollback = Some(rollback);
        events.into_iter().for_each(|event| self.report(event));
    }

    fn round_trip_ms(&self) -> i32 {
        self.dialler.link().and_then(Link::round_trip).unwrap_or_default().as_millis() as i32
    }

    fn confirm(&mut self, mirror: Mirror) {
        let number = mirror.confirmed.current.number;
        if self.confirmed().is_some_and(|old| old.current.number != number) {
            self.pointers.clear();
        }
        if self.confirmed() != Some(&mirror.confirmed) {
            self.report(Event::Changed(mirror.confirmed.clone()));
        }
        self.mirror = Some(mirror);
        self.predict();
    }

    fn settle(&mut self, id: Option<u32>) {
        self.unanswered.retain(|request| request.id != id);
        self.predict();
    }

    pub(super) fn predict(&mut self) {
        let Some(mirror) = &self.mirror else { return };
        let predicted = self
            .unanswered
            .iter()
            .filter(|_| self.predicts)
            .find_map(|request| mirror.predict(request));
        self.shown = Some(predicted.unwrap_or_else(|| mirror.confirmed.clone()));
    }

    fn hear(&mut self, line: ChatLine) {
        if self.chat.back().is_none_or(|last| last.number < line.number) {
            self.report(Event::Said(line.clone()));
            keep(&mut self.chat, line);
        }
    }

    fn report(&mut self, event: Event) {
        keep(&mut self.events, event);
    }

    pub(super) fn shut_out(&mut self, refusal: Refusal) {
        self.shut.get_or_insert(refusal);
        self.dialler.stop();
        self.unanswered.clear();
        self.rollback = None;
        self.predict();
    }
}

fn keep<T>(queue: &mut VecDeque<T>, item: T) {
    if queue.len() >= MAX_KEPT {
        queue.pop_front();
    }
    queue.push_back(item);
}

impl Node for Guest {
    fn handle_datagram(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) {
        if let Some(link) = self.dialler.link_mut() {
            link.handle_datagram(now, from, bytes);
        }
        while let Some(bytes) = self.dialler.link_mut().and_then(|link| link.receive_message()) {
            // A message that cannot be read is from a later version, which must not depend on it.
            if let Ok(message) = ToGuest::decode(&bytes) {
                self.handle_message(now, message);
            }
        }
        self.handle_timeout(now);
    }

    fn handle_timeout(&mut self, now: Time) {
        if let Some(rollback) = &mut self.rollback {
            rollback.handle_timeout(now);
        }
        match self.dialler.advance(now) {
            Some(Change::Dialled) => {
                (self.welcomed, self.held) = (false, false);
                self.report(Event::Dialled);
                self.enter();
            }
            Some(Change::Lost(Closed::Version)) => {
                self.shut_out(
                    Reason::Version
                        .because("The host runs another version of Stringphone. Update this one."),
                );
            }
            Some(Change::Lost(Closed::Full)) if self.mirror.is_none() => {
                self.shut_out(
                    Reason::Full.because("The host is full. Try again in a few minutes."),
                );
            }
            Some(Change::Lost(_)) | None => {}
        }
    }

    fn poll_transmit(&mut self, now: Time) -> Option<Transmit> {
        // So that a driver need not wait for a time-out before the first call.
        if self.dialler.is_due(now) {
            self.handle_timeout(now);
        }
        let rollback = self.rollback.as_mut();
        let due = rollback.map(|rollback| (rollback.poll_steer(now), rollback.poll_resync(now)));
        if let Some((steer, resync)) = due.filter(|_| self.welcomed) {
            if let Some(steer) = steer {
                self.send(Delivery::Latest, &ToHost::Steer(steer));
            }
            if resync {
                self.send(Delivery::Reliable, &ToHost::Resync);
            }
        }
        self.dialler.poll_transmit(now)
    }

    fn poll_timeout(&self) -> Option<Time> {
        earliest([
            self.dialler.poll_timeout(),
            self.rollback.as_ref().and_then(Rollback::poll_timeout),
        ])
    }
}
