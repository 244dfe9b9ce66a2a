//! The host of one room: lets members in, judges their commands, and tells everyone.

use std::time::Duration;

use super::names;
use super::outbox::Outbox;
use super::record::{Fact, Record};
use super::room::{Room, out_of_place};
use crate::games::Game;
use crate::link::Peer;
use crate::room::wire::deed::{Deed, MAX_MOVE};
use crate::room::wire::messages::{Command, Entry, ToGuest, ToHost};
use crate::room::wire::text::clean_name;
use crate::room::{Member, MemberId, Reason, Refusal, RoomCode, Snapshot, Status, Token};
use crate::{Random, Time};

/// Comings, goings and new names are announced at most this often, so that a class arriving at
/// once does not draw a snapshot for everyone from everyone.
const ROSTER_INTERVAL: Duration = Duration::from_millis(200);

/// A member's link.
struct Attendee {
    peer: Peer,
    member: MemberId,
    /// Whether it follows moves with its own rules. If not, it is thin.
    has_rules: bool,
    pointer: Option<String>,
}

/// What there is to tell.
#[derive(Clone, Copy)]
enum News {
    Everything,
    LastMove,
    LastLine,
    Pointers,
}

pub(super) struct Host {
    pub outbox: Outbox,
    code: RoomCode,
    room: Room,
    attendees: Vec<Attendee>,
    random: Random,
    roster_due: Option<Time>,
    next_roster: Time,
    last_left: Time,
}

impl Host {
    pub fn open(now: Time, code: RoomCode, room: Room, random: Random) -> Self {
        let mut outbox = Outbox::new(code, 0);
        outbox.write(Fact::Opened { game: room.table.game.id.into(), seats: room.table.seats });
        Self::new(now, code, room, outbox, random)
    }

    pub fn rebuild(
        now: Time,
        games: &'static [Game],
        records: &[Record],
        random: Random,
    ) -> Result<Self, Refusal> {
        let [Record { room: code, fact: Fact::Opened { game, seats }, .. }, rest @ ..] = records
        else {
            return Err(out_of_place());
        };
        if (1..)
            .zip(records)
            .any(|(number, record)| (record.room, record.number) != (*code, number))
        {
            return Err(out_of_place());
        }
        let mut room = Room::open(games, game, Some(*seats))?;
        rest.iter().try_for_each(|record| room.apply(&record.fact))?;
        Ok(Self::new(now, *code, room, Outbox::new(*code, records.len() as u32), random))
    }

    fn new(now: Time, code: RoomCode, room: Room, outbox: Outbox, random: Random) -> Self {
        let attendees = Vec::new();
        Self {
            outbox,
            code,
            room,
            attendees,
            random,
            roster_due: None,
            next_roster: now,
            last_left: now,
        }
    }

    pub fn code(&self) -> RoomCode {
        self.code
    }

    pub fn has(&self, peer: Peer) -> bool {
        self.attendees.iter().any(|attendee| attendee.peer == peer)
    }

    /// Since when nobody has been here, if nobody is.
    pub fn empty_since(&self) -> Option<Time> {
        self.attendees.is_empty().then_some(self.last_left)
    }

    /// The member that an entry's token belongs to.
    pub fn recognise(&self, entry: &Entry) -> Option<MemberId> {
        let hash = entry.token.as_ref()?.hashed();
        self.room.members.iter().find(|member| member.token_hash == hash).map(|member| member.id)
    }

    /// Lets a peer in, as the member whose token it has or else as a new one.
    pub fn handle_entry(
        &mut self,
        now: Time,
        peer: Peer,
        entry: &Entry,
        max_members: usize,
    ) -> Result<(), Refusal> {
        let token = entry.token.clone().unwrap_or_else(|| Token::draw(&mut self.random));
        let member = match self.recognise(entry) {
            Some(member) if entry.polite && self.is_present(member) => {
                return Err(Reason::InUse.because("You are already in this room, somewhere else."));
            }
            Some(member) => member,
            None => self.enrol(entry, &token, max_members)?,
        };
        if let Some(index) = self.attendees.iter().position(|attendee| attendee.member == member) {
            let error = Reason::Displaced.because("You carried on in this room somewhere else.");
            if peer.called_before(self.attendees[index].peer) {
                return Err(error);
            }
            self.outbox.send(self.attendees.remove(index).peer, ToGuest::Shut { error });
        }
        let started = self.fill_table(member)?;

        let last_id = self.room.member(member).and_then(|member| member.applied.back());
        let next_id = last_id.map_or(1, |id| id.saturating_add(1));
        let chat = self.room.chat.iter().cloned().collect();
        self.outbox.send(peer, ToGuest::Welcome { room: self.code, token, next_id, chat });
        let has_rules = entry.rules.iter().any(|id| id == self.room.table.game.id);
        self.attendees.push(Attendee { peer, member, has_rules, pointer: None });

        if started || now >= self.next_roster {
            self.announce_roster(now);
        } else {
            self.tell_where(News::Everything, |attendee| attendee.peer == peer);
            self.roster_changed(now);
        }
        Ok(())
    }

    pub fn handle_departure(&mut self, now: Time, peer: Peer) {
        self.attendees.retain(|attendee| attendee.peer != peer);
        self.last_left = now;
        self.roster_changed(now);
    }

    /// Takes a message from a peer that is in the room.
    pub fn handle_message(&mut self, now: Time, peer: Peer, message: ToHost) {
        let Some(attendee) = self.attendees.iter_mut().find(|attendee| attendee.peer == peer)
        else {
            return;
        };
        let (member, id) = (attendee.member, message.id());
        if let ToHost::Point { at } = message {
            if at.len() <= MAX_MOVE && self.room.table.seat_of(member).is_some() {
                attendee.pointer = Some(at);
                self.tell_where(News::Pointers, |attendee| attendee.peer != peer);
            }
            return;
        }
        let outcome =
            match message {
                ToHost::Command(command) => self.obey(now, member, command),
                _ => Err(Reason::Malformed
                    .because("This link is in a room. Call again to enter another.")),
            };
        let verdict = match outcome {
            Ok(()) => ToGuest::Accepted { id },
            Err(error) => ToGuest::Refused { id, error },
        };
        self.outbox.send(peer, verdict);
    }

    pub fn handle_timeout(&mut self, now: Time) {
        if self.roster_due.is_some_and(|due| due <= now) {
            self.announce_roster(now);
        }
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        self.roster_due
    }

    fn is_present(&self, member: MemberId) -> bool {
        self.attendees.iter().any(|attendee| attendee.member == member)
    }

    fn record(&mut self, fact: Fact) -> Result<(), Refusal> {
        self.room.apply(&fact)?;
        self.outbox.write(fact);
        Ok(())
    }

    fn enrol(
        &mut self,
        entry: &Entry,
        token: &Token,
        max_members: usize,
    ) -> Result<MemberId, Refusal> {
        let members = &self.room.members;
        let name = match &entry.name {
            Some(typed) => clean_name(typed)?,
            None => {
                names::draw(&mut self.random, |name| members.iter().any(|other| other.name == name))
            }
        };
        if members.len() >= max_members {
            let spare =
                |&id: &MemberId| !self.is_present(id) && self.room.table.seat_of(id).is_none();
            let full =
                || Reason::Full.because("This room is full. Try again when someone has left.");
            let member = members.iter().map(|member| member.id).find(spare).ok_or_else(full)?;
            self.record(Fact::Dropped { member })?;
        }
        self.record(Fact::Joined { name, token_hash: token.hashed() })?;
        self.room.members.last().map(|member| member.id).ok_or_else(out_of_place)
    }

    /// Seats the member if a seat is free, and says whether a match has started.
    fn fill_table(&mut self, member: MemberId) -> Result<bool, Refusal> {
        if self.room.table.has_free_seat() && self.room.table.seat_of(member).is_none() {
            self.record(Fact::Seated { member })?;
        }
        let Some(players) = self.room.table.next_players() else { return Ok(false) };
        self.record(Fact::Started { players }).map(|()| true)
    }

    fn obey(&mut self, now: Time, member: MemberId, command: Command) -> Result<(), Refusal> {
        let id = command.id;
        if let (Some(id), Some(membership)) = (id, self.room.member(member)) {
            if membership.applied.contains(&id) {
                return Ok(());
            }
            if membership.applied.back().is_some_and(|&last| id < last) {
                return Err(
                    Reason::Stale.because("That came after a later command, and was not applied.")
                );
            }
        }
        let Some(deed) = self.deed_for(command)? else { return Ok(()) };
        self.record(Fact::Did { member, id, deed: deed.clone() })?;
        match deed {
            Deed::Move { .. } if self.room.table.status == Status::Playing => {
                self.tell(News::LastMove)
            }
            Deed::Say { .. } => self.tell(News::LastLine),
            Deed::Rename { .. } => self.roster_changed(now),
            Deed::Move { .. } | Deed::Resign | Deed::Rematch => {
                self.fill_table(member)?;
                self.tell(News::Everything);
            }
        }
        Ok(())
    }

    /// What a command asks for, unless it has come about already.
    fn deed_for(
        &self,
        Command { number, ply, deed, .. }: Command,
    ) -> Result<Option<Deed>, Refusal> {
        let in_time = number == Some(self.room.table.number)
            && (ply == Some(self.ply()) || !matches!(deed, Deed::Move { .. }));
        match deed {
            _ if in_time || !deed.is_for_one_match() => deed.cleaned().map(Some),
            Deed::Rematch if number.is_some() => Ok(None),
            _ => {
                Err(Reason::Stale
                    .because("The match has moved on. Look at the board and try again."))
            }
        }
    }

    fn ply(&self) -> u32 {
        self.room.table.moves.len() as u32
    }

    fn roster_changed(&mut self, now: Time) {
        self.roster_due = Some(self.next_roster);
        self.handle_timeout(now);
    }

    fn announce_roster(&mut self, now: Time) {
        self.roster_due = None;
        self.next_roster = now + ROSTER_INTERVAL;
        self.tell(News::Everything);
    }

    fn tell(&mut self, news: News) {
        self.tell_where(news, |_| true);
    }

    fn tell_where(&mut self, news: News, chosen: impl Fn(&Attendee) -> bool) {
        for attendee in self.attendees.iter().filter(|attendee| chosen(attendee)) {
            match self.seen_by(attendee, news) {
                Some(message @ ToGuest::Pointers { .. }) => {
                    self.outbox.send_latest(attendee.peer, message)
                }
                Some(message) => self.outbox.send(attendee.peer, message),
                None => {}
            }
        }
    }

    /// The one exit: all that a viewer learns of a match is decided here.
    fn seen_by(&self, viewer: &Attendee, news: News) -> Option<ToGuest> {
        let table = &self.room.table;
        Some(match news {
            News::LastMove if viewer.has_rules => {
                let text = table.moves.last()?.clone();
                ToGuest::Moved { number: table.number, ply: self.ply() - 1, text }
            }
            News::Everything | News::LastMove => {
                let members = self.room.members.iter().map(|member| Member {
                    id: member.id,
                    name: member.name.clone(),
                    present: self.is_present(member.id),
                    wins: member.wins,
                });
                ToGuest::Snapshot(Box::new(Snapshot {
                    room: self.code,
                    you: viewer.member,
                    members: members.collect(),
                    draws: self.room.draws,
                    current: table.seen_by(viewer.member),
                }))
            }
            News::LastLine => ToGuest::Said(self.room.chat.back()?.clone()),
            News::Pointers => {
                let pointer = |&player: &MemberId| {
                    self.attendees
                        .iter()
                        .find(|attendee| attendee.member == player)?
                        .pointer
                        .clone()
                };
                ToGuest::Pointers { at: table.players.iter().map(pointer).collect() }
            }
        })
    }
}
