//! The rooms and games that this browser has been in, for the home page to list.

use stringphone_shared::room::{RoomCode, Snapshot, Status, printable};

use crate::browser::minute;
use crate::browser::storage::Scope;

const KEY: &str = "2.recent";
const READ_KEY: &str = "3.read";
/// Past so many rows, the oldest is forgotten, with the game that it may have saved.
const MAX_ROWS: usize = 100;
const STAGES: [(Stage, &str); 4] = [
    (Stage::Waiting, "waiting"),
    (Stage::OwnTurn, "turn"),
    (Stage::Playing, "playing"),
    (Stage::Over, "over"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Waiting,
    OwnTurn,
    Playing,
    Over,
}

#[derive(Clone, PartialEq)]
pub struct Recent {
    /// The route that leads back to the room or game.
    pub query: String,
    /// The [`minute`] of the last visit.
    pub visited: u32,
    pub game: String,
    pub stage: Stage,
    /// The names of the other players, with commas between them.
    pub others: String,
}

impl Recent {
    pub fn of(query: String, room: &Snapshot) -> Self {
        let others = room.players().filter(|(_, member)| member.id != room.you);
        let others: Vec<_> = others.map(|(_, member)| printable(&member.name)).collect();
        let current = &room.current;
        let stage = match current.status {
            Status::Waiting => Stage::Waiting,
            Status::Playing if current.is_own_turn() => Stage::OwnTurn,
            Status::Playing => Stage::Playing,
            Status::Over => Stage::Over,
        };
        Self {
            query,
            visited: minute(),
            game: current.game.clone(),
            stage,
            others: others.join(", "),
        }
    }

    /// Replaces the row for the same room. A new visit moves it to the top.
    pub fn store(self) {
        let mut rows = list();
        match rows.iter().position(|row| row.query == self.query) {
            Some(index) if rows[index] == self => return,
            Some(index) if rows[index].visited == self.visited => rows[index] = self,
            _ => {
                rows.retain(|row| row.query != self.query);
                rows.insert(0, self);
            }
        }
        rows.iter().skip(MAX_ROWS).for_each(|row| Scope::Browser.remove(&save_key(&row.query)));
        write(&rows[..rows.len().min(MAX_ROWS)]);
    }

    fn parse(line: &str) -> Option<Self> {
        let mut fields = line.splitn(5, ' ');
        let mut next = || fields.next();
        let (query, visited, game, stage) =
            (next()?.into(), next()?.parse().ok()?, next()?.into(), next()?);
        let stage = STAGES.into_iter().find(|(_, word)| *word == stage)?.0;
        Some(Self { query, visited, game, stage, others: next()?.into() })
    }
}

/// Gives the rows, newest first.
pub fn list() -> Vec<Recent> {
    match Scope::Browser.get(KEY) {
        Some(text) => text.lines().filter_map(Recent::parse).collect(),
        None => list_of_format_1(),
    }
}

pub fn forget(query: &str) {
    let mut rows = list();
    if rows.extract_if(.., |row| row.query == query).count() > 0 {
        write(&rows);
    }
}

/// Gives the number of the last chat line that this browser has shown.
pub fn last_read_line(room: RoomCode) -> Option<u32> {
    Scope::Browser.rows(READ_KEY).into_iter().find(|row| row.0 == room)?.1.parse().ok()
}

pub fn set_last_read_line(room: RoomCode, number: u32) {
    Scope::Browser.set_row(READ_KEY, room, Some(&number.to_string()));
}

/// A room that lives in this browser is saved under this name.
pub fn save_key(query: &str) -> String {
    format!("2.saved{query}")
}

fn write(rows: &[Recent]) {
    let line = |Recent { query, visited, game, stage, others }: &Recent| {
        format!("{query} {visited} {game} {} {others}\n", STAGES[*stage as usize].1)
    };
    Scope::Browser.set(KEY, &rows.iter().map(line).collect::<String>());
}

fn list_of_format_1() -> Vec<Recent> {
    let rows = Scope::Browser.rows("1.matches").into_iter();
    let recent = rows.filter_map(|(room, text)| {
        let (game, others) = text.split_once(' ')?;
        let stage = if others.is_empty() { Stage::Waiting } else { Stage::Playing };
        Some(Recent {
            query: format!("?room={room}"),
            visited: minute(),
            game: game.into(),
            stage,
            others: others.into(),
        })
    });
    recent.collect()
}
