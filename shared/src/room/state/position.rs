//! A room that begins in the middle of a match, so that a person can play on against computers.

use super::event::Event;
use super::record::Record;
use super::room::Room;
use super::setup::Setup;
use crate::Random;
use crate::games::{Game, Level, Options, Seat};
use crate::room::wire::code::{RoomCode, Token};

/// A match so far, and who takes it up.
#[allow(missing_docs)]
pub struct Resumption<'a> {
    pub game: &'a Game,
    pub seats: u8,
    pub options: &'a Options,
    pub moves: Vec<(Seat, String)>,
    /// The seeds that have been dealt so far.
    pub chance: &'a [String],
    pub seat: Seat,
    pub name: String,
}

impl Resumption<'_> {
    /// Gives the room's only record, and the person's token.
    pub fn record(self, random: &mut Random) -> (Record, Token) {
        let (game, token) = (self.game, Token::draw(random));
        let setup = Setup {
            options: self.options.or_defaults(game.options),
            version: game.version,
            ..Setup::plain(game.id, self.seats, None)
        };
        let mut room = Room::new(setup.clone(), false);
        for seat in 0..self.seats {
            room.apply(&match Seat(seat) == self.seat {
                true => Event::Joined { name: self.name.clone(), token_hash: token.hashed() },
                false if self.seats == 2 => Event::ComputerJoined("Computer".into(), Level::Hard),
                false => Event::ComputerJoined(format!("Computer {}", seat + 1), Level::Hard),
            });
        }
        room.apply(&Event::Started(
            1,
            setup,
            room.members.iter().map(|member| member.id).collect(),
        ));
        self.chance.iter().for_each(|seed| room.apply(&Event::Dealt(seed.clone())));
        self.moves.into_iter().for_each(|(seat, text)| room.apply(&Event::Moved(seat, text)));
        (Record::of_checkpoint(RoomCode::draw(random, true), 1, &room), token)
    }
}
