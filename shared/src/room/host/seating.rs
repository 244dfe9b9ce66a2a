//! Who plays the next match, and when it starts.

use super::authority::Host;
use super::record::Fact;
use super::room::Membership;
use crate::games::Seat;
use crate::room::{MemberId, Status};

impl Host {
    /// Of the people present, the one who came first. So the powers pass on, and come back.
    pub fn opener(&self) -> Option<MemberId> {
        self.room.members.iter().map(|member| member.id).find(|&id| self.audience.has(id))
    }

    pub fn is_here(&self, member: &Membership) -> bool {
        !member.removed && (member.computer.is_some() || self.audience.has(member.id))
    }

    /// Fills free seats, and says whether that or a vote has started a match.
    pub fn fill_table(&mut self) -> bool {
        while self.room.table.has_free_seat()
            && let Some(&member) = self.unseated().first()
        {
            self.record(Fact::Seated { member }).expect("the seat is free");
        }
        let table = &self.room.table;
        let ready = match table.status {
            Status::Waiting => !table.has_free_seat(),
            Status::Playing => false,
            Status::Over => {
                let next = self.line_up();
                let agrees = |(seat, player): (u8, &MemberId)| {
                    table.rematch.contains(&Seat(seat))
                        || self.is_computer(*player)
                        || !next.contains(player)
                };
                !table.rematch.is_empty() && (0..).zip(&table.players).all(agrees)
            }
        };
        ready && self.record(Fact::Started { players: self.line_up() }).is_ok()
    }

    /// The players of the next match, were it to start now.
    pub fn line_up(&self) -> Vec<MemberId> {
        let table = &self.room.table;
        let mut players = table.players.clone();
        if table.status == Status::Waiting {
            return players;
        }
        // Each takes a turn at moving first.
        if !table.game.is_real_time() {
            players.rotate_left(1);
        }
        players.retain(|&player| self.keeps_seat(player));
        let has_won =
            |player| table.seat_of(player).is_some_and(|seat| table.winners.contains(&seat));
        for newcomer in self.unseated() {
            let has_asked = self.room.queue.contains(&newcomer);
            let computer = players.iter().rposition(|&player| self.is_computer(player));
            let loser = players
                .iter()
                .rposition(|&player| table.seat_of(player).is_some() && !has_won(player));
            match computer.or(loser.filter(|_| has_asked)) {
                _ if !(has_asked || self.is_for_a_party()) => {}
                _ if players.len() < table.seats.into() => players.push(newcomer),
                Some(index) if !self.is_computer(newcomer) => players[index] = newcomer,
                _ => {}
            }
        }
        players
    }

    /// A party goes on with whoever is there, whereas a pair waits for each other.
    fn is_for_a_party(&self) -> bool {
        self.room.table.seats > 2
    }

    fn keeps_seat(&self, player: MemberId) -> bool {
        self.room.member(player).is_some_and(|member| {
            self.is_here(member) || !(member.removed || self.is_for_a_party())
        })
    }

    pub fn is_computer(&self, id: MemberId) -> bool {
        self.room.member(id).is_some_and(|member| member.computer.is_some())
    }

    /// Those who asked for a seat come first, and computers last.
    fn unseated(&self) -> Vec<MemberId> {
        let here = || {
            self.room.members.iter().filter(|member| self.is_here(member)).map(|member| member.id)
        };
        let asked = self.room.queue.iter().copied().filter(|&id| self.audience.has(id));
        let people = here().filter(|id| !self.is_computer(*id) && !self.room.queue.contains(id));
        let computers = here().filter(|&id| self.is_computer(id));
        asked
            .chain(people)
            .chain(computers)
            .filter(|&id| self.room.table.seat_of(id).is_none())
            .collect()
    }
}
