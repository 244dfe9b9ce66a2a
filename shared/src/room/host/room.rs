//! The recorded state of a room. It changes only by applying facts, live or from a store.

use std::collections::VecDeque;

use super::names;
use super::record::Fact;
use super::table::{Play, Table};
use crate::games::{Game, Level, Seat, Turn};
use crate::room::{ChatLine, Command, Ending, MAX_UNANSWERED, MemberId, Reason, Refusal, Status};

/// The chat that a newcomer is shown. Both bounds together keep a welcome within one message.
const HISTORY_LINES: usize = 50;
const HISTORY_BYTES: usize = 16 * 1024;

pub(super) struct Room {
    pub members: Vec<Membership>,
    pub chat: VecDeque<ChatLine>,
    pub draws: u32,
    pub table: Table,
    pub games: &'static [Game],
    pub quick: bool,
    /// Spectators who have asked for a seat.
    pub queue: Vec<MemberId>,
    joined: u32,
}

pub(super) struct Membership {
    pub id: MemberId,
    pub name: String,
    pub token_hash: String,
    pub wins: u32,
    pub computer: Option<Level>,
    /// A computer that has taken over a seat, and goes when the match ends.
    stands_in: bool,
    /// Sent out, and remembered so that the token draws an explanation.
    pub removed: bool,
    /// The ids of the last commands that were applied, rising.
    pub applied: VecDeque<u32>,
}

impl Room {
    pub fn open(
        games: &'static [Game],
        game: &str,
        seats: Option<u8>,
        quick: bool,
    ) -> Result<Self, Refusal> {
        let table = Table::set_up(1, games, game, seats, None)?;
        let (members, chat, queue) = Default::default();
        Ok(Self { members, chat, draws: 0, table, games, quick, queue, joined: 0 })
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
        let mut clock_used = 0;
        match fact {
            Fact::Joined { name, token_hash } => drop(self.enrol(name.clone(), token_hash.clone())),
            Fact::Dropped { member } => {
                self.members.retain(|other| other.id != *member);
                self.queue.retain(|other| other != member);
            }
            Fact::Seated { member } if table.has_free_seat() => table.players.push(*member),
            Fact::Started { players }
                if (table.fewest()..=table.seats.into()).contains(&players.len()) =>
            {
                *table = table.next(players.clone(), Status::Playing);
                self.queue.retain(|member| !players.contains(member));
                self.members.retain(|member| !member.stands_in);
            }
            Fact::Ended { winners } if was_playing => table.finish(winners.clone(), None),
            Fact::Did { member, id, command, spent } => {
                self.apply_command(*member, *id, command)?;
                clock_used = *spent;
            }
            Fact::Dealt { seed } => match &mut table.play {
                Play::Turns(turns) if turns.rules.turn() == Turn::Chance => turns.deal(seed),
                _ => return Err(out_of_place()),
            },
            Fact::Forfeited { seat, ending } if was_playing => self.forfeit(*seat, *ending)?,
            _ => return Err(out_of_place()),
        }
        self.table.settle(clock_used);
        if was_playing && self.table.status == Status::Over {
            self.count_result();
        }
        Ok(())
    }

    /// What depends on who is present was checked before the command was recorded.
    fn apply_command(
        &mut self,
        doer: MemberId,
        id: Option<u32>,
        command: &Command,
    ) -> Result<(), Refusal> {
        let index =
            self.members.iter().position(|member| member.id == doer).ok_or_else(out_of_place)?;
        match command {
            Command::Move { text } => self.table.play(doer, text)?,
            Command::Resign => {
                let (seat, _) = self.table.turn_match_of(doer)?;
                self.forfeit(seat, Ending::Resigned)?;
            }
            Command::Offer { what } => self.table.propose(doer, *what)?,
            Command::Accept { what } => self.table.accept(doer, *what)?,
            Command::Decline => self.table.turn_match_of(doer)?.1.offer = None,
            Command::Rematch => self.table.ask_rematch(doer)?,
            // Facts of their own follow these.
            Command::Claim => _ = self.table.turn_match_of(doer)?,
            Command::Start => {}
            Command::SetUp { game, seats, clock } => {
                let is_same =
                    Game::find(self.games, game).is_some_and(|game| game.id == self.table.game.id);
                let seats = seats.or((is_same || self.quick).then_some(self.table.seats));
                self.table =
                    Table::set_up(self.table.next_number(), self.games, game, seats, *clock)?;
            }
            Command::Queue { wanted } => {
                self.queue.retain(|&other| other != doer);
                self.queue.extend(wanted.then_some(doer));
            }
            Command::AddComputer { level } => drop(self.enrol_computer(*level)),
            Command::Remove { member } => self.remove(*member),
            Command::GiveSeat { seat, member } => {
                *self.table.players.get_mut(seat.index()).ok_or_else(out_of_place)? = *member
            }
            Command::Rename { name } => self.members[index].name.clone_from(name),
            Command::Say { text } => add_line(&mut self.chat, &self.members[index], text),
        }
        let applied = &mut self.members[index].applied;
        applied.extend(id);
        if applied.len() > MAX_UNANSWERED {
            applied.pop_front();
        }
        Ok(())
    }

    fn enrol(&mut self, name: String, token_hash: String) -> &mut Membership {
        self.joined += 1;
        self.members.push_mut(Membership {
            id: MemberId(self.joined),
            name,
            token_hash,
            wins: 0,
            computer: None,
            stands_in: false,
            removed: false,
            applied: VecDeque::new(),
        })
    }

    fn enrol_computer(&mut self, level: Level) -> &mut Membership {
        let name = names::for_computer(|name| {
            self.members.iter().any(|other| !other.removed && other.name == name)
        });
        let member = self.enrol(name, String::new());
        member.computer = Some(level);
        member
    }

    /// Of two players, the other wins. Of more, the rest play on against a computer in that seat.
    fn forfeit(&mut self, seat: Seat, ending: Ending) -> Result<(), Refusal> {
        let seats = self.table.players.len();
        let Play::Turns(turns) = &mut self.table.play else { return Err(out_of_place()) };
        if let Some(clocks) = &mut turns.clocks
            && let Some(left) = clocks.left.get_mut(seat.index())
        {
            match ending {
                _ if seats > 2 => *left = 1000 * clocks.control.seconds,
                Ending::OutOfTime => *left = 0,
                _ => {}
            }
        }
        if seats > 2 {
            let stand_in = self.enrol_computer(Level::Medium);
            stand_in.stands_in = true;
            let id = stand_in.id;
            *self.table.players.get_mut(seat.index()).ok_or_else(out_of_place)? = id;
        } else {
            self.table.finish(
                (0..seats as u8).map(Seat).filter(|&other| other != seat).collect(),
                Some(ending),
            );
        }
        Ok(())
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
            member.removed |= member.stands_in;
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
