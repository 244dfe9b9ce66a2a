//! The recorded state of a room. It changes only by applying facts, live or from a store.

use std::collections::VecDeque;

use super::record::Fact;
use super::table::Table;
use crate::games::Game;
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
        let seats = seats.unwrap_or(fewest);
        if !game.seats.contains(&seats) {
            let range =
                if fewest == most { format!("{most}") } else { format!("{fewest} to {most}") };
            return Err(
                Reason::UnknownGame.because(format!("{} is for {range} players.", game.title))
            );
        }
        let table = Table::new(1, game, seats);
        Ok(Self { members: Vec::new(), chat: VecDeque::new(), draws: 0, table, joined: 0 })
    }

    pub fn member(&self, id: MemberId) -> Option<&Membership> {
        self.members.iter().find(|member| member.id == id)
    }

    /// Applies a fact, or refuses it and changes nothing.
    pub fn apply(&mut self, fact: &Fact) -> Result<(), Refusal> {
        let table = &mut self.table;
        match fact {
            Fact::Joined { name, token_hash } => {
                self.joined += 1;
                self.members.push(Membership {
                    id: MemberId(self.joined),
                    name: name.clone(),
                    token_hash: token_hash.clone(),
                    wins: 0,
                    applied: VecDeque::new(),
                });
            }
            Fact::Dropped { member } => self.members.retain(|other| other.id != *member),
            Fact::Seated { member } if table.has_free_seat() => table.players.push(*member),
            Fact::Started { players } if players.len() == usize::from(table.seats) => {
                let number = table.number + u32::from(table.status != Status::Waiting);
                *table = Table::new(number, table.game, table.seats);
                table.players.clone_from(players);
                table.status = Status::Playing;
            }
            Fact::Did { member, id, deed } => self.apply_deed(*member, *id, deed)?,
            Fact::Opened { .. } | Fact::Seated { .. } | Fact::Started { .. } => {
                return Err(out_of_place());
            }
        }
        Ok(())
    }

    fn apply_deed(&mut self, doer: MemberId, id: Option<u32>, deed: &Deed) -> Result<(), Refusal> {
        let member =
            self.members.iter_mut().find(|member| member.id == doer).ok_or_else(out_of_place)?;
        let was_playing = self.table.status == Status::Playing;
        match deed {
            Deed::Move { text } => self.table.play(doer, text)?,
            Deed::Resign => self.table.resign(doer)?,
            Deed::Rematch => self.table.ask_rematch(doer)?,
            Deed::Rename { name } => member.name.clone_from(name),
            Deed::Say { text } => add_line(&mut self.chat, member, text),
        }
        member.applied.extend(id);
        if member.applied.len() > MAX_UNANSWERED {
            member.applied.pop_front();
        }
        if was_playing && self.table.status == Status::Over {
            self.count_result();
        }
        Ok(())
    }

    fn count_result(&mut self) {
        let table = &self.table;
        self.draws += u32::from(table.winners.is_empty());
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
