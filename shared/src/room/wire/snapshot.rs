//! A room as one member sees it.

use serde::{Deserialize, Serialize};

use super::code::RoomCode;
use super::json::is_default;
use super::refusal::{Reason, Refusal};
use super::terms::{Clocks, Offer};
use crate::games::{Level, Seat, Turn, TurnMatch};

/// Names a member within a room, for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MemberId(pub(crate) u32);

/// All of a room but its chat, as one member sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snapshot {
    /// The room's code.
    pub room: RoomCode,
    /// The viewer.
    pub you: MemberId,
    /// Who has the opener's powers: of the people present, the one who came first.
    pub opener: Option<MemberId>,
    /// The seconds after which a player who is away is [overdue](Member::overdue).
    pub grace: u32,
    /// Players and spectators, in the order in which they came.
    pub members: Vec<Member>,
    /// How many of the room's matches nobody won.
    pub draws: u32,
    /// Whether it was opened for a quick match, between strangers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quick: bool,
    /// The spectators who have asked for a seat, in turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub queue: Vec<MemberId>,
    /// The match that is awaited, running or just over.
    #[serde(rename = "match")]
    pub current: Match,
}

/// Someone who has joined a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// Unique in the room.
    pub id: MemberId,
    /// Not unique.
    pub name: String,
    /// Whether they have a link now.
    pub present: bool,
    /// Whether they are a player who has been away for longer than the host's grace.
    pub overdue: bool,
    /// How well it plays, if it is no person.
    pub computer: Option<Level>,
    /// Matches won in this room.
    pub wins: u32,
}

/// One match as one member sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Match {
    /// Counts the room's matches from 1.
    pub number: u32,
    /// The game's id.
    pub game: String,
    /// The most who can play. It starts by itself once so many are seated.
    pub seats: u8,
    /// Who has each seat.
    pub players: Vec<MemberId>,
    /// The viewer's seat. A spectator has none.
    pub seat: Option<Seat>,
    /// The stage that it has reached.
    pub status: Status,
    /// Once it is over. Empty in a draw.
    pub winners: Vec<Seat>,
    /// How it ended, if not by the game's own rules.
    pub ending: Option<Ending>,
    /// The seats that have asked for a rematch.
    pub rematch: Vec<Seat>,
    /// If the match is timed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clocks: Option<Clocks>,
    /// A draw or a takeback that awaits its answer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offer: Option<Offer>,
    /// How many takebacks there have been.
    #[serde(default, skip_serializing_if = "is_default")]
    pub takebacks: u32,
    /// Once it is over, the seeds of its chance, for a [`Playthrough`](crate::games::Playthrough).
    #[serde(default, skip_serializing_if = "is_default")]
    pub chance: Vec<String>,
    /// The state of play.
    pub position: Position,
}

/// The stages of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Seats are still empty.
    Waiting,
    /// Under way.
    Playing,
    /// Finished.
    Over,
}

/// The ways in which a match ends early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The loser gave up.
    Resigned,
    /// The loser stayed away, and the winner claimed it.
    Abandoned,
    /// The loser's clock ran out.
    OutOfTime,
    /// The players agreed to a draw.
    Agreed,
    /// It is drawn, having reached the most moves that a match can hold.
    TooLong,
    /// A way from a later version.
    #[serde(other)]
    Other,
}

/// All that a viewer needs in order to play without the rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Position {
    /// The moves so far. Their count is the ply.
    pub moves: Vec<String>,
    /// In a tick game, the ticks so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tick: Option<u32>,
    /// In a tick game, that of the state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checksum: Option<u32>,
    /// Whose turn it is, while the match is under way.
    pub to_move: Option<Seat>,
    /// The viewer's moves. Empty unless it is the viewer's turn.
    pub legal: Vec<String>,
    /// The game's own view for this viewer.
    pub view: serde_json::Value,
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
    /// The member with this id.
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// Whether the viewer has the opener's powers.
    pub fn is_opener(&self) -> bool {
        self.opener == Some(self.you)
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
        let watching =
            |member: &&Member| member.present && !self.current.players.contains(&member.id);
        self.members.iter().filter(watching)
    }
}

impl Status {
    /// Refuses a command that needs the match to be at another stage.
    pub(crate) fn require(self, needed: Self) -> Result<(), Refusal> {
        Err(Reason::WrongStage.because(match self {
            _ if self == needed => return Ok(()),
            Self::Waiting => "The match has not started. Wait for the other players.",
            Self::Playing => "The match is still going. Finish it first.",
            Self::Over => "The match is over. Ask for a rematch to play again.",
        }))
    }
}

impl Position {
    pub(crate) fn of(
        rules: &dyn TurnMatch,
        moves: Vec<String>,
        status: Status,
        viewer: Option<Seat>,
    ) -> Self {
        let to_move = match (status, rules.turn()) {
            (Status::Playing, Turn::Of(seat)) => Some(seat),
            _ => None,
        };
        let own_turn = to_move.is_some() && to_move == viewer;
        let legal = if own_turn { rules.legal_moves() } else { Vec::new() };
        Self { moves, tick: None, checksum: None, to_move, legal, view: rules.view(viewer) }
    }
}
