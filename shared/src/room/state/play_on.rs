//! A room that begins in the middle of a match, so that a person can play on against computers.

use super::event::Event;
use super::record::Record;
use super::room::Room;
use super::setup::Setup;
use crate::Random;
use crate::games::{Game, Level, Playthrough, Seat, Transcript, Turn};
use crate::room::wire::code::{RoomCode, Token};

/// Gives the only record of a room in which a person takes up the seat that is to move, and their token.
pub fn play_on(
    game: &Game,
    transcript: &Transcript,
    name: &str,
    random: &mut Random,
) -> Option<(Record, Token)> {
    let (Transcript { seats, options, chance, .. }, mut moves) = (transcript, Vec::new());
    let position = Playthrough::watch(game, transcript, &mut |_, mover, text| {
        moves.push(Event::Moved(mover, text.into()))
    })?;
    let Turn::Of(own) = position.turn() else { return None };
    let setup = Setup {
        options: options.or_defaults(game.info.options),
        version: game.info.version,
        ..Setup::plain(game.info.id, *seats, None)
    };
    let (mut room, token) = (Room::new(setup.clone(), false), Token::draw(random));
    for seat in 0..*seats {
        room.apply(&match Seat(seat) == own {
            true => Event::Joined { name: name.into(), token_hash: token.hashed() },
            false if *seats == 2 => Event::ComputerJoined("Computer".into(), Level::Hard),
            false => Event::ComputerJoined(format!("Computer {}", seat + 1), Level::Hard),
        });
    }
    room.apply(&Event::Started(1, setup, room.members.iter().map(|member| member.id).collect()));
    let deals = chance[..position.dealt].iter().cloned().map(Event::Dealt);
    deals.chain(moves).for_each(|event| room.apply(&event));
    Some((Record::of_checkpoint(RoomCode::draw(random, true), 1, &room), token))
}
