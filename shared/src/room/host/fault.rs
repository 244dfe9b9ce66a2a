//! A fault in a game's code ends its match, and nothing else.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use serde_json::json;

use super::watch::{Call, Watch};
use crate::Time;
use crate::room::state::Table;
use crate::room::wire::code::RoomCode;

/// For so long after a game has run away in its set-up, it opens no room. Its caller would only try again.
const REFUSED_FOR: Duration = Duration::from_secs(60);

/// Keeps an eye on calls into games, and knows those that never returned in an earlier process.
#[derive(Default)]
pub struct Warden {
    pub watch: Option<Box<dyn Watch>>,
    pub runaways: Vec<(Call, Time)>,
}

impl Warden {
    pub fn begin(&self, call: impl FnOnce() -> Call) {
        if let Some(watch) = &self.watch {
            watch.begin(call());
        }
    }

    pub fn end(&self) {
        self.watch.iter().for_each(|watch| watch.end());
    }

    pub fn refuses_to_open(&self, now: Time, game: &str) -> bool {
        self.runaways.iter().any(|(call, since)| {
            call.place.is_none() && call.game == game && now < *since + REFUSED_FOR
        })
    }

    /// Gives the game that ran away in this room, if the room has not got past that match.
    pub fn runaway_in(&self, code: RoomCode, table: &Table) -> Option<String> {
        let is_meant = |call: &&Call| {
            call.place.is_some_and(|(room, number)| room == code && table.number <= number)
        };
        self.runaways.iter().map(|(call, _)| call).rfind(is_meant).map(|call| call.game.to_string())
    }
}

/// Runs code that calls a game's, and gives the message if it panics.
pub fn guard<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic
            .downcast_ref::<&str>()
            .copied()
            .or_else(|| panic.downcast_ref::<String>().map(String::as_str));
        text.unwrap_or("a panic").into()
    })
}

/// One line for a log, with all that is needed to make it happen again.
pub fn report(table: &Table, cause: &str, wanted: Option<&str>) -> String {
    let setup = &table.setup;
    let record = json!({
        "cause": cause, "version": setup.version, "options": setup.options, "seats": table.seats(),
        "chance": table.seeds, "movers": table.movers, "moves": table.moves, "next_move": wanted,
    });
    format!("{}: {record}", setup.game)
}
