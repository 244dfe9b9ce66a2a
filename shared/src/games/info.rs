//! What a game says of itself. Each game trait declares it with the same constants.

use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

use super::GameOption;

/// All that can be known of a game without its code. A site's `site.json` lists these.
#[derive(Clone, Debug, Serialize)]
pub struct Info {
    /// The name on the command line and on the wire.
    pub id: &'static str,
    /// The name for people.
    pub title: &'static str,
    /// How many may play. A web game with no seats is for everyone in the room.
    #[serde(serialize_with = "as_pair")]
    pub seats: RangeInclusive<u8>,
    /// How to play, or nothing.
    pub help: &'static str,
    /// What the room's opener may choose.
    pub options: &'static [GameOption],
    /// The version of the rules.
    pub version: u32,
    /// Whether it is a tick game.
    #[serde(rename = "real_time")]
    pub is_real_time: bool,
    /// Whether one seat moves at a time, so that the game can have a clock.
    #[serde(rename = "turns")]
    pub has_turns: bool,
    /// Whether the game has secrets or chance, which only its host can know.
    #[serde(rename = "secrets")]
    pub has_secrets: bool,
    /// Whether its computers have levels.
    #[serde(rename = "levels")]
    pub has_levels: bool,
    /// Whether people can join and leave in the middle of a round.
    #[serde(skip)]
    pub has_drop_in: bool,
    /// Whether it is a web game, whose code runs only in players' browsers.
    #[serde(skip)]
    pub is_web: bool,
    /// How many controllers it has, if it is a couch game: a web game that runs only on the shared screen.
    pub controllers: u8,
}

impl Info {
    /// Describes a web game. A change of its `version` closes its matches.
    pub const fn web(
        id: &'static str,
        title: &'static str,
        seats: RangeInclusive<u8>,
        version: u32,
    ) -> Self {
        Self {
            id,
            title,
            seats,
            help: "",
            options: &[],
            version,
            is_real_time: false,
            has_turns: false,
            has_secrets: false,
            has_levels: false,
            has_drop_in: false,
            is_web: true,
            controllers: 0,
        }
    }
}

fn as_pair<S: Serializer>(seats: &RangeInclusive<u8>, serializer: S) -> Result<S::Ok, S::Error> {
    [seats.start(), seats.end()].serialize(serializer)
}

/// A supertrait could hold these constants, but then every game would need two `impl` blocks.
macro_rules! declare_info {
    () => {
        /// The name on the command line and on the wire, in lower case.
        const ID: &'static str;
        /// The name for people.
        const TITLE: &'static str;
        /// How many may play.
        const SEATS: std::ops::RangeInclusive<u8>;
        /// How to play, for a page that has no view of the game. Each line is a paragraph.
        const HELP: &'static str = "";
        /// What the room's opener may choose.
        const OPTIONS: &'static [crate::games::GameOption] = &[];
        /// Raise this when a change of the rules alters what stored moves mean. Matches that are stored
        /// under another version are then closed, and peers with other rules do not use their own.
        const VERSION: u32 = 1;
    };
}

/// Gathers a game's constants, and sets the flags that follow its type.
macro_rules! info_of {
    ($game:ident, $($flags:tt)+) => {
        Info {
            id: $game::ID,
            title: $game::TITLE,
            seats: $game::SEATS,
            help: $game::HELP,
            options: $game::OPTIONS,
            version: $game::VERSION,
            is_web: false,
            controllers: 0,
            $($flags)+
        }
    };
}

pub(super) use {declare_info, info_of};
