//! One member's presence in a room, which outlives any link.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::Arc;

use super::attention::Attention;
use super::baseline::Baseline;
use super::dialler::{Change, Connection, Dialler};
use super::event::Event;
use super::live::Live;
use super::replica::Replica;
use super::rollback::Rollback;
use super::visit::{Entrant, Visit};
use crate::games::{Game, LONGEST_MOVE};
use crate::link::{Closed, Delivery, Link};
use crate::physical::{Node, Transmit};
use crate::room::wire::code::{RoomCode, Token};
use crate::room::wire::command::{Command, MAX_POINTER};
use crate::room::wire::denial::Denial;
use crate::room::wire::json::{Fields, encode};
use crate::room::wire::messages::{
    Draft, Entry, MAX_UNANSWERED, PATCHES, REPORTS, Request, TEXT, ToGuest, ToHost,
};
use crate::room::wire::outcome::{Page, PastMatch};
use crate::room::wire::refusal::{Reason, Refusal};
use crate::room::wire::snapshot::{ChatLine, Match, Snapshot};
use crate::room::wire::text::clean_name;
use crate::time::earliest;
use crate::{Random, Time};

/// Mirrors one room. Commands may be given at any time, also while the link is down: each is sent
/// until it has a verdict, and applied at most once.
pub struct Guest {
    dialler: Dialler,
    replica: Replica,
    visit: Visit,
    entrant: Entrant,
    token: Token,
    /// How many games' rules the present link's entry has named.
    rules_at_entry: usize,
    attention: Attention,
    /// The last draft that the present link has carried.
    draft: Option<Draft>,
    /// Whether the host has let the present link in.
    welcomed: bool,
    is_knocking: bool,
    store_is_down: bool,
    shut: Option<Refusal>,
    unanswered: Vec<Request>,
    next_id: u32,
    /// A request for the history that has not been answered.
    history_request: Option<ToHost>,
}

impl Guest {
    /// Calls the host, once it is driven. The guest follows `games` with its own rules, and is thin in any other.
    pub fn new(
        now: Time,
        host: SocketAddr,
        games: &[Game],
        visit: Visit,
        mut entrant: Entrant,
        mut random: Random,
    ) -> Self {
        let token = match &visit {
            Visit::Resume(_, token) | Visit::ResumeIfAway(_, token) => token.clone(),
            Visit::Open { .. } | Visit::Quick(_) | Visit::Join(_) => Token::draw(&mut random),
        };
        let (name, pending) = (entrant.name.take(), std::mem::take(&mut entrant.pending));
        let mut guest = Self {
            dialler: Dialler::new(now, host, random),
            replica: Replica { games: games.into(), predicts: true, ..Replica::default() },
            visit,
            entrant,
            token,
            rules_at_entry: 0,
            attention: Attention::default(),
            draft: None,
            welcomed: false,
            is_knocking: false,
            store_is_down: false,
            shut: None,
            unanswered: Vec::new(),
            next_id: 1,
            history_request: None,
        };
        guest.restore_pending(&pending);
        match name.as_deref().map(clean_name).transpose() {
            Ok(name) => guest.entrant.name = name,
            Err(refusal) => guest.shut_out(refusal),
        }
        guest
    }

    /// Follows one more game with its own rules from now on, also in the middle of a match.
    pub fn learn(&mut self, now: Time, game: &Game) {
        if Game::find(&self.replica.games, game.info.id).is_none() {
            self.replica.games.push(game.clone());
            if let Some(room) = self.confirmed().cloned() {
                self.replica.handle_snapshot(now, Snapshot::clone(&room), self.round_trip_millis());
                self.replica.predict(&self.unanswered);
            }
            self.name_new_rules();
        }
    }

    /// Whether its links have [lazy acks](Link::with_lazy_acks).
    pub fn set_lazy_acks(&mut self, lazy: bool) {
        self.dialler.lazy_acks = lazy;
        self.dialler.link_mut().into_iter().for_each(|link| link.set_lazy_acks(lazy));
    }

    /// Whether its own moves show before the host has confirmed them, as they do by default.
    pub fn set_prediction(&mut self, predicts: bool) {
        self.replica.predicts = predicts;
        self.replica.rollback.iter_mut().for_each(|rollback| rollback.predicts = predicts);
        self.replica.predict(&self.unanswered);
    }

    /// The present link, for its measurements.
    pub fn link(&self) -> Option<&Link> {
        self.dialler.link()
    }

    /// The room as the host last confirmed it.
    pub fn confirmed(&self) -> Option<&Arc<Snapshot>> {
        self.replica.confirmed()
    }

    /// The room to draw: as confirmed, plus this guest's own move while that awaits its verdict.
    pub fn shown(&self) -> Option<&Arc<Snapshot>> {
        self.replica.shown.as_ref()
    }

    /// A number that changes whenever the room, chat, pointers, history or pending commands may have.
    pub fn revision(&self) -> u32 {
        self.replica.revision
    }

    /// The tick game that is under way or just over, if this guest has its rules.
    pub fn live(&self) -> Option<&Live> {
        self.replica.rollback.as_ref().map(|rollback| &rollback.live)
    }

    /// The recent chat, oldest first.
    pub fn chat(&self) -> &VecDeque<ChatLine> {
        &self.replica.chat
    }

    /// The room's last matches, oldest first, as of the last [`ask_for_history`](Self::ask_for_history).
    pub fn history(&self) -> &[PastMatch] {
        &self.replica.history
    }

    /// The move that each seat points at, as last heard.
    pub fn pointers(&self) -> &[Option<String>] {
        &self.replica.pointers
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

    /// The commands that await their verdicts, oldest first.
    pub fn pending(&self) -> impl Iterator<Item = &Command> {
        self.unanswered.iter().map(|request| &request.command)
    }

    /// The commands that await their verdicts, as text that can outlast this guest.
    pub fn save_pending(&self) -> String {
        let line = |request: &Request| {
            String::from_utf8_lossy(&encode(&ToHost::Request(request.clone()))).into_owned() + "\n"
        };
        self.unanswered.iter().map(line).collect()
    }

    fn restore_pending(&mut self, saved: &str) {
        for line in saved.lines().take(MAX_UNANSWERED) {
            if let Ok(request @ Request { id: Some(id), .. }) =
                Fields::parse(line.as_bytes()).and_then(|fields| Request::read(&fields))
            {
                self.next_id = self.next_id.max(id.saturating_add(1));
                self.unanswered.push(request);
            }
        }
    }

    /// How the connection stands.
    pub fn connection(&self) -> Connection {
        match (&self.shut, self.dialler.link().filter(|_| self.welcomed)) {
            (Some(refusal), _) => Connection::Shut(refusal.clone()),
            (None, _)
                if self.store_is_down && self.dialler.link().is_some() && !self.dialler.shaky =>
            {
                Connection::StoreDown
            }
            (None, Some(_)) if self.dialler.shaky => Connection::Shaky,
            (None, Some(link)) => Connection::Online { round_trip: link.round_trip() },
            (None, None) if self.is_knocking && self.dialler.link().is_some() => {
                Connection::Knocking
            }
            (None, None) => Connection::Dialling { failures: self.dialler.failures },
        }
    }

    /// The next thing that happened.
    pub fn poll_event(&mut self) -> Option<Event> {
        self.replica.events.pop_front()
    }

    /// Makes a move, in the game's notation.
    pub fn play(&mut self, text: &str) -> Result<(), Refusal> {
        self.act(Command::Move { text: text.into() })
    }

    /// Gives a tick game an input, and says on which tick it will show. An input that would change
    /// nothing is ignored, as is one from a guest that is not playing or is out of touch.
    pub fn steer(&mut self, now: Time, input: &str) -> Result<Option<u32>, Refusal> {
        match &mut self.replica.rollback {
            Some(rollback) => rollback.steer(now, input),
            None => Ok(self.steer_without_rules(input)),
        }
    }

    fn steer_without_rules(&mut self, input: &str) -> Option<u32> {
        let steer = self
            .attention
            .steer(&self.replica.confirmed().filter(|_| self.welcomed)?.current, input)?;
        let tick = steer.inputs.first()?.0;
        self.dialler.send(Delivery::Reliable, &encode(&ToHost::Steer(steer)));
        Some(tick)
    }

    /// Says whether the player can see the game now, as they can by default. A round waits for those who cannot.
    pub fn set_looking(&mut self, is_looking: bool) {
        self.attention.is_elsewhere = !is_looking;
    }

    /// Gives the match, unless the rollback's own messages show that the player is looking.
    fn unreported_match(&self) -> Option<&Match> {
        let is_running = self.replica.rollback.as_ref().is_some_and(|rollback| !rollback.is_paused);
        Some(&self.confirmed().filter(|_| self.welcomed && !is_running)?.current)
    }

    /// Tells the host of a move that is not finished, which counts if time runs out. A repeat costs nothing.
    pub fn draft(&mut self, text: &str) {
        let room = self.confirmed().filter(|_| {
            text.len() <= LONGEST_MOVE && matches!(self.connection(), Connection::Online { .. })
        });
        let draft = room.map(|room| Draft {
            number: room.current.number,
            ply: room.current.position.moves.len() as u32,
            text: text.trim().into(),
        });
        if let Some(draft) = draft.filter(|draft| Some(draft) != self.draft.as_ref()) {
            self.dialler.send(Delivery::Reliable, &encode(&ToHost::Draft(draft.clone())));
            self.draft = Some(draft);
        }
    }

    /// Asks for a [`page`](Self::page) of the match with this number. A host answers up to four a second.
    pub fn ask_for_page(&mut self, number: u32, page: u32) {
        self.send(Delivery::Reliable, &encode(&ToHost::Page { number, page }));
    }

    /// The last page that has come.
    pub fn page(&self) -> Option<&Arc<Page>> {
        self.replica.page.as_ref()
    }

    /// Measures the round trip afresh, for a caller who knows that the path has changed. Call it until there is one.
    pub fn measure_round_trip(&mut self) {
        self.dialler.link_mut().into_iter().for_each(Link::forget_round_trip);
        self.send(
            Delivery::Reliable,
            &encode(&ToHost::Rules { rules: self.replica.rules_names() }),
        );
    }

    /// Asks the host for something. A refusal from the host comes later, as an [`Event`].
    pub fn act(&mut self, command: Command) -> Result<(), Refusal> {
        let command = command.cleaned()?;
        if let Some(refusal) = &self.shut {
            return Err(refusal.clone());
        }
        let room = self.confirmed().filter(|_| self.unanswered.len() < MAX_UNANSWERED);
        let current = &room.ok_or(Denial::NoAnswerYet)?.current;
        let is_move = |command: &Command| matches!(command, Command::Move { .. });
        if is_move(&command) && self.unanswered.iter().any(|request| is_move(&request.command)) {
            return Err(Denial::MoveUnderWay.into());
        }
        let (number, ply) = (Some(current.number), Some(current.position.moves.len() as u32));
        let request =
            Request { id: Some(self.next_id), number, ply, takebacks: current.takebacks, command };
        self.next_id = self.next_id.saturating_add(1);
        if self.welcomed {
            self.dialler.send(Delivery::Reliable, &encode(&ToHost::Request(request.clone())));
        }
        self.unanswered.push(request);
        self.replica.predict(&self.unanswered);
        Ok(())
    }

    /// Asks for the room's [`history`](Self::history), and for the moves of the match with this number.
    pub fn ask_for_history(&mut self, with_moves: Option<u32>) {
        let request = self.history_request.insert(ToHost::History { number: with_moves });
        if self.welcomed {
            self.dialler.send(Delivery::Reliable, &encode(request));
        }
    }

    /// Shows the others a move that this player is considering. It may not reach them.
    pub fn point(&mut self, at: &str) {
        if self.welcomed && at.len() <= MAX_POINTER {
            self.dialler.send(Delivery::Latest, &encode(&ToHost::Point { at: at.into() }));
        }
    }

    /// Shows everyone one of the [`REACTIONS`](crate::room::REACTIONS). It is not stored, and may not reach them.
    pub fn react(&mut self, what: &str) {
        if self.welcomed {
            self.dialler.send(Delivery::Reliable, &encode(&ToHost::React { what: what.into() }));
        }
    }

    /// Sends a [`WebGuest`](super::WebGuest)'s message. It is dropped while the guest is not in its room.
    pub fn send(&mut self, delivery: Delivery, message: &[u8]) {
        if self.welcomed {
            self.dialler.send(delivery, message);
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

    fn enter(&mut self) {
        (self.welcomed, self.is_knocking, self.store_is_down) = (false, false, false);
        self.rules_at_entry = self.replica.games.len();
        self.replica.report(Event::Dialled);
        let entry = Entry {
            name: self.entrant.name.clone(),
            token: Some(self.token.clone()),
            rules: self.replica.rules_names(),
            features: [TEXT, PATCHES, REPORTS].map(String::from).into(),
            options: self.entrant.options.clone(),
            clock: self.entrant.clock,
            device: self.entrant.device.clone(),
            peek: self.entrant.only_peeks,
            screen: self.entrant.is_screen,
            ..Entry::default()
        };
        self.dialler.send(Delivery::Reliable, &encode(&self.visit.message(entry)));
    }

    fn name_new_rules(&mut self) {
        if self.welcomed && self.rules_at_entry < self.replica.games.len() {
            let rules = self.replica.rules_names();
            self.dialler.send(Delivery::Reliable, &encode(&ToHost::Rules { rules }));
        }
    }

    fn round_trip_millis(&self) -> i32 {
        self.link().and_then(Link::round_trip).unwrap_or_default().as_millis() as i32
    }

    fn handle_message(&mut self, now: Time, fields: Fields) {
        let Ok(message) = ToGuest::read(&fields) else {
            return self.replica.report(Event::Other(fields.0));
        };
        let round_trip = self.round_trip_millis();
        match message {
            ToGuest::Welcome { room, next_id, chat, .. } => {
                self.handle_welcome(room, next_id, chat)
            }
            ToGuest::Knocked => (self.is_knocking, self.dialler.failures) = (true, 0),
            ToGuest::Snapshot(snapshot) => {
                self.replica.baseline = Baseline(fields.0);
                self.replica.handle_snapshot(now, *snapshot, round_trip);
            }
            ToGuest::Patch { patch } => match self.replica.baseline.patch(patch) {
                Some(snapshot) => self.replica.handle_snapshot(now, snapshot, round_trip),
                None => self.dialler.redial(now),
            },
            ToGuest::Moved(moved) => {
                self.settle(moved.accepted);
                self.replica.baseline.add_move(&moved.text);
                match self.replica.mirror.as_ref().and_then(|mirror| mirror.after(moved)) {
                    Some(mirror) => self.replica.confirm(mirror),
                    None => self.dialler.redial(now),
                }
            }
            ToGuest::Ticks(ticks) => return self.replica.handle_ticks(now, ticks, round_trip),
            ToGuest::Said(line) => self.replica.handle_line(line),
            ToGuest::Reacted { from, what } => {
                return self.replica.report(Event::Reacted(from, what));
            }
            ToGuest::Pointers { at } => self.replica.pointers = at,
            ToGuest::History { matches } => {
                (self.replica.history, self.history_request) = (matches, None)
            }
            ToGuest::Page(page) => self.replica.page = Some(page.into()),
            ToGuest::Web(_) => {}
            ToGuest::Held { held } => self.store_is_down = held,
            ToGuest::Accepted { id } => self.settle(id),
            ToGuest::Refused { id, error } => {
                self.settle(id);
                self.replica.report(Event::Refused(error));
            }
            ToGuest::Shut { error } if error.reason == Reason::Busy => self.dialler.redial(now),
            ToGuest::Shut { error } => self.shut_out(error),
        }
        self.replica.predict(&self.unanswered);
    }

    fn handle_welcome(&mut self, room: RoomCode, next_id: u32, chat: Vec<ChatLine>) {
        // A quick match has moved this guest, and the other room's chat stays behind.
        if self.confirmed().is_some_and(|old| old.room != room) {
            self.replica.chat.clear();
        }
        self.visit = Visit::Resume(room, self.token.clone());
        self.next_id = self.next_id.max(next_id);
        (self.welcomed, self.dialler.failures) = (true, 0);
        // The host may have restarted, and its round with it.
        (self.replica.rollback, self.draft) = (None, None);
        self.attention.start_again();
        chat.into_iter().for_each(|line| self.replica.handle_line(line));
        self.name_new_rules();
        self.replica.report(Event::Welcomed);
        let requests =
            self.unanswered.iter().map(|request| encode(&ToHost::Request(request.clone())));
        for message in requests.chain(self.history_request.as_ref().map(encode)) {
            self.dialler.send(Delivery::Reliable, &message);
        }
    }

    fn settle(&mut self, id: Option<u32>) {
        self.unanswered.retain(|request| request.id != id);
    }

    fn shut_out(&mut self, refusal: Refusal) {
        self.shut.get_or_insert(refusal);
        self.dialler.stop();
        self.unanswered.clear();
        self.replica.rollback = None;
        self.replica.predict(&[]);
    }
}

impl Node for Guest {
    fn handle_datagram(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) {
        if let Some(link) = self.dialler.link_mut() {
            link.handle_datagram(now, from, bytes);
        }
        while let Some(bytes) = self.dialler.link_mut().and_then(|link| link.receive_message()) {
            if let Ok(fields) = Fields::parse(&bytes) {
                self.handle_message(now, fields);
            }
        }
        self.handle_timeout(now);
    }

    fn handle_timeout(&mut self, now: Time) {
        if let Some(rollback) = &mut self.replica.rollback {
            rollback.handle_timeout(now);
        }
        match self.dialler.advance(now) {
            Some(Change::Dialled) => self.enter(),
            Some(Change::Lost(Closed::Version)) => self.shut_out(Denial::OtherVersion.into()),
            Some(Change::Lost(Closed::Full)) if self.confirmed().is_none() => {
                self.shut_out(Denial::HostFull.into())
            }
            Some(Change::Lost(Closed::LocalOnly)) if self.confirmed().is_none() => {
                self.shut_out(Denial::LocalOnly.into())
            }
            Some(Change::Lost(_)) | None => {}
        }
    }

    fn poll_transmit(&mut self, now: Time) -> Option<Transmit> {
        // Dialling here spares a driver from waiting for a time-out before the first call.
        if self.dialler.is_due(now) {
            self.handle_timeout(now);
        }
        let rollback = self.replica.rollback.as_mut();
        let due = rollback.map(|rollback| (rollback.poll_steer(now), rollback.poll_resync(now)));
        if let Some((steer, resync)) = due.filter(|_| self.welcomed) {
            if let Some(steer) = steer.filter(|_| !self.attention.is_elsewhere) {
                self.dialler.send(Delivery::Latest, &encode(&ToHost::Steer(steer)));
            }
            if let Some(resync) = resync {
                self.dialler.send(Delivery::Reliable, &encode(&resync));
            }
        }
        let room = self.unreported_match().and(self.replica.confirmed());
        if let Some(report) = room.and_then(|room| self.attention.poll_report(now, &room.current)) {
            self.dialler.send(Delivery::Latest, &encode(&ToHost::Steer(report)));
        }
        self.dialler.poll_transmit(now)
    }

    fn poll_timeout(&self) -> Option<Time> {
        earliest([
            self.dialler.poll_timeout(),
            self.unreported_match().and_then(|current| self.attention.poll_timeout(current)),
            self.replica.rollback.as_ref().and_then(Rollback::poll_timeout),
        ])
    }
}
