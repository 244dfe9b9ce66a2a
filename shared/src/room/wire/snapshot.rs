//! A room as one member sees it.

use serde::{Deserialize, Serialize};

use super::code::RoomCode;
use super::command::Command;
use super::json::{first_version, is_default, is_first_version};
use super::member::{Knock, Member, MemberId};
use super::outcome::{Ending, Handover, Status};
use super::terms::{Clocks, Offer, TimeControl};
use crate::games::{MoveMatch, Options, Seat, Standings, Transcript};

/// Stands for a move that the viewer is not shown.
pub const HIDDEN_MOVE: &str = "?";

/// All of a room but its chat, as one member sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snapshot {
    /// The room's code.
    pub room: RoomCode,
    /// The viewer.
    pub you: MemberId,
    /// Who has the opener's powers: of the people present, the one who came first or was handed that place.
    pub opener: Option<MemberId>,
    /// The seconds after which a player who is away is [overdue](Member::overdue).
    pub grace: u32,
    /// Players and spectators, in the order in which they came.
    pub members: Vec<Member>,
    /// How many of the room's matches nobody won.
    pub draws: u32,
    /// Whether the room was opened for a quick match, between strangers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quick: bool,
    /// Whether newcomers are kept out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// The seconds after which a computer takes a player's turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn_limit: Option<u32>,
    /// The spectators who have asked for a seat, in turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub queue: Vec<MemberId>,
    /// Those who sit out until they [ask for a seat](Command::Queue).
    #[serde(default, skip_serializing_if = "is_default")]
    pub sitting_out: Vec<MemberId>,
    /// Whether everyone plays in turn. Otherwise the winner stays.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rotates: bool,
    /// The match that is awaited, running or just over.
    #[serde(rename = "match")]
    pub current: Match,
    /// The match that would start next. There is none while a match is under way, unless the viewer
    /// could [`Start`](Command::Start) it all the same.
    #[serde(default, skip_serializing_if = "is_default")]
    pub next: Option<NextMatch>,
    /// The [`action`](Command::action) of each command that the host would now act on if the viewer
    /// gave it. The viewer's moves are in [`Position::legal`] instead.
    #[serde(default)]
    pub actions: Vec<String>,
    /// What a [`Claim`](Command::Claim) would lead to, if the viewer may make one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub claim: Option<Claim>,
    /// Those whom the viewer could [`Readmit`](Command::Readmit).
    #[serde(default, skip_serializing_if = "is_default")]
    pub removed: Vec<Member>,
    /// For the opener: those who wait to be let in, as newcomers do once someone has been removed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub knocks: Vec<Knock>,
    /// How many finished matches the room keeps in its [history](crate::room::Guest::history).
    #[serde(default, skip_serializing_if = "is_default")]
    pub past: u32,
    /// In the answer to a peek, the number of the newest chat line that is not the viewer's own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_line: u32,
}

/// The match that a room would play next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NextMatch {
    /// The game's id.
    pub game: String,
    /// The most who can play.
    pub seats: u8,
    /// The values of the game's options.
    #[serde(default, skip_serializing_if = "is_default")]
    pub options: Options,
    /// The time control, if the match is to be timed.
    pub clock: Option<TimeControl>,
    /// Who would have each seat.
    pub players: Vec<MemberId>,
    /// The members who have agreed to this match, with [`Command::Rematch`].
    pub agreed: Vec<MemberId>,
}

/// What follows when a member stops waiting for those who are [overdue](Member::overdue).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Claim {
    /// The member wins.
    Win,
    /// The match is drawn, because the rules leave the member no way to win.
    Draw,
    /// The match is called off, with no score.
    CallOff,
    /// Computers take the seats, and the match goes on.
    SeatComputers,
    /// The next match starts without them.
    Start,
    /// The phase ends without their moves, and they keep their seats.
    GoOn,
    /// An outcome from a later version.
    #[serde(other)]
    Other,
}

/// One match as one member sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Match {
    /// Counts the room's matches from 1.
    pub number: u32,
    /// The game's id.
    pub game: String,
    /// The version of the game's rules.
    #[serde(default = "first_version", skip_serializing_if = "is_first_version")]
    pub version: u32,
    /// The values of the game's options.
    #[serde(default, skip_serializing_if = "is_default")]
    pub options: Options,
    /// The most who can play. If that was chosen, or is two, the match starts by itself once so many are seated.
    pub seats: u8,
    /// Who has each seat.
    pub players: Vec<MemberId>,
    /// The viewer's seat. A spectator has none.
    pub seat: Option<Seat>,
    /// The stage that the match has reached.
    pub status: Status,
    /// The seats that won, once the match is over. There are none in a draw, or in a match that was called off.
    pub winners: Vec<Seat>,
    /// The result in full, where there is more to say than who won.
    #[serde(default, skip_serializing_if = "is_default")]
    pub standings: Option<Standings>,
    /// How the match ended, if not by the game's own rules.
    pub ending: Option<Ending>,
    /// The players' clocks, if the match is timed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clocks: Option<Clocks>,
    /// When it began, in seconds after 1970.
    #[serde(default, skip_serializing_if = "is_default")]
    pub date: Option<u32>,
    /// A draw or a takeback that awaits its answer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offer: Option<Offer>,
    /// An offer that was turned down since the last move.
    #[serde(default, skip_serializing_if = "is_default")]
    pub declined: Option<Offer>,
    /// The milliseconds in which the mover must make a first move, or else the match is called off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub called_off_in: Option<u32>,
    /// The milliseconds until the present phase's deadline, or else until the room's limit on turns.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase_ends_in: Option<u32>,
    /// Why a round stands still, if it does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pause: Option<Pause>,
    /// The seats whose last turn ran past the limit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub missed: Vec<Seat>,
    /// The seats that a computer plays for until their players [`Return`](Command::Return).
    #[serde(default, skip_serializing_if = "is_default")]
    pub idle: Vec<Seat>,
    /// The seats that changed hands during the match, in order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub handovers: Vec<Handover>,
    /// How many takebacks there have been.
    #[serde(default, skip_serializing_if = "is_default")]
    pub takebacks: u32,
    /// Once it is over, the seeds of its chance, for a [`Playthrough`](crate::games::Playthrough).
    #[serde(default, skip_serializing_if = "is_default")]
    pub chance: Vec<String>,
    /// The state of play.
    pub position: Position,
}

/// A round that waits for its players, or counts down now that they are back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pause {
    /// The seats whose players are away, or are not looking.
    pub awaited: Vec<Seat>,
    /// The milliseconds until the round goes on, if that is known.
    pub ends_in: Option<u32>,
    /// Whether the host has started again, and taken the round up from its last change of score.
    pub restarted: bool,
}

/// All that a viewer needs in order to play without the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Position {
    /// The moves so far. Their count is the ply. One that is secret is `?`, as are the older of very long ones.
    pub moves: Vec<String>,
    /// Unless the game has turns, the seat that made each move. A deadline that passed is a move by seat 255.
    #[serde(default, skip_serializing_if = "is_default")]
    pub movers: Vec<Seat>,
    /// The seats that may move, if there are several. [`acting`](Self::acting) reads it.
    #[serde(default, skip_serializing_if = "is_default", rename = "acting")]
    pub(crate) several: Vec<Seat>,
    /// In a tick game, the ticks so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tick: Option<u32>,
    /// The checksum of the state, in a tick game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checksum: Option<u32>,
    /// Whose turn it is, while the match is under way. Of several, it is the viewer or else the first.
    pub to_move: Option<Seat>,
    /// The viewer's moves. Empty unless it is the viewer's turn, and then if the move is to be typed.
    pub legal: Vec<String>,
    /// The game's own view for this viewer.
    pub view: serde_json::Value,
    /// The view drawn as text, for a viewer who lacks the game's rules.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Option<String>,
}

/// Something that a member said.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChatLine {
    /// Counts the room's lines from 1.
    pub number: u32,
    /// Who said it.
    pub from: MemberId,
    /// Their name at the time.
    pub name: String,
    /// What they said.
    pub text: String,
}

impl Snapshot {
    /// Whether this member has agreed to the next match.
    pub fn has_agreed(&self, member: MemberId) -> bool {
        self.next.as_ref().is_some_and(|next| next.agreed.contains(&member))
    }

    /// The member with this id.
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// Whether the viewer has the opener's powers.
    pub fn is_opener(&self) -> bool {
        self.opener == Some(self.you)
    }

    /// Whether the host would now act on this command from the viewer. The rules may yet refuse a typed move.
    pub fn allows(&self, command: &Command) -> bool {
        match command {
            Command::Move { text } => match &self.current.position.legal[..] {
                [] => self.current.is_own_turn(),
                legal => legal.contains(text),
            },
            other => self.actions.contains(&other.action()),
        }
    }

    /// The member in a seat.
    pub fn player(&self, seat: Seat) -> Option<&Member> {
        self.member(*self.current.players.get(seat.index())?)
    }

    /// The seated members, in the order of their seats.
    pub fn players(&self) -> impl Iterator<Item = (Seat, &Member)> {
        (0..self.current.seats).filter_map(|seat| Some((Seat(seat), self.player(Seat(seat))?)))
    }

    /// The members who are present and have no seat.
    pub fn spectators(&self) -> impl Iterator<Item = &Member> {
        let watching = |member: &&Member| {
            member.present && !member.screen && !self.current.players.contains(&member.id)
        };
        self.members.iter().filter(watching)
    }
}

impl Match {
    /// The match so far, as far as this member may see it.
    pub fn transcript(&self) -> Transcript {
        Transcript {
            seats: self.players.len() as u8,
            options: self.options.clone(),
            chance: self.chance.clone(),
            moves: self.position.moves.clone(),
            movers: self.position.movers.clone(),
        }
    }

    /// Whether its players have days for each move.
    pub fn is_slow(&self) -> bool {
        self.clocks.as_ref().is_some_and(|clocks| clocks.control.days().is_some())
    }

    /// Whether the viewer may make a move now.
    pub fn is_own_turn(&self) -> bool {
        self.seat.is_some() && self.position.to_move == self.seat
    }

    /// Whether the match is over, and the viewer has all its moves.
    pub fn has_replay(&self) -> bool {
        let moves = &self.position.moves;
        self.status == Status::Over
            && !moves.is_empty()
            && !self.position.view.is_null()
            && moves.iter().all(|text| text != HIDDEN_MOVE)
    }
}

impl Position {
    /// The seats that may move now.
    pub fn acting(&self) -> &[Seat] {
        if self.several.is_empty() { self.to_move.as_slice() } else { &self.several }
    }

    pub(crate) fn of(
        rules: &MoveMatch,
        moves: Vec<String>,
        acting: &[Seat],
        viewer: Option<Seat>,
    ) -> Self {
        let own = viewer.filter(|seat| acting.contains(seat));
        Self {
            moves,
            several: if acting.len() > 1 { acting.into() } else { Vec::new() },
            to_move: own.or(acting.first().copied()),
            legal: own.map(|seat| rules.legal_moves(seat)).unwrap_or_default(),
            view: rules.view(viewer),
            ..Self::default()
        }
    }
}
