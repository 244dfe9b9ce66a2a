//! All that a room keeps. It changes only by applying events, live or from a store.

use serde::{Deserialize, Serialize};

use super::event::Event;
use super::setup::Setup;
use super::table::Table;
use crate::games::{Level, Transcript};
use crate::room::wire::json::is_default;
use crate::room::wire::member::MemberId;
use crate::room::wire::messages::MAX_UNANSWERED;
use crate::room::wire::outcome::{Ending, PastMatch, Status};
use crate::room::wire::snapshot::ChatLine;

/// The chat that a newcomer is shown. Both bounds together keep a welcome within one message.
const CHAT_LINES: usize = 50;
const CHAT_BYTES: usize = 16 * 1024;
const PAST_MATCHES: usize = 20;
/// The moves of the matches that are kept for their pages come to at most this many bytes. The oldest go first.
const SHELF_BYTES: usize = 1_200_000;

/// A checkpoint is this value as JSON, so a field that is added later needs a default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    /// Whether the room was opened for a quick match, between strangers.
    pub quick: bool,
    /// The members in the order in which they came, which is also that of their ids.
    pub members: Vec<Membership>,
    /// How many members there have ever been, which is also the newest one's id.
    pub joined: u32,
    pub chat: Vec<ChatLine>,
    pub draws: u32,
    /// The members who have asked for a seat.
    pub queue: Vec<MemberId>,
    pub table: Table,
    /// What the opener has proposed for the next match.
    pub proposal: Option<Setup>,
    /// The players of the next match as they were when the last of `agreed` agreed to it.
    pub line_up: Vec<MemberId>,
    pub agreed: Vec<MemberId>,
    /// The latest finished matches, oldest first.
    pub past: Vec<PastMatch>,
    #[serde(default)]
    pub is_locked: bool,
    #[serde(default)]
    pub is_closed: bool,
    /// The seconds for each turn.
    #[serde(default)]
    pub turn_limit: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sitting_out: Vec<MemberId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rotates: bool,
    /// The players, from the one who has played the most matches in a row.
    #[serde(default, skip_serializing_if = "is_default")]
    pub veterans: Vec<MemberId>,
    /// Past matches by their numbers, with moves that only their rules may show.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shelf: Vec<(u32, Transcript)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Membership {
    pub id: MemberId,
    pub name: String,
    /// The hash of the member's token. A computer's is empty.
    pub token_hash: String,
    pub computer: Option<Level>,
    pub wins: u32,
    #[serde(default)]
    pub points: u32,
    /// A removed member is remembered, so that their token draws an explanation.
    pub removed: bool,
    /// The ids of their last commands that were applied, rising.
    pub applied: Vec<u32>,
    #[serde(default)]
    pub is_screen: bool,
    /// The member whose [`rank`](Self::rank) this one has taken over.
    #[serde(default)]
    rank_of: Option<MemberId>,
}

impl Membership {
    /// Of the people present, the one with the lowest is the opener. At first it is the order of arrival.
    pub fn rank(&self) -> u32 {
        self.rank_of.unwrap_or(self.id).0
    }
}

impl Room {
    pub fn new(setup: Setup, quick: bool) -> Self {
        Self {
            quick,
            members: Vec::new(),
            joined: 0,
            chat: Vec::new(),
            draws: 0,
            queue: Vec::new(),
            table: Table::new(1, setup, Status::Waiting, Vec::new()),
            proposal: None,
            line_up: Vec::new(),
            agreed: Vec::new(),
            past: Vec::new(),
            is_locked: false,
            is_closed: false,
            turn_limit: None,
            sitting_out: Vec::new(),
            rotates: false,
            veterans: Vec::new(),
            shelf: Vec::new(),
        }
    }

    pub fn member(&self, id: MemberId) -> Option<&Membership> {
        self.members.binary_search_by_key(&id, |member| member.id).ok().map(|at| &self.members[at])
    }

    pub fn member_with(&self, token_hash: &str) -> Option<&Membership> {
        self.members.iter().find(|member| member.token_hash == token_hash)
    }

    pub fn is_computer(&self, id: MemberId) -> bool {
        self.member(id).is_some_and(|member| member.computer.is_some())
    }

    /// The id of the member who joins next.
    pub fn next_member(&self) -> MemberId {
        MemberId(self.joined.saturating_add(1))
    }

    pub fn next_setup(&self) -> &Setup {
        self.proposal.as_ref().unwrap_or(&self.table.setup)
    }

    /// Applying an event cannot fail. One that names a member or a seat that is not there does nothing.
    pub fn apply(&mut self, event: &Event) {
        let table = &mut self.table;
        match event {
            Event::Joined { name, token_hash } => self.add_member(name, token_hash, None),
            Event::ComputerJoined(name, level) => self.add_member(name, "", Some(*level)),
            Event::BecameScreen(id) => self.change(*id, &|member| member.is_screen = true),
            Event::RanksSwapped(one, other) => {
                let ranks =
                    [other, one].map(|&id| self.member(id).map(|member| MemberId(member.rank())));
                self.change(*one, &|member| member.rank_of = ranks[0]);
                self.change(*other, &|member| member.rank_of = ranks[1]);
            }
            Event::Closed => {
                let setup = table.setup.clone();
                *self = Self { is_closed: true, ..Self::new(setup, false) };
            }
            Event::Locked(is_locked) => self.is_locked = *is_locked,
            Event::TurnsLimited(seconds) => {
                (self.turn_limit, table.missed, table.overrun) = (*seconds, Vec::new(), Vec::new());
            }
            Event::ScoreReset => {
                self.members.iter_mut().for_each(|member| (member.wins, member.points) = (0, 0));
                self.draws = 0;
            }
            Event::Left(id) => {
                table.web.forget(*id);
                self.sitting_out.retain(|other| other != id);
                self.members.retain(|member| member.id != *id);
                self.leave_queue(&[*id]);
            }
            Event::Removed(id) => {
                self.change(*id, &|member| member.removed = true);
                self.leave_queue(&[*id]);
            }
            Event::Readmitted(id) => self.change(*id, &|member| member.removed = false),
            Event::Renamed(id, name) => self.change(*id, &|member| member.name.clone_from(name)),
            Event::Said(id, text) => self.add_line(*id, text),
            Event::Applied(id, command) => self.change(*id, &|member| {
                member.applied.push(*command);
                keep_last(&mut member.applied, MAX_UNANSWERED);
            }),
            Event::Queued(queue) => self.queue.clone_from(queue),
            Event::SatOut(members) => self.sitting_out.clone_from(members),
            Event::Rotated(rotates) => self.rotates = *rotates,
            Event::Shelved => self.shelve(),

            Event::Proposed(setup) => {
                (self.proposal, self.line_up, self.agreed) = (Some(setup.clone()), vec![], vec![]);
            }
            Event::Agreed { agreed, line_up } => {
                (self.line_up, self.agreed) = (line_up.clone(), agreed.clone());
            }
            Event::Awaited(number, setup, players) => {
                self.set_table(Table::new(
                    *number,
                    setup.clone(),
                    Status::Waiting,
                    players.clone(),
                ));
            }
            Event::Seated(players) => table.players.clone_from(players),
            Event::Started(number, setup, players) => {
                self.set_table(Table::new(
                    *number,
                    setup.clone(),
                    Status::Playing,
                    players.clone(),
                ));
                self.leave_queue(players);
                self.veterans.retain(|veteran| players.contains(veteran));
                let newcomers: Vec<_> =
                    players.iter().filter(|player| !self.veterans.contains(player)).collect();
                self.veterans.extend(newcomers);
            }

            Event::Moved(seat, text) => table.add_move(*seat, text),
            Event::TurnMissed(seat) => {
                table.missed.push(*seat);
                table.overrun.push(*seat);
            }
            Event::Returned(seat) => table.forgive(*seat),
            Event::Dealt(seed) => table.seeds.push(seed.clone()),
            Event::Saved(tick, state) => table.saved = Some((*tick, state.clone())),
            Event::Dated(date) => {
                (table.date, table.turn_date) = (table.date.or(Some(*date)), Some(*date))
            }
            Event::ClocksStarted => table.timed_from = Some(table.ply()),
            Event::ClocksSet(left) => table.time_left.clone_from(left),
            Event::Offered(offer) => table.add_offer(*offer),
            Event::OfferDeclined => table.declined = table.offer.take(),
            Event::OfferLapsed => table.offer = None,
            Event::TakenBack(ply) => table.take_back(*ply),
            Event::HandedOver(seat, to, cause) => {
                let name = table.player(*seat).map(|player| self.name_of(player));
                self.table.hand_over(*seat, *to, name.unwrap_or_default(), *cause);
                self.leave_queue(&[*to]);
            }
            Event::Ended { winners, ending, revealed } => {
                table.end(winners, *ending, *revealed);
                self.add_to_past();
            }
            Event::Appended { member, writer, count, updates } => {
                table.web.append(*member, *writer, *count, updates)
            }
            Event::Noted(notes) => table.web.notes.update(notes.clone()),
            Event::Reported(seat, standings) => table.web.reports.push((*seat, standings.clone())),
            Event::ScreenChosen(screen) => table.web.screen = Some(*screen),
            Event::ControllersGiven(holders) => table.web.holders.clone_from(holders),
            Event::Ranked(standings) => table.standings = Some(standings.clone()),
            Event::Sealed => table.is_sealed = true,
            Event::Scored(gains) => {
                for &(id, points) in gains {
                    self.change(id, &|member| member.points = member.points.saturating_add(points));
                }
            }
            Event::Won(winners) => {
                for &id in winners {
                    self.change(id, &|member| member.wins = member.wins.saturating_add(1));
                }
            }
            Event::Drawn => self.draws = self.draws.saturating_add(1),
        }
    }

    fn name_of(&self, id: MemberId) -> String {
        self.member(id).map(|member| member.name.clone()).unwrap_or_default()
    }

    fn change(&mut self, id: MemberId, change: &dyn Fn(&mut Membership)) {
        self.members.iter_mut().filter(|member| member.id == id).for_each(change);
    }

    fn add_member(&mut self, name: &str, token_hash: &str, computer: Option<Level>) {
        let id = self.next_member();
        self.joined = id.0;
        self.members.push(Membership {
            id,
            name: name.into(),
            token_hash: token_hash.into(),
            computer,
            wins: 0,
            points: 0,
            removed: false,
            applied: Vec::new(),
            is_screen: false,
            rank_of: None,
        });
    }

    fn leave_queue(&mut self, members: &[MemberId]) {
        self.queue.retain(|member| !members.contains(member));
    }

    fn set_table(&mut self, table: Table) {
        (self.table, self.proposal, self.line_up, self.agreed) = (table, None, vec![], vec![]);
    }

    fn add_line(&mut self, from: MemberId, text: &str) {
        let number = self.chat.last().map_or(1, |line| line.number.saturating_add(1));
        self.chat.push(ChatLine { number, from, name: self.name_of(from), text: text.into() });
        keep_last(&mut self.chat, CHAT_LINES);
        while self.chat.iter().map(|line| line.text.len()).sum::<usize>() > CHAT_BYTES {
            self.chat.remove(0);
        }
    }

    /// A match that was called off before any move leaves nothing to remember.
    fn add_to_past(&mut self) {
        let table = &self.table;
        if table.ending == Some(Ending::CalledOff) && table.moves.is_empty() {
            return;
        }
        let plies = if table.is_sealed { 0 } else { table.moves.len() };
        self.past.push(PastMatch {
            number: table.number,
            game: table.setup.game.clone(),
            names: table.players.iter().map(|&player| self.name_of(player)).collect(),
            winners: table.winners.clone(),
            ending: table.ending,
            handovers: table.handovers.clone(),
            version: table.setup.version,
            options: table.setup.options.clone(),
            standings: table.standings.clone(),
            plies: plies as u32,
            has_pages: false,
            clock: table.setup.clock,
            date: table.date,
            moves: table.moves[..plies].into(),
            movers: table.movers.iter().copied().take(plies).collect(),
            chance: table.revealed_seeds().into(),
        });
        keep_last(&mut self.past, PAST_MATCHES);
        self.shelf.retain(|(number, _)| self.past.iter().any(|past| past.number == *number));
    }

    fn shelve(&mut self) {
        self.shelf.push((self.table.number, self.table.transcript()));
        while self.shelf.iter().flat_map(|(_, kept)| &kept.moves).map(String::len).sum::<usize>()
            > SHELF_BYTES
        {
            self.shelf.remove(0);
        }
    }
}

/// Drops the oldest item once there are too many. Call it after each push.
fn keep_last<T>(items: &mut Vec<T>, most: usize) {
    if items.len() > most {
        items.remove(0);
    }
}
