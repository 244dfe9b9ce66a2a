//! One member's presence in a room, which outlives any link.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::Arc;

use super::dialler::{Connection, Dialler};
use super::event::Event;
use super::live::Live;
use super::mirror::Mirror;
use super::rollback::Rollback;
use crate::games::Game;
use crate::link::{Delivery, Link};
use crate::physical::Node;
use crate::room::wire::command::{Command, MAX_MOVE};
use crate::room::wire::messages::{Request, ToHost};
use crate::room::wire::text::clean_name;
use crate::room::{ChatLine, MAX_UNANSWERED, Reason, Refusal, RoomCode, Snapshot, Token};
use crate::{Random, Time};

/// How a guest comes into a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Visit {
    /// Open a new room.
    Open {
        /// The game's id.
        game: String,
        /// The match starts once so many are seated. By default, the most that the game allows;
        /// the opener can [`Start`](Command::Start) with fewer.
        seats: Option<u8>,
    },
    /// Play this game against a stranger who wants it too, waiting for one if need be.
    Quick(String),
    /// Come as a new member: a player if a seat is free, else a spectator.
    Join(RoomCode),
    /// Return as the member that the token holds, displacing any link that it has.
    Resume(RoomCode, Token),
    /// The same, but be refused with [`Reason::InUse`] if the member has a link.
    ResumeIfAway(RoomCode, Token),
}

/// Mirrors one room. Commands may be given at any time, also while the link is down: each is sent
/// until it has a verdict, and applied at most once.
pub struct Guest {
    pub(super) dialler: Dialler,
    pub(super) games: &'static [Game],
    pub(super) visit: Visit,
    pub(super) name: Option<String>,
    pub(super) token: Token,
    /// Whether the host has let the present link in.
    pub(super) welcomed: bool,
    pub(super) held: bool,
    pub(super) shut: Option<Refusal>,
    pub(super) mirror: Option<Mirror>,
    pub(super) shown: Option<Arc<Snapshot>>,
    pub(super) chat: VecDeque<ChatLine>,
    pub(super) pointers: Vec<Option<String>>,
    pub(super) unanswered: VecDeque<Request>,
    pub(super) next_id: u32,
    pub(super) events: VecDeque<Event>,
    pub(super) rollback: Option<Rollback>,
    pub(super) predicts: bool,
}

impl Guest {
    /// Calls the host, once it is driven. The guest follows `games` with its own rules, and is thin in any other.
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
            Visit::Open { .. } | Visit::Quick(_) | Visit::Join(_) => Token::draw(&mut random),
        };
        let mut guest = Self {
            dialler: Dialler::new(now, host, random),
            games,
            visit,
            name,
            token,
            welcomed: false,
            held: false,
            shut: None,
            mirror: None,
            shown: None,
            chat: VecDeque::new(),
            pointers: Vec::new(),
            unanswered: VecDeque::new(),
            next_id: 1,
            events: VecDeque::new(),
            rollback: None,
            predicts: true,
        };
        match guest.name.as_deref().map(clean_name).transpose() {
            Ok(name) => guest.name = name,
            Err(refusal) => guest.shut_out(refusal),
        }
        guest
    }

    /// Whether the links that it opens from now on have [lazy acks](Link::with_lazy_acks).
    pub fn set_lazy_acks(&mut self, lazy: bool) {
        self.dialler.lazy_acks = lazy;
    }

    /// Whether its own moves show before the host has confirmed them, as they do by default.
    pub fn set_prediction(&mut self, predicts: bool) {
        self.predicts = predicts;
        self.rollback.iter_mut().for_each(|rollback| rollback.predicts = predicts);
        self.predict();
    }

    /// The present link, for its measurements.
    pub fn link(&self) -> Option<&Link> {
        self.dialler.link()
    }

    /// The room as the host last confirmed it.
    pub fn confirmed(&self) -> Option<&Arc<Snapshot>> {
        self.mirror.as_ref().map(|mirror| &mirror.confirmed)
    }

    /// The room to draw: as confirmed, plus this guest's own move while that awaits its verdict.
    pub fn shown(&self) -> Option<&Arc<Snapshot>> {
        self.shown.as_ref()
    }

    /// The tick game that is under way or just over, if this guest has its rules.
    pub fn live(&self) -> Option<&Live> {
        self.rollback.as_ref().map(|rollback| &rollback.live)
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
            (None, _) if self.held && self.dialler.link().is_some() && !self.dialler.shaky => {
                Connection::Held
            }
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
        self.act(Command::Move { text: text.into() })
    }

    /// Gives a tick game an input, and says on which tick it will show. An input that would change
    /// nothing is ignored, as is one from a guest that is not playing or is out of touch.
    pub fn steer(&mut self, now: Time, input: &str) -> Result<Option<u32>, Refusal> {
        self.rollback.as_mut().map_or(Ok(None), |rollback| rollback.steer(now, input))
    }

    /// Asks the host for something. A refusal from the host comes later, as an [`Event`].
    pub fn act(&mut self, command: Command) -> Result<(), Refusal> {
        let command = command.cleaned()?;
        if let Some(refusal) = &self.shut {
            return Err(refusal.clone());
        }
        let Some(mirror) = self.mirror.as_ref().filter(|_| self.unanswered.len() < MAX_UNANSWERED)
        else {
            return Err(
                Reason::Busy.because("The host has not answered yet. Try again in a moment.")
            );
        };
        let is_move = |command: &Command| matches!(command, Command::Move { .. });
        if is_move(&command) && self.unanswered.iter().any(|request| is_move(&request.command)) {
            return Err(Reason::Busy.because("Your last move is still on its way."));
        }
        let (number, ply) = (Some(mirror.confirmed.current.number), Some(mirror.ply()));
        let takebacks = mirror.confirmed.current.takebacks;
        let request = Request { id: Some(self.next_id), number, ply, takebacks, command };
        self.next_id = self.next_id.saturating_add(1);
        if self.welcomed {
            self.send(Delivery::Reliable, &ToHost::Request(request.clone()));
        }
        self.unanswered.push_back(request);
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
}
