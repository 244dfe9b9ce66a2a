//! The page's routes. Each is a query on the page's own path, so the page works under any prefix.

use js_sys::JsString;
use stringphone_shared::games::Level;
use stringphone_shared::room::{Refusal, RoomCode, Token};

use super::replay::Replay;
use super::url::{Query, escape, without_punctuation};
use super::{history, window};

pub const LEVELS: [(Level, &str); 3] =
    [(Level::Easy, "Easy"), (Level::Medium, "Medium"), (Level::Hard, "Hard")];

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    Home,
    /// `?new=GAME` opens a room, perhaps with `&seats=N` and `&options=NAME=VALUE`, and then becomes its invite link.
    New(String),
    /// `?quick=GAME` finds a stranger, and then becomes their room's link.
    Quick(String),
    /// `?host=GAME` opens a room that this tab hosts.
    Host(String),
    /// `?lab` shows the network lab.
    Lab,
    /// `?dev=GAME` shows every seat of a match side by side, for so many `&seats=N`.
    Dev(String, Option<u8>),
    /// `?room=CODE` enters a room. The code is kept as it was typed.
    Room(String),
    /// `?tv=CODE` shows a room on a shared screen. With no code, it opens one.
    Tv(String),
    /// `?room=CODE#seat=TOKEN` takes a seat over from another device, and then becomes `Room`.
    Private(RoomCode, Token),
    /// `?local=GAME` is played on this device alone, by `&seats=N` people or against
    /// `&computer=LEVEL`.
    Local(String, Opponents),
    /// `?replay=GAME&v=1&…` shows a finished match. It holds `None` if the link cannot be read.
    Replay(Option<Replay>),
    /// A replay's link with `&on=PLY` takes the match up from there, against the computer.
    PlayOn(Replay, usize),
    /// `?open` reads a record from a file or from pasted text.
    Import,
}

/// Says who plays a game that is on this device alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opponents {
    People(Option<u8>),
    Computers(Level),
}

impl Route {
    pub fn current() -> Self {
        Self::parse(&history::query())
    }

    pub fn parse(query: &str) -> Self {
        let query = Query::new(query);
        let level = query.word("computer").unwrap_or_default();
        let opponents = match LEVELS.into_iter().find(|(_, name)| level.eq_ignore_ascii_case(name))
        {
            Some((level, _)) => Opponents::Computers(level),
            None => Opponents::People(query.word("seats").and_then(|seats| seats.parse().ok())),
        };
        (query.word("room").map(Self::Room))
            .or_else(|| query.word("tv").map(Self::Tv))
            .or_else(|| query.word("new").map(Self::New))
            .or_else(|| query.word("quick").map(Self::Quick))
            .or_else(|| query.word("host").map(Self::Host))
            .or_else(|| {
                Some(Self::Dev(
                    query.word("dev")?,
                    query.word("seats").and_then(|seats| seats.parse().ok()),
                ))
            })
            .or_else(|| query.word("lab").map(|_| Self::Lab))
            .or_else(|| Some(Self::Local(query.word("local")?, opponents)))
            .or_else(|| query.word("open").map(|_| Self::Import))
            .or_else(|| {
                Some(Self::PlayOn(
                    Replay::parse(query.word("replay")?, &query)?,
                    query.word("on")?.parse().ok()?,
                ))
            })
            .or_else(|| Some(Self::Replay(Replay::parse(query.word("replay")?, &query))))
            .unwrap_or(Self::Home)
    }

    /// Reads what was typed or pasted: a code, one of our links, or a message that holds either.
    pub fn from_typed(typed: &str) -> Result<Self, Refusal> {
        let typed = String::from(JsString::from(typed).normalize("NFKC"));
        for link in typed.split_whitespace().filter_map(|word| Some(word.split_once('?')?.1)) {
            let (query, fragment) = link.split_once('#').unwrap_or((link, ""));
            match (Self::parse(query), seat_in(fragment)) {
                (Self::Room(code), Some(token)) => return Ok(Self::Private(code.parse()?, token)),
                (route @ (Self::Room(_) | Self::Tv(_) | Self::Replay(_)), _) => return Ok(route),
                _ => {}
            }
        }
        let read = |text: &str| text.replace(is_separator, "").parse::<RoomCode>();
        let after_label = || read(typed.rsplit(':').next()?).ok();
        // A word such as "thanks" reads as a code too. A real one has no vowels, or digits, or stands in capitals.
        let likelihood = |word: &&str| {
            (
                !word.contains(['a', 'e', 'y', 'A', 'E', 'Y']),
                word.contains(char::is_numeric),
                !word.contains(char::is_lowercase),
            )
        };
        let in_message = || {
            read(
                typed
                    .split(|c: char| c.is_whitespace() || ":=".contains(c))
                    .filter(|word| read(word).is_ok())
                    .max_by_key(likelihood)?,
            )
            .ok()
        };
        let code = in_message().or_else(after_label).map_or_else(|| read(&typed), Ok)?;
        Ok(Self::Room(code.to_string()))
    }

    /// Gives the code, if the route is a room's and its code can be read.
    pub fn room(&self) -> Option<RoomCode> {
        match self {
            Self::Room(typed) => typed.parse().ok(),
            _ => None,
        }
    }

    pub fn game(&self) -> Option<&str> {
        match self {
            Self::New(game)
            | Self::Host(game)
            | Self::Quick(game)
            | Self::Local(game, _)
            | Self::Dev(game, _) => Some(game),
            Self::Replay(replay) => Some(&replay.as_ref()?.game),
            Self::PlayOn(replay, _) => Some(&replay.game),
            Self::Home
            | Self::Import
            | Self::Lab
            | Self::Room(_)
            | Self::Tv(_)
            | Self::Private(..) => None,
        }
    }

    pub fn query(&self) -> String {
        match self {
            Self::Home | Self::Replay(None) => String::new(),
            Self::Lab => "?lab".into(),
            Self::Import => "?open".into(),
            Self::PlayOn(replay, ply) => format!("{}&on={ply}", replay.query()),
            Self::Dev(game, seats) => {
                format!("?dev={}{}", escape(game), Opponents::People(*seats).query())
            }
            Self::Host(game) => format!("?host={}", escape(game)),
            Self::New(game) => format!("?new={}", escape(game)),
            Self::Quick(game) => format!("?quick={}", escape(game)),
            Self::Room(code) => format!("?room={}", escape(code)),
            Self::Tv(code) => format!("?tv={}", escape(code)),
            Self::Private(code, token) => format!("?room={code}#seat={}", token.as_str()),
            Self::Local(game, opponents) => format!("?local={}{}", escape(game), opponents.query()),
            Self::Replay(Some(replay)) => replay.query(),
        }
    }
}

impl Opponents {
    pub fn query(self) -> String {
        match self {
            Self::People(seats) => seats.map(|seats| format!("&seats={seats}")).unwrap_or_default(),
            Self::Computers(level) => {
                format!("&computer={}", LEVELS[level as usize].1.to_ascii_lowercase())
            }
        }
    }
}

/// Takes the token from a private link. It is in the fragment, which no server sees, and is wiped
/// from the address bar so that it is not passed on by mistake.
pub fn take_private_token() -> Option<Token> {
    let token = seat_in(window().location().hash().ok()?.strip_prefix('#')?);
    history::replace(&history::query());
    token
}

fn seat_in(fragment: &str) -> Option<Token> {
    without_punctuation(fragment.strip_prefix("seat=")?).parse().ok()
}

/// Spaces, dashes, quotes and invisible marks say nothing. A foreign letter is kept, to be refused by name.
fn is_separator(character: char) -> bool {
    character.is_ascii_punctuation()
        || matches!(character, '\0'..=' ' | '\u{A0}'..='\u{BF}' | '\u{2000}'..='\u{303F}' | '\u{FEFF}')
}
