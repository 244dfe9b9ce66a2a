//! Reads moves and writes results as people do.

use std::str::FromStr;

use super::Seat;

/// Parses a move, whatever its case and the space around it.
pub(super) fn parse_typed<T: FromStr>(typed: &str) -> Option<T> {
    typed.trim().to_ascii_lowercase().parse().ok()
}

/// A two-player result as it is written: `1-0`, `0-1`, `1/2-1/2`, or `*` with no `winners` yet.
pub fn result_text(winners: Option<&[Seat]>) -> &'static str {
    match winners {
        None => "*",
        Some([Seat(0)]) => "1-0",
        Some([_]) => "0-1",
        Some(_) => "1/2-1/2",
    }
}
