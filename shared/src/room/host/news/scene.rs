//! What each viewer may know of a room as it stands.

use serde::Serialize;
use serde_json::json;

use super::cleared::Cleared;
use crate::Time;
use crate::games::{Game, Playthrough, Seat};
use crate::room::host::live_room::LiveRoom;
use crate::room::host::play::Play;
use crate::room::policy::deadlines::{self, Wait};
use crate::room::policy::{
    Situation, actions, claim_outcome, clocks, couch, seating, secrets, turn_limit,
};
use crate::room::state::{Event, Membership};
use crate::room::wire::code::{RoomCode, Token};
use crate::room::wire::command::Command;
use crate::room::wire::json::is_default;
use crate::room::wire::member::{Knock, Member, MemberId};
use crate::room::wire::messages::{Moved, ToGuest};
use crate::room::wire::outcome::{Page, Status};
use crate::room::wire::snapshot::{HIDDEN_MOVE, Match, NextMatch, Pause, Position, Snapshot};
use crate::room::wire::terms::Clocks;
use crate::room::wire::web::{Cast, Notes, PadState, Stretch, Web, WebToGuest};

/// The least that the guests must be told, from the smallest to the largest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum News {
    Nothing,
    /// Who is in the room has changed. A snapshot follows soon.
    Roster,
    LastLine,
    LastMove,
    Everything,
}

impl News {
    pub fn of(events: &[Event]) -> Self {
        let kind = |event: &Event| match event {
            Event::Applied(..) | Event::Appended { .. } | Event::Saved(..) | Event::Dated(_) => {
                Self::Nothing
            }
            Event::Joined { .. }
            | Event::BecameScreen(_)
            | Event::Renamed(..)
            | Event::Queued(_)
            | Event::Seated(_)
            | Event::Left(_) => Self::Roster,
            Event::Said(..) => Self::LastLine,
            Event::Moved(..) | Event::ClocksSet(_) => Self::LastMove,
            _ => Self::Everything,
        };
        events.iter().map(kind).max().unwrap_or(Self::Nothing)
    }
}

/// The part of a snapshot that time alone can change. News of a move cannot update it.
#[derive(Default, PartialEq)]
pub struct Waits {
    overdue: Vec<MemberId>,
    has_countdown: bool,
    stands_still: bool,
}

/// The part of a snapshot that grows with the room. It is the same for every viewer.
#[derive(Clone, Serialize)]
pub struct Roster {
    members: Vec<Member>,
    #[serde(skip_serializing_if = "is_default")]
    queue: Vec<MemberId>,
}

/// A room as it stands, ready to be shown to each viewer.
pub struct Scene<'a> {
    code: RoomCode,
    pub situation: Situation<'a>,
    pub play: &'a Play,
}

impl<'a> Scene<'a> {
    pub fn of(code: RoomCode, room: &'a LiveRoom, now: Time) -> Self {
        Self { code, situation: room.situation(now), play: &room.play }
    }

    pub fn welcome(&self, viewer: MemberId, token: Token) -> Cleared {
        let room = self.situation.room;
        let last_id = room.member(viewer).and_then(|member| member.applied.last());
        let next_id = last_id.map_or(1, |id| id.saturating_add(1));
        let chat = if self.hears_chat(viewer) { room.chat.clone() } else { Vec::new() };
        Cleared(ToGuest::Welcome { room: self.code, token, next_id, chat })
    }

    /// The newest chat line, and those of the viewers who may hear it.
    pub fn last_line<T>(
        &self,
        viewers: impl Iterator<Item = (MemberId, T)>,
    ) -> Option<(Cleared, impl Iterator<Item = T>)> {
        let line = Cleared(ToGuest::Said(self.situation.room.chat.last()?.clone()));
        Some((line, viewers.filter(|(viewer, _)| self.hears_chat(*viewer)).map(|(_, link)| link)))
    }

    /// Everyone may see a reaction.
    pub fn reaction(&self, from: MemberId, what: String) -> Cleared {
        Cleared(ToGuest::Reacted { from, what })
    }

    /// In a tick game a pointer would take a tick's place on the link, and without turns it could give a secret move away.
    pub fn pointers(&self, at: &[Option<String>]) -> Option<Cleared> {
        self.has_turns().then(|| Cleared(ToGuest::Pointers { at: at.into() }))
    }

    /// The last ticks, if a message is due after this one.
    pub fn ticks(&self, viewer: MemberId) -> Option<Cleared> {
        let round = self.play.round().filter(|round| round.is_told())?;
        Some(Cleared(ToGuest::Ticks(round.news_for(self.situation.table().seat_of(viewer)))))
    }

    /// Every member may read a web game's log.
    pub fn log(&self, stretch: Stretch) -> Cleared {
        self.of_web_game(WebToGuest::Log(stretch))
    }

    /// As with updates, a spectator's copy of a game with seats has no say.
    pub fn cast(&self, from: MemberId, cast: Cast) -> Option<Cleared> {
        let table = self.situation.table();
        let has_say = self.situation.is_person(from)
            && (table.setup.seats == 0 || table.seat_of(from).is_some());
        (has_say && self.situation.is_web())
            .then(|| self.of_web_game(WebToGuest::Cast { from, cast }))
    }

    /// Gives the screen that runs the couch game, and what it is told of a holder's or the opener's phone.
    pub fn pad(&self, from: MemberId, state: PadState) -> Option<(MemberId, Cleared)> {
        let web = &self.situation.table().web;
        let has_say = web.holders.contains(&Some(from)) || self.situation.opener() == Some(from);
        Some((web.screen.filter(|_| has_say)?, self.of_web_game(WebToGuest::Pad { from, state })))
    }

    fn of_web_game(&self, message: WebToGuest) -> Cleared {
        Cleared(ToGuest::Web(Web { number: self.situation.table().number, message }))
    }

    /// The past matches. Only one comes with its moves, so that the list fits a message.
    pub fn history(&self, with_moves: Option<u32>) -> Cleared {
        let mut matches = self.situation.room.past.clone();
        for past in matches.iter_mut().filter(|past| Some(past.number) != with_moves) {
            (past.moves, past.movers, past.chance) = Default::default();
        }
        for past in &mut matches {
            past.has_pages = match past.number == self.situation.table().number {
                true => self.play.rules().is_some_and(|rules| rules.page(1).is_some()),
                false => self.situation.room.shelf.iter().any(|(number, _)| *number == past.number),
            };
        }
        Cleared(ToGuest::History { matches })
    }

    /// The rules decide what their pages show, and show the same to all.
    pub fn page(&self, number: u32, page: u32) -> Option<Cleared> {
        let room = self.situation.room;
        let view = if number == room.table.number {
            self.play.rules()?.page(page)?
        } else {
            let (past, (_, transcript)) = room
                .past
                .iter()
                .find(|past| past.number == number)
                .zip(room.shelf.iter().find(|kept| kept.0 == number))?;
            let game = Game::find(self.situation.games, &past.game)
                .filter(|game| game.info.version == past.version)?;
            Playthrough::of(game, transcript)?.rules.page(page)?
        };
        Some(Cleared(ToGuest::Page(Page { number, page, view })))
    }

    pub fn peek(&self, viewer: MemberId) -> Cleared {
        let last_line = self
            .situation
            .room
            .chat
            .iter()
            .rfind(|line| line.from != viewer && self.hears_chat(viewer));
        self.complete(
            Snapshot {
                last_line: last_line.map_or(0, |line| line.number),
                ..self.own_part(viewer)
            },
            self.roster(),
        )
    }

    /// Puts the three parts of a snapshot together.
    pub(super) fn complete(&self, mut own: Snapshot, roster: Roster) -> Cleared {
        let (shown, position) = (&self.shown_moves(own.you), &mut own.current.position);
        position.moves = (0..shown.len()).map(|ply| self.move_at(ply, shown).into()).collect();
        position.movers = self.movers().into();
        Cleared(ToGuest::Snapshot(Box::new(Snapshot {
            members: roster.members,
            queue: roster.queue,
            ..own
        })))
    }

    pub(super) fn roster(&self) -> Roster {
        let (room, waits) = (self.situation.room, deadlines::waits(&self.situation));
        let is_listed =
            |member: &&Membership| !member.removed || room.table.seat_of(member.id).is_some();
        let listed = room.members.iter().filter(is_listed);
        let members = listed.map(|member| self.member(member, &waits)).collect();
        Roster { members, queue: room.queue.clone() }
    }

    /// For each move, whether the viewer is shown it. A closed match shows none.
    pub(super) fn shown_moves(&self, viewer: MemberId) -> Vec<bool> {
        let seat = self.situation.table().seat_of(viewer);
        self.play.rules().map(|_| secrets::shown_moves(&self.situation, seat)).unwrap_or_default()
    }

    pub(super) fn move_at(&self, ply: usize, shown: &[bool]) -> &str {
        if shown[ply] { &self.situation.table().moves[ply] } else { HIDDEN_MOVE }
    }

    /// The seat behind each move, unless that follows from the turns.
    pub(super) fn movers(&self) -> &[Seat] {
        let is_told = self.play.rules().is_some() && !self.has_turns();
        if is_told { &self.situation.table().movers } else { &[] }
    }

    /// A snapshot without its roster and its moves, so that its cost grows with neither.
    pub(super) fn own_part(&self, viewer: MemberId) -> Snapshot {
        let (situation, room, table) =
            (&self.situation, self.situation.room, self.situation.table());
        let actions = actions(situation, viewer);
        let events_of =
            |wanted: Command| Some(&actions.iter().find(|(command, _)| *command == wanted)?.1);
        let removed = actions.iter().filter_map(|(command, _)| match command {
            Command::Readmit { member } => Some(self.member(room.member(*member)?, &[])),
            _ => None,
        });
        let knocks =
            situation.at_the_door.iter().take_while(|_| situation.opener() == Some(viewer));
        let knocks = knocks.map(|newcomer| Knock {
            id: newcomer.knock(),
            name: newcomer.name.clone(),
            screen: newcomer.is_screen,
        });
        let has_next = table.status != Status::Playing || events_of(Command::Start).is_some();
        let next = has_next.then(|| self.next_match());
        Snapshot {
            room: self.code,
            you: viewer,
            opener: situation.opener(),
            grace: situation.grace.as_secs() as u32,
            members: Vec::new(),
            removed: removed.collect(),
            knocks: knocks.collect(),
            draws: room.draws,
            quick: room.quick,
            locked: room.is_locked,
            turn_limit: room.turn_limit,
            sitting_out: room.sitting_out.clone(),
            rotates: room.rotates,
            queue: Vec::new(),
            current: self.current_match(viewer),
            next,
            claim: events_of(Command::Claim).and_then(|events| claim_outcome(events)),
            actions: actions.iter().map(|(command, _)| command.action()).collect(),
            past: room.past.len() as u32,
            last_line: 0,
        }
    }

    /// The last move, unless the game has secrets. `with_actions` names a viewer whose actions it has changed.
    pub fn last_move(&self, with_actions: Option<MemberId>) -> Option<Cleared> {
        let table = self.situation.table();
        self.situation.game().filter(|game| !game.info.has_secrets)?;
        let (text, earlier) = table.moves.split_last()?;
        let list = |viewer| {
            actions(&self.situation, viewer).iter().map(|(command, _)| command.action()).collect()
        };
        Some(Cleared(ToGuest::Moved(Moved {
            number: table.number,
            ply: earlier.len() as u32,
            text: text.clone(),
            accepted: None,
            left: table.timed_from.map(|_| table.time_left.clone()),
            actions: with_actions.map(list),
        })))
    }

    /// A shared screen is read by whoever passes, and anyone with the code can pose as one.
    fn hears_chat(&self, viewer: MemberId) -> bool {
        self.situation.room.member(viewer).is_some_and(|member| !member.is_screen)
    }

    fn has_turns(&self) -> bool {
        self.situation.game().is_some_and(|game| game.info.has_turns)
    }

    /// Draws a view as text. A host in a browser has no code for that.
    pub(super) fn draw(&self, _view: &serde_json::Value) -> Option<String> {
        #[cfg(not(target_arch = "wasm32"))]
        return self.situation.game()?.draw(_view);
        #[cfg(target_arch = "wasm32")]
        None
    }

    pub fn waits(&self) -> Waits {
        let situation = &self.situation;
        let is_shown = |wait: &Wait| wait.is_shown && wait.overdue_at > situation.now;
        Waits {
            overdue: deadlines::overdue(situation),
            has_countdown: deadlines::called_off_at(situation).is_some()
                || turn_limit::ends_at(situation).is_some()
                || deadlines::waits(situation).iter().any(is_shown),
            stands_still: deadlines::stands_still(situation),
        }
    }

    fn member(&self, member: &Membership, waits: &[Wait]) -> Member {
        let own = || waits.iter().filter(|wait| wait.member == member.id);
        let overdue = own().any(|wait| wait.overdue_at <= self.situation.now);
        let countdown = own().find(|wait| wait.is_shown && !overdue);
        Member {
            id: member.id,
            name: member.name.clone(),
            present: self.situation.is_here(member.id),
            overdue,
            overdue_in: countdown.map(|wait| self.millis_until(wait.overdue_at)),
            computer: member.computer,
            wins: member.wins,
            points: member.points,
            screen: member.is_screen,
        }
    }

    fn current_match(&self, viewer: MemberId) -> Match {
        let (situation, table) = (&self.situation, self.situation.table());
        let seat = table.seat_of(viewer);
        let seats =
            || table.seated().map(|(seat, _)| seat).filter(|_| table.status == Status::Playing);
        let clocks = |control| Clocks {
            control,
            left: clocks::time_left(situation),
            running: clocks::running(situation),
        };
        Match {
            number: table.number,
            game: table.setup.game.clone(),
            version: table.setup.version,
            options: table.setup.options.clone(),
            seats: table.setup.seats,
            players: table.players.clone(),
            seat,
            status: table.status,
            winners: table.winners.clone(),
            standings: table.standings.clone(),
            ending: table.ending,
            clocks: table.setup.clock.map(clocks),
            date: table.date,
            offer: table.offer,
            declined: table.declined,
            called_off_in: deadlines::called_off_at(situation).map(|time| self.millis_until(time)),
            phase_ends_in: deadlines::phase_ends_at(situation)
                .or(turn_limit::ends_at(situation))
                .map(|time| self.millis_until(time)),
            pause: situation.halt.map(|halt| Pause {
                awaited: halt.awaited.clone(),
                ends_in: halt.ends_at.map(|time| self.millis_until(time)),
                restarted: halt.is_restart,
            }),
            missed: seats().filter(|seat| table.missed.contains(seat)).collect(),
            idle: seats().filter(|&seat| turn_limit::is_idle(situation, seat)).collect(),
            handovers: table.handovers.clone(),
            takebacks: table.takebacks,
            chance: table.revealed_seeds().into(),
            position: match self.play {
                Play::Closed(_) => Position::default(),
                Play::Moves(rules) => Position::of(rules, Vec::new(), situation.acting(), seat),
                Play::Web => {
                    let Notes { info, summary } = &table.web.notes;
                    let view = json!({"seed": table.seeds.first(), "info": info, "summary": summary, "reported": !table.web.reports.is_empty(),
                        "screen": table.web.screen, "holders": couch::holders(situation)});
                    Position { view, ..Position::default() }
                }
                Play::Ticks(round) => {
                    round.position(seat.filter(|_| table.status == Status::Playing))
                }
            },
        }
    }

    fn next_match(&self) -> NextMatch {
        let (setup, players) =
            (self.situation.room.next_setup(), seating::line_up(&self.situation));
        let agreed = seating::agreed(&self.situation, &players);
        NextMatch {
            game: setup.game.clone(),
            seats: setup.seats,
            options: setup.options.clone(),
            clock: setup.clock,
            players,
            agreed,
        }
    }

    fn millis_until(&self, time: Time) -> u32 {
        (time - self.situation.now).as_millis().try_into().unwrap_or(u32::MAX)
    }
}
