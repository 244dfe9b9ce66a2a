//! Who is told what.

use std::time::Duration;

use super::audience::Attendee;
use super::authority::Host;
use super::table::Play;
use crate::room::wire::messages::ToGuest;
use crate::room::{Match, Member, MemberId, Snapshot};

/// What there is to tell.
#[derive(Clone, Copy)]
pub(super) enum News {
    Everything,
    LastMove,
    LastLine,
    Pointers,
    Ticks,
}

impl Host {
    pub fn tell(&mut self, news: News) {
        self.tell_where(news, &|_| true);
    }

    pub fn tell_where(&mut self, news: News, chosen: &dyn Fn(MemberId) -> bool) {
        for viewer in self.audience.attendees.iter().filter(|viewer| chosen(viewer.member)) {
            match (self.seen_by(viewer, news), news) {
                (Some(message), News::Pointers | News::Ticks) => {
                    self.outbox.send_latest(viewer.peer, message)
                }
                (Some(message), _) => self.outbox.send(viewer.peer, message),
                (None, _) => {}
            }
        }
    }

    /// The one exit: all that a viewer learns of a match is decided here.
    fn seen_by(&self, viewer: &Attendee, news: News) -> Option<ToGuest> {
        let table = &self.room.table;
        Some(match news {
            News::LastMove if viewer.rules.contains(&table.game.id) => {
                let (text, earlier) = table.moves().split_last()?;
                ToGuest::Moved {
                    number: table.number,
                    ply: earlier.len() as u32,
                    text: text.clone(),
                    accepted: None,
                }
            }
            News::Everything | News::LastMove => ToGuest::Snapshot(Box::new(Snapshot {
                room: self.code,
                you: viewer.member,
                opener: self.opener(),
                grace: self.limits.grace.as_secs() as u32,
                members: self.roster(),
                draws: self.room.draws,
                quick: self.room.quick,
                queue: self.room.queue.clone(),
                current: self.with_live_clock(table.seen_by(viewer.member)),
            })),
            News::LastLine => ToGuest::Said(self.room.chat.back()?.clone()),
            News::Pointers => {
                let pointer = |&player| self.audience.find(player)?.pointer.clone();
                ToGuest::Pointers { at: table.players.iter().map(pointer).collect() }
            }
            News::Ticks => match &table.play {
                Play::Ticks(round) => ToGuest::Ticks(round.news_for(table.seat_of(viewer.member))),
                Play::Turns(_) => return None,
            },
        })
    }

    fn with_live_clock(&self, mut current: Match) -> Match {
        if let Some(clocks) = &mut current.clocks
            && let Some(left) = clocks.running.and_then(|seat| clocks.left.get_mut(seat.index()))
        {
            *left = left.saturating_sub(self.clock_used(Duration::ZERO));
        }
        current
    }

    fn roster(&self) -> Vec<Member> {
        let listed = self
            .room
            .members
            .iter()
            .filter(|member| !member.removed || self.room.table.seat_of(member.id).is_some());
        listed
            .map(|member| Member {
                id: member.id,
                name: member.name.clone(),
                present: self.is_here(member),
                overdue: self.is_overdue(member.id),
                computer: member.computer,
                wins: member.wins,
            })
            .collect()
    }
}
