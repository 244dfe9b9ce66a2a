//! One member's presence in a room, which outlives any link.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::Arc;

use super::dialler::{Change, Connection, Dialler};
use super::mirror::Mirror;
use crate::games::Game;
use crate::link::{Closed, Delivery};
use crate::physical::{Node, Transmit};
use crate::room::wire::deed::{Deed, MAX_MOVE};
use crate::room::wire::json::encode;
use crate::room::wire::messages::{Command, Entry, ToGuest, ToHost};
use crate::room::wire::text::clean_name;
use crate::room::{ChatLine, MAX_UNANSWERED, Reason, Refusal, RoomCode, Snapshot, Token};
use crate::{Random, Time};

/// Events that wait to be polled, and chat lines that are kept. The oldest go first.
const MAX_KEPT: usize = 512;

/// How a guest comes into a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Visit {
    /// Open a new room.
    Open {
        /// The game's id.
        game: String,
        /// The match starts once so many are seated. By default, the fewest that the game allows.
        seats: Option<u8>,
    },
    /// Come as a new member: a player if a seat is free, else a spectator.
    Join(RoomCode),
    /// Return as the member that the token holds, displacing any link that it has.
    Resume(RoomCode, Token),
    /// The same, but be refused with [`Reason::InUse`] if the member has a link.
    ResumeIfAway(RoomCode, Token),
}

/// Something that the program around a [`Guest`] may act on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A new link is calling. A driver whose socket may have died should open a new one.
    Dialled,
    /// The host has confirmed this state.
    Changed(Arc<Snapshot>),
    /// Someone said this.
    Said(ChatLine),
    /// A command was refused. If it was a move, it is no longer shown.
    Refused(Refusal),
}

/// Mirrors one room. Commands may be given at any time, also while the link is down: each is sent
/// until it has a verdict, and applied at most once.
pub struct Guest {
    dialler: Dialler,
    games: &'static [Game],
    visit: Visit,
    name: Option<String>,
    token: Token,
    /// Whether the host has let the present link in.
    welcomed: bool,
    shut: Option<Refusal>,
    mirror: Option<Mirror>,
    shown: Option<Arc<Snapshot>>,
    chat: VecDeque<ChatLine>,
    pointers: Vec<Option<String>>,
    unanswered: VecDeque<Command>,
    next_id: u32,
    events: VecDeque<Event>,
}

impl Guest {
    /// Calls the host. The guest follows `games` with its own rules, and is thin in any other.
    /// Without a `name`, the host makes one up.
    pub fn new(
        now: Time,
        host: SocketAddr,
        games: &'static [Game],
        visit: Visit,
        name: Option<String>,
        mut random: Random,
    ) -> Self {
        let token = match &visit {
            Visit::Resume(_, token) | Visit::ResumeIfAway(_, token) => token.clone(),
            Visit::Open { .. } | Visit::Join(_) => Token::draw(&mut random),
        };
        let mut guest = Self {
            dialler: Dialler::new(now, host, random),
            games,
            visit,
            name,
            token,
            welcomed: false,
            shut: None,
            mirror: None,
            shown: None,
            chat: VecDeque::new(),
            pointers: Vec::new(),
            unanswered: VecDeque::new(),
            next_id: 1,
            events: VecDeque::new(),
        };
        match guest.name.as_deref().map(clean_name).transpose() {
            Ok(name) => guest.name = name,
            Err(refusal) => guest.shut_out(refusal),
        }
        guest.handle_timeout(now);
        guest
    }

    /// The room as the host last confirmed it.
    pub fn confirmed(&self) -> Option<&Arc<Snapshot>> {
        self.mirror.as_ref().map(|mirror| &mirror.confirmed)
    }

    /// The room to draw: as confirmed, plus this guest's own move while that awaits its verdict.
    pub fn shown(&self) -> Option<&Arc<Snapshot>> {
        self.shown.as_ref()
    }

    /// The recent chat, oldest first.
    pub fn chat(&self) -> &VecDeque<ChatLine> {
        &self.chat
    }

    /// The move that each seat points at, as last heard.
    pub fn pointers(&self) -> &[Option<String>] {
        &self.pointers
    }

    /// The secret with which to [`Resume`](Visit::Resume). It is known from the start, so it can be
    /// saved before the host has answered.
    pub fn token(&self) -> &Token {
        &self.token
    }

    /// Whether every command has had its verdict.
    pub fn is_settled(&self) -> bool {
        self.unanswered.is_empty()
    }

    /// How the connection stands.
    pub fn connection(&self) -> Connection {
        match (&self.shut, self.dialler.link().filter(|_| self.welcomed)) {
            (Some(refusal), _) => Connection::Shut(refusal.clone()),
            (None, Some(_)) if self.dialler.shaky => Connection::Shaky,
            (None, Some(link)) => Connection::Online { round_trip: link.round_trip() },
            (None, None) => Connection::Dialling { failures: self.dialler.failures },
        }
    }

    /// The next thing that happened.
    pub fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// Makes a move, in the game's notation.
    pub fn play(&mut self, text: &str) -> Result<(), Refusal> {
        self.act(Deed::Move { text: text.into() })
    }

    /// Asks the host for something. A refusal from the host comes later, as an [`Event`].
    pub fn act(&mut self, deed: Deed) -> Result<(), Refusal> {
        let deed = deed.cleaned()?;
        if let Some(refusal) = &self.shut {
            return Err(refusal.clone());
        }
        let Some(mirror) = self.mirror.as_ref().filter(|_| self.unanswered.len() < MAX_UNANSWERED)
        else {
            return Err(
                Reason::Busy.because("The host has not answered yet. Try again in a moment.")
            );
        };
        let is_move = |deed: &Deed| matches!(deed, Deed::Move { .. });
        if is_move(&deed) && self.unanswered.iter().any(|command| is_move(&command.deed)) {
            return Err(Reason::Busy.because("Your last move is still on its way."));
        }
        let (number, ply) = (Some(mirror.confirmed.current.number), Some(mirror.ply()));
        let command = Command { id: Some(self.next_id), number, ply, deed };
        self.next_id = self.next_id.saturating_add(1);
        if self.welcomed {
            self.send(Delivery::Reliable, &ToHost::Command(command.clone()));
        }
        self.unanswered.push_back(command);
        self.predict();
        Ok(())
    }

    /// Shows the others a move that this player is considering. It may not reach them.
    pub fn point(&mut self, at: &str) {
        if self.welcomed && at.len() <= MAX_MOVE {
            self.send(Delivery::Latest, &ToHost::Point { at: at.into() });
        }
    }

    /// Says goodbye and stops dialling. The member keeps its place.
    pub fn leave(&mut self) {
        self.dialler.stop();
    }

    /// Tells the guest that its socket has closed.
    pub fn handle_socket_lost(&mut self, now: Time) {
        self.dialler.redial(now);
    }

    /// Tells the guest that its device has woken or changed networks, so its link may be dead.
    pub fn handle_wake(&mut self, now: Time) {
        self.dialler.wake(now);
        self.handle_timeout(now);
    }

    fn send(&mut self, delivery: Delivery, message: &ToHost) {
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
                chat.into_iter().for_each(|line| self.hear(line));
                for command in self.unanswered.clone() {
                    self.send(Delivery::Reliable, &ToHost::Command(command));
                }
            }
            ToGuest::Snapshot(snapshot) => self.confirm(Mirror::new(self.games, *snapshot)),
            ToGuest::Moved { number, ply, text } => {
                match self.mirror.as_ref().and_then(|mirror| mirror.after(number, ply, &text)) {
                    Some(mirror) => self.confirm(mirror),
                    None => self.dialler.redial(now),
                }
            }
            ToGuest::Said(line) => self.hear(line),
            ToGuest::Pointers { at } => self.pointers = at,
            ToGuest::Accepted { id } => self.settle(id),
            ToGuest::Refused { id, error } => {
                self.settle(id);
                self.report(Event::Refused(error));
            }
            ToGuest::Shut { error } if error.reason == Reason::Busy => self.dialler.redial(now),
            ToGuest::Shut { error } => self.shut_out(error),
        }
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
        self.unanswered.retain(|command| command.id != id);
        self.predict();
    }

    fn predict(&mut self) {
        let Some(mirror) = &self.mirror else { return };
        let own_turn = !mirror.confirmed.current.position.legal.is_empty();
        let predicted = self.unanswered.iter().find_map(|command| match &command.deed {
            Deed::Move { text } if own_turn => mirror.after(command.number?, command.ply?, text),
            _ => None,
        });
        self.shown = Some(predicted.as_ref().unwrap_or(mirror).confirmed.clone());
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

    fn shut_out(&mut self, refusal: Refusal) {
        self.shut.get_or_insert(refusal);
        self.dialler.stop();
        self.unanswered.clear();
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
        match self.dialler.advance(now) {
            Some(Change::Dialled) => {
                self.welcomed = false;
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
        self.dialler.poll_transmit(now)
    }

    fn poll_timeout(&self) -> Option<Time> {
        self.dialler.poll_timeout()
    }
}
