//! What a member can do in a room.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::denial::Denial;
use super::json::Fields;
use super::member::MemberId;
use super::refusal::Refusal;
use super::terms::{Proposal, TimeControl};
use super::text::{clean_chat, clean_name};
use crate::games::{LONGEST_MOVE, Level, Options, Seat};

/// The longest move that can be pointed at, in bytes.
pub const MAX_POINTER: usize = 16;
const MAX_GAME_ID: usize = 64;

/// Something that a member asks for. The host accepts or refuses it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Make a move.
    Move {
        /// The move, in the game's notation.
        #[serde(rename = "move")]
        text: String,
    },
    /// Give up the match. With more than two players, a computer takes the seat.
    Resign,
    /// Agree to play the [next match](crate::room::Snapshot::next), which starts once all its players have.
    Rematch,
    /// For the opener: start the next match now. If the opener is playing against computers alone
    /// and a friend has come, that match is called off.
    Start,
    /// For the opener: bring in a computer player.
    AddComputer {
        /// How well the computer plays. A tick game may have only one level.
        level: Level,
    },
    /// For the opener: send someone out. A computer takes their seat, but a match for two is called off.
    Remove {
        /// A person or a computer.
        member: MemberId,
    },
    /// For the opener: let someone who was removed come back.
    Readmit {
        /// One of the snapshot's [`removed`](crate::room::Snapshot::removed).
        member: MemberId,
    },
    /// For the opener: let in a newcomer who waits.
    Admit {
        /// The id of one of the snapshot's [`knocks`](crate::room::Snapshot::knocks).
        knock: u32,
    },
    /// For the opener: turn away a newcomer who waits.
    Refuse {
        /// The id of one of the snapshot's [`knocks`](crate::room::Snapshot::knocks).
        knock: u32,
    },
    /// For the opener: give the seat of a player who is away to a spectator. Between matches it is
    /// the seat in the next match. In a couch game it is any controller, and two holders swap.
    GiveSeat {
        /// The seat of the player who is away.
        seat: Seat,
        /// The spectator.
        member: MemberId,
    },
    /// Stop waiting for those who are [overdue](crate::room::Member::overdue). The snapshot's
    /// [`claim`](crate::room::Snapshot::claim) says what would follow.
    Claim,
    /// Propose something to the other player, in a game for two without secrets.
    Offer {
        /// A draw or a takeback.
        what: Proposal,
    },
    /// Agree to the other player's offer.
    Accept {
        /// What was offered, lest another offer has replaced it.
        what: Proposal,
    },
    /// Turn an offer down, or withdraw one's own.
    Decline,
    /// For the opener, unless a match has got under way: choose the game and the clock of the next
    /// match. It starts once its players have agreed, with [`Rematch`](Self::Rematch).
    Propose {
        /// The game's id.
        game: String,
        /// By default, as before if the game is, and else the most that the game allows.
        seats: Option<u8>,
        /// The time control, which only turn games can have.
        clock: Option<TimeControl>,
        /// The game's options. Those that are left out stay as before if the game does, and else have their defaults.
        options: Options,
    },
    /// In a web game, say how the match came out. It counts unless another player says otherwise.
    Report {
        /// Each seat's place. The best is 1, and seats that tie share one.
        places: Vec<u8>,
    },
    /// For the opener: end a web game that is not between two players. Nobody scores.
    End,
    /// For a spectator: ask for a seat in the next match, or stop asking.
    Queue {
        /// True to ask for a seat, false to withdraw.
        wanted: bool,
    },
    /// Give up one's place in the next match, and in all later ones until one asks for a seat.
    SitOut,
    /// For the opener: choose who makes way between matches.
    Rotate {
        /// True for everyone in turn, and false for the winner to stay.
        wanted: bool,
    },
    /// Say something to the room.
    Say {
        /// At most [`MAX_CHAT`](crate::room::MAX_CHAT) characters.
        text: String,
    },
    /// Take a new name.
    Rename {
        /// At most [`MAX_NAME`](crate::room::MAX_NAME) characters.
        name: String,
    },
    /// For the opener: keep newcomers out. Those who are in the room can still return.
    Lock,
    /// For the opener: let newcomers in again.
    Unlock,
    /// For the opener: pass the role on.
    MakeOpener {
        /// A person who is present.
        member: MemberId,
    },
    /// For the opener: limit each turn in games of moves. A computer takes a turn that runs past the limit.
    LimitTurns {
        /// From 10 to 600, or none for no limit.
        seconds: Option<u32>,
    },
    /// For a player who has missed turns: take over from the computer again.
    Return,
    /// For the opener: set all wins and points back to zero.
    ResetScore,
}

impl Command {
    pub(crate) fn read(fields: &Fields) -> serde_json::Result<Self> {
        Ok(match fields.kind() {
            "move" => Self::Move { text: fields.get("move")? },
            "resign" => Self::Resign,
            "rematch" => Self::Rematch,
            "start" => Self::Start,
            "add_computer" => {
                Self::AddComputer { level: fields.get::<Option<_>>("level")?.unwrap_or_default() }
            }
            "remove" => Self::Remove { member: fields.get("member")? },
            "readmit" => Self::Readmit { member: fields.get("member")? },
            "admit" => Self::Admit { knock: fields.get("knock")? },
            "refuse" => Self::Refuse { knock: fields.get("knock")? },
            "give_seat" => {
                Self::GiveSeat { seat: fields.get("seat")?, member: fields.get("member")? }
            }
            "claim" => Self::Claim,
            "offer" => Self::Offer { what: fields.get("what")? },
            "accept" => Self::Accept { what: fields.get("what")? },
            "decline" => Self::Decline,
            "propose" => Self::Propose {
                game: fields.get("game")?,
                seats: fields.get("seats")?,
                clock: fields.get("clock")?,
                options: fields.get::<Option<_>>("options")?.unwrap_or_default(),
            },
            "report" => Self::Report { places: fields.get("places")? },
            "end" => Self::End,
            "queue" => Self::Queue { wanted: fields.0["wanted"] != false },
            "sit_out" => Self::SitOut,
            "rotate" => Self::Rotate { wanted: fields.0["wanted"] != false },
            "say" => Self::Say { text: fields.get("text")? },
            "rename" => Self::Rename { name: fields.get("name")? },
            "lock" => Self::Lock,
            "unlock" => Self::Unlock,
            "make_opener" => Self::MakeOpener { member: fields.get("member")? },
            "limit_turns" => Self::LimitTurns { seconds: fields.get("seconds")? },
            "return" => Self::Return,
            "reset_score" => Self::ResetScore,
            _ => return Err(fields.unknown()),
        })
    }

    /// Its entry in a snapshot's [`actions`](crate::room::Snapshot::actions): its `type`, and those
    /// of its fields on which it depends whether a member may give it.
    pub fn action(&self) -> String {
        match self {
            Self::Move { .. } => "move",
            Self::Resign => "resign",
            Self::Rematch => "rematch",
            Self::Start => "start",
            Self::AddComputer { .. } => "add_computer",
            Self::Remove { member } => return format!("remove {}", member.0),
            Self::Readmit { member } => return format!("readmit {}", member.0),
            Self::Admit { knock } => return format!("admit {knock}"),
            Self::Refuse { knock } => return format!("refuse {knock}"),
            Self::GiveSeat { seat, member } => return format!("give_seat {} {}", seat.0, member.0),
            Self::Claim => "claim",
            Self::Offer { what: Proposal::Draw } => "offer draw",
            Self::Offer { what: Proposal::Takeback } => "offer takeback",
            Self::Accept { what: Proposal::Draw } => "accept draw",
            Self::Accept { what: Proposal::Takeback } => "accept takeback",
            Self::Decline => "decline",
            Self::Propose { .. } => "propose",
            Self::Report { .. } => "report",
            Self::End => "end",
            Self::Queue { wanted: true } => "queue true",
            Self::Queue { wanted: false } => "queue false",
            Self::SitOut => "sit_out",
            Self::Rotate { wanted: true } => "rotate true",
            Self::Rotate { wanted: false } => "rotate false",
            Self::Say { .. } => "say",
            Self::Rename { .. } => "rename",
            Self::Lock => "lock",
            Self::Unlock => "unlock",
            Self::MakeOpener { member } => return format!("make_opener {}", member.0),
            Self::LimitTurns { .. } => "limit_turns",
            Self::Return => "return",
            Self::ResetScore => "reset_score",
        }
        .into()
    }

    /// The command with its text as a host would keep it.
    pub(crate) fn cleaned(self) -> Result<Self, Refusal> {
        Ok(match self {
            Self::Move { text } if text.trim().len() > LONGEST_MOVE => {
                return Err(Denial::MoveTooLong.into());
            }
            Self::Move { text } => Self::Move { text: text.trim().into() },
            Self::Say { text } => Self::Say { text: clean_chat(&text)? },
            Self::Rename { name } => Self::Rename { name: clean_name(&name)? },
            Self::Propose { game, .. } if game.len() > MAX_GAME_ID => {
                return Err(Denial::UnknownGame(Vec::new()).into());
            }
            other => other,
        })
    }

    /// Whether the command is void once another match has begun.
    pub(crate) fn is_for_one_match(&self) -> bool {
        !matches!(
            self,
            Self::Say { .. }
                | Self::Rename { .. }
                | Self::Remove { .. }
                | Self::Readmit { .. }
                | Self::Admit { .. }
                | Self::Refuse { .. }
                | Self::AddComputer { .. }
                | Self::Queue { .. }
                | Self::SitOut
                | Self::Rotate { .. }
                | Self::Lock
                | Self::Unlock
                | Self::MakeOpener { .. }
                | Self::LimitTurns { .. }
                | Self::ResetScore
        )
    }
}

impl<'de> Deserialize<'de> for Command {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(&Fields(Value::deserialize(deserializer)?)).map_err(serde::de::Error::custom)
    }
}
