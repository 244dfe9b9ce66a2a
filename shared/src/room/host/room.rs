//! The recorded state of a room. It changes only by applying facts, live or from a store.

use std::collections::VecDeque;

use super::names;
use super::record::Fact;
use super::table::Table;
use crate::games::{Game, Level, Seat};
use crate::room::{ChatLine, Deed, MAX_UNANSWERED, MemberId, Reason, Refusal, Status};

/// The chat that a newcomer is shown. Both bounds together keep a welcome within one message.
const HISTORY_LINES: usize = 50;
const HISTORY_BYTES: usize = 16 * 1024;

pub(super) struct Room {
    pub members: Vec<Membership>,
    pub chat: VecDeque<ChatLine>,
    pub draws: u32,
    pub table: Table,
    joined: u32,
}

pub(super) struct Membership {
    pub id: MemberId,
    pub name: String,
    pub token_hash: String,
    pub wins: u32,
    pub computer: Option<Level>,
    /// Sent out, and remembered so that the token draws an explanation.
    pub removed: bool,
    /// The ids of the last commands that were applied, rising.
    pub applied: VecDeque<u32>,
}

impl Room {
    pub fn open(games: &'static [Game], game: &str, seats: Option<u8>) -> Result<Self, Refusal> {
        let Some(game) = Game::find(games, game) else {
            let ids: Vec<_> = games.iter().map(|game| game.id).collect();
            let message = format!("There is no such game here. Choose from: {}", ids.join(", "));
            return Err(Reason::UnknownGame.because(message));
        };
        let (&fewest, &most) = (game.seats.start(), game.seats.end());
        let seats = seats.unwrap_or(most);
        if !game.seats.contains(&seats) {
            let range =
                if fewest == most { format!("{most}") } else { format!("{fewest} to {most}") };
            return Err(
                Reason::UnknownGame.because(format!("{} is for {range} players.", game.title))
            );
        }
        let table = Table::new(1, game, seats, Vec::new(), Status::Waiting);
        Ok(Self { members: Vec::new(), chat: VecDeque::new(), draws: 0, table, joined: 0 })
    }

    pub fn member(&self, id: MemberId) -> Option<&Membership> {
        self.members.iter().find(|member| member.id == id)
    }

    /// The seats that computers have.
    pub fn computers(&self) -> Vec<Seat> {
        let computers = self.members.iter().filter(|member| member.computer.is_some());
        computers.filter_map(|member| self.table.seat_of(member.id)).collect()
    }

    /// Applies a fact, or refuses it and changes nothing.
    pub fn apply(&mut self, fact: &Fact) -> Result<(), Refusal> {
        let table = &mut self.table;
        let was_playing = table.status == Status::Playing;
        match fact {
            Fact::Joined { name, token_hash } => self.enrol(name.clone(), token_hash.clone(), None),
            Fact::Dropped { member } => self.members.retain(|other| other.id != *member),
            Fact::Seated { member } if table.has_free_seat() => table.players.push(*member),
            Fact::Started { players }
                if (table.fewest()..=table.seats.into()).contains(&players.len()) =>
            {
                *table = table.next(players.clone(), Status::Playing);
            }
            Fact::Ended { winners } if was_playing => table.finish(winners.clone(), None),
            Fact::Did { member, id, deed } => self.apply_deed(*member, *id, deed)?,
            _ => return Err(out_of_place()),
        }
        if was_playing && self.table.status == Status::Over {
            self.count_result();
        }
        Ok(())
    }

    /// What depends on who is present was checked before the deed was recorded.
    fn apply_deed(&mut self, doer: MemberId, id: Option<u32>, deed: &Deed) -> Result<(), Refusal> {
        let index =
            self.members.iter().position(|member| member.id == doer).ok_or_else(out_of_place)?;
        match deed {
            Deed::Move { text } => self.table.play(doer, text)?,
            Deed::Resign => self.table.resign(doer)?,
            Deed::Claim => self.table.claim(doer)?,
            Deed::Rematch => self.table.ask_rematch(doer)?,
            Deed::Start => {}
            Deed::AddComputer { level } => {
                let name = names::for_computer(|name| {
                    self.members.iter().any(|other| !other.removed && other.name == name)
                });
                self.enrol(name, String::new(), Some(*level));
            }
            Deed::Remove { member } => self.remove(*member),
            Deed::GiveSeat { seat, member } => {
                *self.table.players.get_mut(seat.index()).ok_or_else(out_of_place)? = *member
            }
            Deed::Rename { name } => self.members[index].name.clone_from(name),
            Deed::Say { text } => add_line(&mut self.chat, &self.members[index], text),
        }
        let applied = &mut self.members[index].applied;
        applied.extend(id);
        if applied.len() > MAX_UNANSWERED {
            applied.pop_front();
        }
        Ok(())
    }

    fn enrol(&mut self, name: String, token_hash: String, computer: Option<Level>) {
        self.joined += 1;
        let (id, applied) = (MemberId(self.joined), VecDeque::new());
        self.members.push(Membership {
            id,
            name,
            token_hash,
            wins: 0,
            computer,
            removed: false,
            applied,
        });
    }

    /// A round goes on without them. Any other match is void, so that removing is no way to win.
    fn remove(&mut self, id: MemberId) {
        self.members.iter_mut().for_each(|member| member.removed |= member.id == id);
        if self.table.seat_of(id).is_some() && self.table.round().is_none() {
            let stays =
                |player: &MemberId| self.member(*player).is_some_and(|member| !member.removed);
            let players = self.table.players.iter().copied().filter(stays).collect();
            self.table = self.table.next(players, Status::Waiting);
        }
    }

    fn count_result(&mut self) {
        let table = &self.table;
        self.draws += u32::from(table.winners.is_empty() && table.players.len() > 1);
        for member in &mut self.members {
            let won = table.seat_of(member.id).is_some_and(|seat| table.winners.contains(&seat));
            member.wins += u32::from(won);
        }
    }
}

fn add_line(chat: &mut VecDeque<ChatLine>, speaker: &Membership, text: &str) {
    let number = chat.back().map_or(1, |line| line.number + 1);
    chat.push_back(ChatLine {
        number,
        from: speaker.id,
        name: speaker.name.clone(),
        text: text.into(),
    });
    while chat.len() > HISTORY_LINES
        || chat.iter().map(|line| line.text.len()).sum::<usize>() > HISTORY_BYTES
    {
        chat.pop_front();
    }
}

pub(super) fn out_of_place() -> Refusal {
    Reason::Malformed.because("The room's records do not fit together.")
}
