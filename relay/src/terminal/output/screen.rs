//! The room as text for a person. Whatever a host sent is made `printable`.

use std::io::{self, IsTerminal};

use stringphone_shared::games::Game;
use stringphone_shared::room::{ChatLine, Snapshot, Status, TickState, Token, printable};

use super::printer::{Place, Printer, print, warn};
use super::status;
use crate::terminal::commands::HELP;

const KEYS: &str = "Steer with the arrow keys.";

pub struct Screen {
    games: &'static [Game],
    /// What was printed last, so that only what has changed is printed again.
    board: String,
    summary: String,
}

impl Screen {
    pub fn new(games: &'static [Game]) -> Self {
        Self { games, board: String::new(), summary: String::new() }
    }

    /// A view may hold what players have typed, so nothing in it may steer the terminal.
    fn draw(&self, room: &Snapshot, view: &serde_json::Value) -> String {
        let own = || Game::find(self.games, &room.current.game)?.draw(view);
        let drawn =
            room.current.position.text.clone().or_else(own).unwrap_or_else(|| view.to_string());
        drawn.replace(
            |letter: char| {
                !matches!(letter, ' ' | '\n') && printable(&letter.to_string()).is_empty()
            },
            " ",
        )
    }
}

impl Printer for Screen {
    fn changed(&mut self, room: &Snapshot, place: &Place, token: &Token) -> io::Result<()> {
        if self.board.is_empty() {
            let (code, token) = (room.room, token.as_str());
            let on_page =
                if code.is_on_device() { "" } else { "enter that code on the relay's page, or " };
            match place {
                Place::Udp(address) => print(&format!(
                    "Room {code}. Friends {on_page}run:\n  stringphone play --udp {address} --room {code}"
                ))?,
                Place::Site(site) => print(&format!(
                    "Room {code}. Friends open this link, or give it to stringphone play:\n  {site}?room={code}"
                ))?,
            }
            print(&format!("To come back as yourself, add: --token {token}\n{HELP}"))?;
        }
        let position = &room.current.position;
        let board = self.draw(room, &position.view);
        // Without the rules, each frame of a round comes as a snapshot.
        if let Some(tick) = position.tick.filter(|_| {
            position.text.is_some()
                && room.current.status == Status::Playing
                && !self.board.is_empty()
        }) {
            let inputs = if position.legal.is_empty() {
                String::new()
            } else {
                format!("Type one of: {}", position.legal.join(" "))
            };
            return print_frame(tick, &format!("{board}\n{}", printable(&inputs)));
        }
        let lines = [roster(room)].into_iter().chain(status::lines(room));
        let summary = lines.map(|line| printable(&line)).collect::<Vec<_>>().join("\n");
        if board != self.board {
            print(&format!("\n{board}\n\n{summary}"))?;
        } else if summary != self.summary {
            print(&summary)?;
        }
        (self.board, self.summary) = (board, summary);
        Ok(())
    }

    fn ticked(&mut self, room: &Snapshot, state: &TickState) -> io::Result<()> {
        let own = room.current.seat.map_or("You are watching.".into(), |seat| {
            format!("You are {}. {KEYS}", char::from(b'A' + seat.0 % 26))
        });
        print_frame(state.tick, &format!("{}\n{own}", self.draw(room, &state.view())))
    }

    fn said(&mut self, line: &ChatLine) -> io::Result<()> {
        print(&format!("<{}> {}", printable(&line.name), printable(&line.text)))
    }

    fn error(&mut self, message: &str) -> io::Result<()> {
        warn(&printable(message))
    }
}

/// On a terminal each frame replaces the last. Elsewhere, every tenth tick is printed.
fn print_frame(tick: u32, frame: &str) -> io::Result<()> {
    match io::stdout().is_terminal() {
        true => print(&format!("\x1b[H{}\x1b[J", frame.replace('\n', "\x1b[K\n"))),
        false if tick.is_multiple_of(10) => print(&format!("\n{frame}")),
        false => Ok(()),
    }
}

fn roster(room: &Snapshot) -> String {
    let players = room.players().map(|(seat, member)| {
        let you = if member.id == room.you { " (you)" } else { "" };
        let away = if member.present { "" } else { " (away)" };
        let left = room.current.clocks.as_ref().and_then(|clocks| clocks.left.get(seat.index()));
        let clock = left.map(|millis| format!(" [{}:{:02}]", millis / 60_000, millis / 1000 % 60));
        format!("{}{you}{away}: {}{}", member.name, member.wins, clock.unwrap_or_default())
    });
    let spectators = room.spectators().map(|member| format!("{} watches", member.name));
    players.chain(spectators).collect::<Vec<_>>().join(" | ")
}
