//! A panic in a game's code ends its match, and nothing else.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::json;

use crate::room::state::Table;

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
