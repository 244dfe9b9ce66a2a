//! How members come and go.

use super::authority::Host;
use super::names;
use super::news::News;
use super::record::Fact;
use super::room::{Membership, out_of_place};
use crate::Time;
use crate::link::Peer;
use crate::room::wire::messages::{Entry, ToGuest};
use crate::room::wire::text::clean_name;
use crate::room::{MemberId, Reason, Refusal, Token};

impl Host {
    /// The member that an entry's token belongs to.
    pub fn recognise(&self, entry: &Entry) -> Option<&Membership> {
        let hash = entry.token.as_ref()?.hashed();
        self.room.members.iter().find(|member| member.token_hash == hash)
    }

    /// Lets a peer in, as the member whose token it has or else as a new one.
    pub fn handle_entry(&mut self, now: Time, peer: Peer, entry: &Entry) -> Result<(), Refusal> {
        self.now = now;
        let token = entry.token.clone().unwrap_or_else(|| Token::draw(&mut self.random));
        let member = match self.recognise(entry) {
            Some(member) if member.removed => return Err(removed()),
            Some(member) if entry.polite && self.audience.has(member.id) => {
                return Err(Reason::InUse.because("You are already in this room, somewhere else."));
            }
            Some(member) => member.id,
            None => self.enrol(entry, &token)?,
        };
        let displaced = || Reason::Displaced.because("You carried on in this room somewhere else.");
        if self.audience.find(member).is_some_and(|other| peer.called_before(other.peer)) {
            return Err(displaced());
        }
        self.shut_out(member, displaced());

        let last_id = self.room.member(member).and_then(|member| member.applied.back());
        let next_id = last_id.map_or(1, |id| id.saturating_add(1));
        let chat = self.room.chat.iter().cloned().collect();
        let known = self
            .room
            .games
            .iter()
            .filter(|game| !game.has_secrets())
            .map(|game| game.id)
            .filter(|id| entry.rules.iter().any(|other| other == id));
        self.audience.admit(peer, member, known.collect());
        let started = self.fill_table();
        self.outbox.send(peer, ToGuest::Welcome { room: self.code, token, next_id, chat });
        if started || self.note_roster_change() {
            self.announce_roster();
        } else {
            self.tell_where(News::Everything, &|other| other == member);
        }
        self.handle_timeout(now);
        Ok(())
    }

    pub fn handle_departure(&mut self, now: Time, peer: Peer) {
        let Some(member) = self.audience.at(peer).map(|attendee| attendee.member) else { return };
        self.now = now;
        self.audience.dismiss(now, member);
        self.note_roster_change();
        self.handle_timeout(now);
    }

    /// Ends the member's attendance, if it has a link.
    pub fn shut_out(&mut self, member: MemberId, error: Refusal) {
        if let Some(peer) = self.audience.dismiss(self.now, member) {
            self.outbox.send(peer, ToGuest::Shut { error });
        }
    }

    /// Makes sure that the room can take one more member.
    pub fn make_space(&mut self) -> Result<(), Refusal> {
        if self.room.members.len() < self.limits.members {
            return Ok(());
        }
        let is_spare =
            |&id: &MemberId| !self.audience.has(id) && self.room.table.seat_of(id).is_none();
        let spare = self.room.members.iter().map(|member| member.id).find(is_spare);
        let member = spare.ok_or_else(|| {
            Reason::Full.because("This room is full. Try again when someone has left.")
        })?;
        self.audience.forget(member);
        self.record(Fact::Dropped { member })
    }

    fn enrol(&mut self, entry: &Entry, token: &Token) -> Result<MemberId, Refusal> {
        self.check_history()?;
        let members = &self.room.members;
        let name = match &entry.name {
            Some(typed) => clean_name(typed)?,
            None => {
                names::draw(&mut self.random, |name| members.iter().any(|other| other.name == name))
            }
        };
        self.make_space()?;
        self.record(Fact::Joined { name, token_hash: token.hashed() })?;
        self.room.members.last().map(|member| member.id).ok_or_else(out_of_place)
    }
}

pub(super) fn removed() -> Refusal {
    Reason::Removed.because("The room's opener has removed you.")
}
