//! Pairs strangers who wait for the same game.
//!
//! A stranger is only ever put into a fresh room, so nobody sees the talk or the matches of others.
//! Those who wait in any other room are moved.

use crate::room::wire::code::{RoomCode, Token};

/// A room that was opened for a quick match and has a free seat.
#[derive(Clone, Debug, PartialEq)]
pub struct Lobby {
    pub room: RoomCode,
    pub game: String,
    /// Whether nothing has been said or played in it, and all who ever came are still there.
    pub is_fresh: bool,
    /// The device of each person who is there now, if they named one.
    pub waiting: Vec<Option<Token>>,
}

/// The lobbies, oldest first.
#[derive(Default)]
pub struct QuickMatch(Vec<Lobby>);

impl QuickMatch {
    /// Notes how a room stands now. If its people could play with those of another lobby, this gives
    /// the one of the two whose people should move.
    pub fn update(&mut self, room: RoomCode, lobby: Option<Lobby>) -> Option<RoomCode> {
        let Some(lobby) = lobby else {
            self.0.retain(|other| other.room != room);
            return None;
        };
        let index = self.0.iter().position(|other| other.room == room).unwrap_or(self.0.len());
        match self.0.get_mut(index) {
            Some(known) => *known = lobby,
            None => self.0.push(lobby),
        }
        let lobby = Some(&self.0[index]).filter(|lobby| !lobby.waiting.is_empty())?;
        let suits = |other: &Lobby| other.room != room && other.suits(&lobby.game, &lobby.waiting);
        let other = self.0.iter().position(suits)?;
        let (older, newer) = (&self.0[index.min(other)], &self.0[index.max(other)]);
        Some(if older.is_fresh { newer.room } else { older.room })
    }

    /// The room for someone who asks for a game. With none, they open a lobby of their own.
    pub fn find(&self, game: &str, device: Option<Token>) -> Option<RoomCode> {
        let newcomer = [device];
        self.0
            .iter()
            .find(|lobby| lobby.is_fresh && lobby.suits(game, &newcomer))
            .map(|lobby| lobby.room)
    }

    pub fn rooms_for(&self, game: &str) -> impl Iterator<Item = RoomCode> {
        self.0.iter().filter(move |lobby| lobby.game == game).map(|lobby| lobby.room)
    }
}

impl Lobby {
    fn suits(&self, game: &str, people: &[Option<Token>]) -> bool {
        let shares_device =
            people.iter().any(|device| device.is_some() && self.waiting.contains(device));
        self.game == game && !self.waiting.is_empty() && !shares_device
    }
}
