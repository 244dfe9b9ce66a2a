//! Reads the records of format 1. This file is frozen.
//!
//! Those records say what was asked, and left the outcome to the policy of their release. That policy
//! is kept here, and turns each record into the events that it stood for.

use serde_json::Value;

use super::event::Event;
use super::room::Room;
use super::setup::Setup;
use crate::games::{Game, Level, MoveMatch, Seat, Turn};
use crate::room::wire::member::MemberId;
use crate::room::wire::outcome::{Ending, Status};
use crate::room::wire::terms::{Offer, Proposal};

const MAX_PLIES: u32 = 2000;
const COMPUTERS: [&str; 8] =
    ["Bolt", "Cog", "Gizmo", "Rivet", "Sprocket", "Tinker", "Widget", "Ratchet"];

pub fn read(games: &[Game], facts: &[Value]) -> Option<Room> {
    let opened = facts.first()?.get("opened")?;
    let game = Game::find(games, opened["game"].as_str()?)?;
    let setup = Setup::plain(game.info.id, field(opened, "seats")?, None);
    let room = Room::new(setup, opened["quick"] == true);
    let mut reader = Reader { games, room, positions: Vec::new(), stand_ins: Vec::new() };
    for (index, fact) in facts.iter().enumerate().skip(1) {
        reader.read_fact(fact)?;
        reader.settle(&facts[index + 1..]);
    }
    Some(reader.room)
}

struct Reader<'a> {
    games: &'a [Game],
    room: Room,
    /// The turn game before each move and after the last, so that a takeback costs nothing.
    positions: Vec<MoveMatch>,
    /// The computers that have taken a seat over.
    stand_ins: Vec<MemberId>,
}

impl Reader<'_> {
    fn read_fact(&mut self, fact: &Value) -> Option<()> {
        let (kind, fields) = fact.as_object()?.iter().next()?;
        let event = match kind.as_str() {
            "joined" => Event::Joined {
                name: field(fields, "name")?,
                token_hash: field(fields, "token_hash")?,
            },
            "dropped" => Event::Left(field(fields, "member")?),
            "seated" => {
                let mut players = self.room.table.players.clone();
                players.push(field(fields, "member")?);
                Event::Seated(players)
            }
            "started" => return self.start(field(fields, "players")?),
            "ended" => return self.end(field(fields, "winners")?, None),
            "forfeited" => return self.forfeit(field(fields, "seat")?, field(fields, "ending")?),
            "dealt" => {
                let seed: String = field(fields, "seed")?;
                self.positions.last_mut().filter(|rules| rules.turn() == Turn::Chance)?.deal(&seed);
                Event::Dealt(seed)
            }
            "did" => {
                let member = field(fields, "member")?;
                let (running, spent) = (self.mover(), field(fields, "spent").unwrap_or(0));
                self.read_command(member, &fields["deed"])?;
                self.change_clock(running, &|left| left.saturating_sub(spent));
                let Some(id) = field(fields, "id") else { return Some(()) };
                Event::Applied(member, id)
            }
            _ => return None,
        };
        self.room.apply(&event);
        Some(())
    }

    fn read_command(&mut self, member: MemberId, fields: &Value) -> Option<()> {
        let (room, table) = (&self.room, &self.room.table);
        let seat = table.seat_of(member);
        let event = match fields["type"].as_str()? {
            "move" => return self.play(seat?, fields["move"].as_str()?),
            "resign" => return self.forfeit(seat?, Ending::Resigned),
            "offer" => Event::Offered(Offer { what: field(fields, "what")?, by: seat? }),
            "accept" if fields["what"] == "draw" => return self.end(vec![], Some(Ending::Agreed)),
            "accept" => {
                let asker = table.offer?.by;
                let ply = table.movers.iter().rposition(|&mover| mover == asker)?;
                self.positions.truncate(ply + 1);
                Event::TakenBack(ply as u32)
            }
            "decline" => Event::OfferLapsed,
            "rematch" => {
                let mut line_up = table.players.clone();
                if !self.positions.is_empty() {
                    line_up.rotate_left(1);
                }
                Event::Agreed { agreed: with(&room.agreed, member, true), line_up }
            }
            // Records of their own say what came of these.
            "claim" | "start" => return Some(()),
            "set_up" => {
                let game = Game::find(self.games, fields["game"].as_str()?)?;
                let kept =
                    (game.info.id == table.setup.game || room.quick).then_some(table.setup.seats);
                let seats = field(fields, "seats").or(kept).unwrap_or(*game.info.seats.end());
                let setup = Setup::plain(game.info.id, seats, field(fields, "clock")?);
                Event::Awaited(table.next_number(), setup, Vec::new())
            }
            "queue" => Event::Queued(with(&room.queue, member, fields["wanted"] == true)),
            "add_computer" => self.computer(field(fields, "level")?),
            "remove" => return self.remove(field(fields, "member")?),
            "give_seat" => {
                let (seat, to): (Seat, _) = (field(fields, "seat")?, field(fields, "member")?);
                let mut players = table.players.clone();
                *players.get_mut(seat.index())? = to;
                match table.status {
                    Status::Playing => Event::HandedOver(seat, to, Ending::Abandoned),
                    _ => Event::Seated(players),
                }
            }
            "rename" => Event::Renamed(member, field(fields, "name")?),
            "say" => Event::Said(member, field(fields, "text")?),
            _ => return None,
        };
        self.room.apply(&event);
        Some(())
    }

    /// Ends a match that its moves have decided, and starts the clocks once each seat has moved.
    fn settle(&mut self, later: &[Value]) {
        let table = &self.room.table;
        let Some(rules) = self.positions.last().filter(|_| table.status == Status::Playing) else {
            return;
        };
        match rules.turn() {
            Turn::Over { winners } if !goes_on(later) => _ = self.end(winners, None),
            _ if table.ply() >= MAX_PLIES => _ = self.end(Vec::new(), Some(Ending::TooLong)),
            _ if table.setup.clock.is_none() || table.timed_from.is_some() => {}
            _ if table.moves.len() >= table.players.len() => self.room.apply(&Event::ClocksStarted),
            _ => {}
        }
    }

    fn start(&mut self, players: Vec<MemberId>) -> Option<()> {
        let (number, setup) = (self.room.table.next_number(), self.room.table.setup.clone());
        let game = Game::find(self.games, &setup.game)?;
        let seats =
            u8::try_from(players.len()).ok().filter(|seats| game.info.seats.contains(seats))?;
        self.positions.clear();
        self.positions.extend(game.start(seats, &setup.options));
        for stand_in in std::mem::take(&mut self.stand_ins) {
            if !players.contains(&stand_in) {
                self.room.apply(&Event::Left(stand_in));
            }
        }
        self.room.apply(&Event::Started(number, setup, players));
        Some(())
    }

    fn play(&mut self, seat: Seat, typed: &str) -> Option<()> {
        let mut rules = self.positions.last()?.clone();
        let text = rules
            .play(seat, typed)
            .ok()
            .or_else(|| rules.replay(seat, typed).then(|| typed.into()))?;
        self.positions.push(rules);
        let table = &self.room.table;
        if let Some(clock) = table.setup.clock.filter(|_| table.timed_from.is_some()) {
            let increment = clock.increment.saturating_mul(1000);
            self.change_clock(Some(seat), &|left| left.saturating_add(increment));
        }
        let lapses = |offer: Offer| (offer.by == seat) == (offer.what == Proposal::Takeback);
        if self.room.table.offer.is_some_and(lapses) {
            self.room.apply(&Event::OfferLapsed);
        }
        self.room.apply(&Event::Moved(seat, text));
        Some(())
    }

    fn forfeit(&mut self, seat: Seat, cause: Ending) -> Option<()> {
        let table = &self.room.table;
        if table.players.len() <= 2 {
            let others = table.seated().map(|(other, _)| other).filter(|&other| other != seat);
            let winners = others.collect();
            self.change_clock((cause == Ending::OutOfTime).then_some(seat), &|_| 0);
            return self.end(winners, Some(cause));
        }
        let full = table.setup.clock.map_or(0, |clock| clock.seconds.saturating_mul(1000));
        self.change_clock(Some(seat), &|_| full);
        let stand_in = self.room.next_member();
        self.stand_ins.push(stand_in);
        self.room.apply(&self.computer(Level::Medium));
        self.room.apply(&Event::HandedOver(seat, stand_in, cause));
        Some(())
    }

    fn end(&mut self, winners: Vec<Seat>, ending: Option<Ending>) -> Option<()> {
        let table = Some(&self.room.table).filter(|table| table.status == Status::Playing)?;
        let is_played_out =
            self.positions.last().is_some_and(|rules| matches!(rules.turn(), Turn::Over { .. }));
        let revealed = table.seeds.len().saturating_sub(usize::from(!is_played_out)) as u32;
        let score = match winners.is_empty() && table.players.len() > 1 {
            true => Event::Drawn,
            false => Event::Won(winners.iter().filter_map(|&seat| table.player(seat)).collect()),
        };
        self.room.apply(&Event::Ended { winners, ending, revealed });
        self.room.apply(&score);
        for &stand_in in &self.stand_ins {
            self.room.apply(&Event::Removed(stand_in));
        }
        Some(())
    }

    fn remove(&mut self, member: MemberId) -> Option<()> {
        self.room.apply(&Event::Removed(member));
        let (room, table) = (&self.room, &self.room.table);
        let is_in_round = table.status == Status::Playing && self.positions.is_empty();
        if table.seat_of(member).is_some() && !is_in_round {
            let mut players = table.players.clone();
            players.retain(|&player| room.member(player).is_some_and(|member| !member.removed));
            self.room.apply(&Event::Awaited(table.next_number(), table.setup.clone(), players));
        }
        Some(())
    }

    fn computer(&self, level: Level) -> Event {
        let is_free = |name: &&str| {
            self.room.members.iter().all(|member| member.removed || member.name != *name)
        };
        Event::ComputerJoined(
            COMPUTERS.into_iter().find(is_free).unwrap_or("Computer").into(),
            level,
        )
    }

    /// Where only today's rules see the end of the game, it is the seat after the last to move.
    fn mover(&self) -> Option<Seat> {
        match self.positions.last()?.turn() {
            Turn::Of(seat) => Some(seat),
            _ => self.room.table.movers.last().map(|last| Seat(u8::from(last.0 == 0))),
        }
    }

    fn change_clock(&mut self, seat: Option<Seat>, change: &dyn Fn(u32) -> u32) {
        let mut clocks = self.room.table.time_left.clone();
        if let Some(left) = seat.and_then(|seat| clocks.get_mut(seat.index())) {
            *left = change(*left);
            self.room.apply(&Event::ClocksSet(clocks));
        }
    }
}

/// Whether the records show that the match went on. The rules of format 1 missed some repetitions in chess.
fn goes_on(later: &[Value]) -> bool {
    let verdict = |fact: &Value| match fact["did"]["deed"]["type"].as_str() {
        Some("move" | "resign" | "offer" | "accept" | "decline" | "claim") => Some(true),
        _ if fact.get("forfeited").is_some() => Some(true),
        _ => fact.get("started").map(|_| false),
    };
    later.iter().find_map(verdict) == Some(true)
}

fn field<T: serde::de::DeserializeOwned>(fields: &Value, key: &str) -> Option<T> {
    T::deserialize(&fields[key]).ok()
}

/// The list with the member at its end, or without the member.
fn with(list: &[MemberId], member: MemberId, is_in: bool) -> Vec<MemberId> {
    list.iter().copied().filter(|&other| other != member).chain(is_in.then_some(member)).collect()
}
