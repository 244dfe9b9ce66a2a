//! A result in words, for the table and for replays.

use stringphone_shared::games::{Seat, Standings};
use stringphone_shared::room::Ending;
use yew::prelude::*;

use crate::parts::name::{list, sentence};

pub struct Outcome<'a> {
    pub seats: usize,
    pub winners: &'a [Seat],
    pub ending: Option<Ending>,
    pub standings: Option<&'a Standings>,
    pub name: &'a dyn Fn(Seat) -> Html,
}

impl Outcome<'_> {
    pub fn headline(&self) -> Html {
        match self.winners {
            [] if self.ending == Some(Ending::Unfinished) => "Unfinished".into(),
            [] if self.ending.is_some_and(|ending| !ending.counts()) => "Called off".into(),
            [] if self.standings.is_some_and(|standings| standings.places.is_empty()) => {
                "The end".into()
            }
            [] if self.seats == 0 => "The end".into(),
            [] if self.seats == 1 => "Game over".into(),
            [] if self.standings.is_some_and(Standings::is_lost) => "The team lost".into(),
            [] => "Draw".into(),
            [_, _, ..] if self.winners.len() == self.seats => "The team won".into(),
            [first, _, _, ..] => sentence(
                &format!("{{}} and {} more won", self.winners.len() - 1),
                (self.name)(*first),
            ),
            winners => sentence("{} won", list(winners.iter().copied().map(self.name).collect())),
        }
    }

    /// Says how the match ended, unless its moves ended it.
    pub fn detail(&self) -> Option<Html> {
        let loser = self.winners.first().map(|winner| Seat(u8::from(winner.0 == 0)));
        Some(match (self.ending?, loser) {
            (Ending::CalledOff, _) => "The match does not count".into(),
            (Ending::Fault, _) => "The game has a fault, and could not go on".into(),
            (Ending::RulesChanged, _) => {
                "The game has been changed or removed since this match began".into()
            }
            (Ending::Disputed, _) => "The players' games reported different results".into(),
            (Ending::Unfinished, _) => "The record stops here".into(),
            (Ending::Other, _) => "The record gives this result".into(),
            (Ending::Agreed, _) => "By agreement".into(),
            (Ending::TooLong, _) => "The match reached its limit of moves".into(),
            (Ending::OutOfTime, None) => {
                "Time ran out, but the other side had no way to win".into()
            }
            (_, None) => "The player who stayed had no way to win".into(),
            (cause, Some(loser)) => dropped_out((self.name)(loser), cause),
        })
    }
}

pub fn dropped_out(name: Html, cause: Ending) -> Html {
    let text = match cause {
        Ending::Resigned => "{} resigned",
        Ending::OutOfTime => "{} ran out of time",
        Ending::Removed => "{} was removed",
        _ => "{} took too long",
    };
    sentence(text, name)
}
