//! The messages of each direction, as JSON objects told apart by `type`.

use serde::Serialize;
use serde_json::Value;

use super::code::{RoomCode, Token};
use super::command::Command;
use super::json::{Fields, is_default};
use super::member::MemberId;
use super::outcome::{Page, PastMatch};
use super::refusal::Refusal;
use super::snapshot::{ChatLine, Snapshot};
use super::terms::TimeControl;
use super::ticks::{Steer, Ticks};
use super::web::{Web, WebToGuest, WebToHost};
use crate::games::Options;

/// Commands that a guest may leave unanswered, and so how many ids a host remembers for a member.
pub const MAX_UNANSWERED: usize = 32;

/// What a member can [react](crate::room::Guest::react) with.
pub const REACTIONS: [&str; 4] = ["heart", "laugh", "wow", "star"];

/// The feature of a guest that wants the host to draw the games whose rules it lacks.
pub const TEXT: &str = "text";
/// The feature of a guest that applies a [`Patch`](ToGuest::Patch) to the snapshot that it has.
pub const PATCHES: &str = "patches";

/// The feature of a guest that sends a `steer` several times a second for as long as its player is looking at a round.
pub const REPORTS: &str = "reports";

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToHost {
    Open(Box<Entry>),
    Join(Box<Entry>),
    Resume(Box<Entry>),
    /// The move that the player is considering, such as Connect4's arrow.
    Point {
        at: String,
    },
    React {
        what: String,
    },
    Steer(Steer),
    /// Replaces the entry's list of rules, once the guest has come by more.
    Rules {
        rules: Vec<String>,
    },
    /// Asks for a snapshot.
    Resync {
        /// The guest's copy of the rules has come to another checksum than the host's.
        #[serde(skip_serializing_if = "is_default")]
        differs: bool,
    },
    /// Asks for the room's past matches, and for the moves of one of them.
    History {
        #[serde(rename = "match")]
        number: Option<u32>,
    },
    Page {
        #[serde(rename = "match")]
        number: u32,
        page: u32,
    },
    Draft(Draft),
    /// A `WebGuest` writes these itself, so that other games' pages need not hold the code.
    #[serde(skip)]
    Web(Web<WebToHost>),
    #[serde(untagged)]
    Request(Request),
}

/// A move that its player is still working on. It is played for them if time runs out.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Draft {
    #[serde(rename = "match")]
    pub number: u32,
    pub ply: u32,
    #[serde(rename = "move")]
    pub text: String,
}

/// A command, with its id and the match and ply that it was meant for.
#[derive(Clone, Debug, Serialize)]
pub struct Request {
    pub id: Option<u32>,
    #[serde(rename = "match")]
    pub number: Option<u32>,
    pub ply: Option<u32>,
    /// With the ply it names a position, since a takeback makes a ply come again.
    #[serde(skip_serializing_if = "is_default")]
    pub takebacks: u32,
    #[serde(flatten)]
    pub command: Command,
}

/// What a guest says on entering a room. Which fields matter depends on the way in.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Entry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seats: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub options: Options,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeControl>,
    /// The room's code as it was typed, so that a slip draws a refusal in plain words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// A guest that brings its own can repeat a `join` whose answer was lost, and get one seat.
    pub token: Option<Token>,
    /// Be refused sooner than displace the member's other link.
    #[serde(skip_serializing_if = "is_default")]
    pub polite: bool,
    /// Be sent one snapshot, and stay away.
    #[serde(skip_serializing_if = "is_default")]
    pub peek: bool,
    /// Be a shared screen, which takes no seat and only watches.
    #[serde(skip_serializing_if = "is_default")]
    pub screen: bool,
    /// Join a stranger who waits for this game, or else open a room and wait for one.
    #[serde(skip_serializing_if = "is_default")]
    pub quick: bool,
    /// The games whose rules the guest has. For any other it is served thin.
    pub rules: Vec<String>,
    /// The later additions to the protocol that the guest understands.
    pub features: Vec<String>,
    /// A quick match never pairs two guests that name the same device.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub device: Option<Token>,
}

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToGuest {
    /// The answer to an entry. A snapshot follows.
    Welcome {
        room: RoomCode,
        token: Token,
        next_id: u32,
        chat: Vec<ChatLine>,
    },
    /// The answer to an entry that waits for the opener. A welcome or a refusal follows.
    Knocked,
    Snapshot(Box<Snapshot>),
    /// Stands in for a snapshot, and says how that differs from the one before.
    Patch {
        patch: Vec<Value>,
    },
    Moved(Moved),
    History {
        matches: Vec<PastMatch>,
    },
    Page(Page),
    Ticks(Ticks),
    Said(ChatLine),
    Reacted {
        from: MemberId,
        what: String,
    },
    /// What each seat points at.
    Pointers {
        at: Vec<Option<String>>,
    },
    Accepted {
        id: Option<u32>,
    },
    Refused {
        id: Option<u32>,
        error: Refusal,
    },
    /// Whether the host's store is down, so that commands wait for their verdicts.
    Held {
        held: bool,
    },
    /// The guest was not let in, or is in no longer.
    Shut {
        error: Refusal,
    },
    #[serde(untagged)]
    Web(Web<WebToGuest>),
}

/// Stands in for a snapshot when the guest has the rules.
#[derive(Debug, Default, Serialize)]
pub struct Moved {
    #[serde(rename = "match")]
    pub number: u32,
    pub ply: u32,
    #[serde(rename = "move")]
    pub text: String,
    /// To the mover, the id of its command, which spares a verdict of its own.
    #[serde(skip_serializing_if = "is_default")]
    pub accepted: Option<u32>,
    /// In a timed match, each seat's milliseconds. The clock of the next mover is running.
    #[serde(skip_serializing_if = "is_default")]
    pub left: Option<Vec<u32>>,
    /// The viewer's actions, if the move has changed them. A guest that takes patches is sent one instead.
    #[serde(skip_serializing_if = "is_default")]
    pub actions: Option<Vec<String>>,
}

impl ToHost {
    pub fn decode(bytes: &[u8]) -> serde_json::Result<Self> {
        let fields = Fields::parse(bytes)?;
        Ok(match fields.kind() {
            "open" => Self::Open(Entry::read(&fields)?.into()),
            "join" => Self::Join(Entry::read(&fields)?.into()),
            "resume" => Self::Resume(Entry::read(&fields)?.into()),
            "point" => Self::Point { at: fields.get("at")? },
            "react" => Self::React { what: fields.get("what")? },
            "steer" => Self::Steer(Steer::read(&fields)?),
            "rules" => Self::Rules { rules: fields.list("rules")? },
            "resync" => {
                Self::Resync { differs: fields.get::<Option<_>>("differs")?.unwrap_or_default() }
            }
            "history" => Self::History { number: fields.get("match")? },
            "page" => Self::Page { number: fields.get("match")?, page: fields.get("page")? },
            "draft" => Self::Draft(Draft {
                number: fields.get("match")?,
                ply: fields.get("ply")?,
                text: fields.get("move")?,
            }),
            "append" | "read" | "cast" | "pad" => Self::Web(fields.all()?),
            _ => Self::Request(Request::read(&fields)?),
        })
    }

    /// The id of a command that has one.
    pub fn id(&self) -> Option<u32> {
        match self {
            Self::Request(request) => request.id,
            _ => None,
        }
    }
}

impl Request {
    pub fn read(fields: &Fields) -> serde_json::Result<Self> {
        Ok(Self {
            command: Command::read(fields)?,
            id: fields.get("id")?,
            number: fields.get("match")?,
            ply: fields.get("ply")?,
            takebacks: fields.get::<Option<_>>("takebacks")?.unwrap_or(0),
        })
    }
}

impl Entry {
    fn read(fields: &Fields) -> serde_json::Result<Self> {
        Ok(Self {
            game: fields.get("game")?,
            seats: fields.get("seats")?,
            options: fields.get::<Option<_>>("options")?.unwrap_or_default(),
            clock: fields.get("clock")?,
            room: fields.get("room")?,
            name: fields.get("name")?,
            token: fields.get("token")?,
            polite: fields.0["polite"] == true,
            peek: fields.0["peek"] == true,
            screen: fields.0["screen"] == true,
            quick: fields.0["quick"] == true,
            rules: fields.list("rules")?,
            features: fields.list("features")?,
            device: fields.get("device")?,
        })
    }
}

impl ToGuest {
    pub fn read(fields: &Fields) -> serde_json::Result<Self> {
        Ok(match fields.kind() {
            "knocked" => Self::Knocked,
            "patch" => Self::Patch { patch: fields.get("patch")? },
            "welcome" => Self::Welcome {
                room: fields.get("room")?,
                token: fields.get("token")?,
                next_id: fields.get("next_id")?,
                chat: fields.get("chat")?,
            },
            "snapshot" => Self::Snapshot(Box::new(fields.all()?)),
            "moved" => Self::Moved(Moved {
                number: fields.get("match")?,
                ply: fields.get("ply")?,
                text: fields.get("move")?,
                accepted: fields.get("accepted")?,
                left: fields.get("left")?,
                actions: None,
            }),
            "history" => Self::History { matches: fields.get("matches")? },
            "page" => Self::Page(Page {
                number: fields.get("match")?,
                page: fields.get("page")?,
                view: fields.0["view"].clone(),
            }),
            "ticks" => Self::Ticks(Ticks::read(fields)?),
            "said" => Self::Said(fields.all()?),
            "reacted" => Self::Reacted { from: fields.get("from")?, what: fields.get("what")? },
            "pointers" => Self::Pointers { at: fields.get("at")? },
            "accepted" => Self::Accepted { id: fields.get("id")? },
            "refused" => Self::Refused { id: fields.get("id")?, error: fields.get("error")? },
            "held" => Self::Held { held: fields.0["held"] == true },
            "shut" => Self::Shut { error: fields.get("error")? },
            _ => return Err(fields.unknown()),
        })
    }
}
