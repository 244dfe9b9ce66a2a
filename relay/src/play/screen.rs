//! The room as text for a person. Whatever a host sent passes through `printable`.

use std::io::{self, IsTerminal, Write};

use stringphone_shared::games::{CATALOGUE, Game};
use stringphone_shared::room::{ChatLine, Snapshot, TickState, Token, printable};

use super::commands::HELP;
use super::printer::Printer;
use super::status;

const KEYS: &str = "Steer with the arrow keys.";

pub struct Screen {
    relay: String,
    /// What was printed last, so that only what has changed is printed again.
    board: String,
    summary: String,
}

impl Screen {
    pub fn new(relay: &str) -> Self {
        Self { relay: relay.into(), board: String::new(), summary: String::new() }
    }
}

impl Printer for Screen {
    fn changed(&mut self, room: &Snapshot, token: &Token) -> io::Result<()> {
        let mut out = io::stdout().lock();
        if self.board.is_empty() {
            let (code, token) = (room.room, token.as_str());
            let on_page =
                if code.is_on_device() { "" } else { "enter that code on the relay's page, or " };
            writeln!(out, "Room {code}. Friends {on_page}run:")?;
            writeln!(out, "  stringphone play --udp {} --room {code}", self.relay)?;
            writeln!(out, "To come back as yourself, add: --token {token}\n{HELP}")?;
        }
        let board = draw(room, &room.current.position.view);
        let lines = [roster(room)].into_iter().chain(status::lines(room));
        let summary = lines.map(|line| printable(&line)).collect::<Vec<_>>().join("\n");
        if board != self.board {
            writeln!(out, "\n{board}\n\n{summary}")?;
        } else if summary != self.summary {
            writeln!(out, "{summary}")?;
        }
        (self.board, self.summary) = (board, summary);
        Ok(())
    }

    /// On a terminal each frame replaces the last. Elsewhere, one a second is printed.
    fn ticked(&mut self, room: &Snapshot, state: &TickState) -> io::Result<()> {
        let mut out = io::stdout().lock();
        let own = room.current.seat.map_or("You are watching.".into(), |seat| {
            format!("You are {}. {KEYS}", char::from(b'A' + seat.0 % 26))
        });
        let frame = format!("{}\n{own}", draw(room, &state.view()));
        match out.is_terminal() {
            true => writeln!(out, "\x1b[H{}\x1b[J", frame.replace('\n', "\x1b[K\n")),
            false if state.tick.is_multiple_of(10) => writeln!(out, "\n{frame}"),
            false => Ok(()),
        }
    }

    fn said(&mut self, line: &ChatLine) -> io::Result<()> {
        writeln!(io::stdout(), "<{}> {}", printable(&line.name), printable(&line.text))
    }

    fn error(&mut self, message: &str) -> io::Result<()> {
        writeln!(io::stderr(), "{}", printable(message))
    }
}

fn draw(room: &Snapshot, view: &serde_json::Value) -> String {
    let drawn = Game::find(CATALOGUE, &room.current.game).and_then(|game| game.draw(view));
    drawn.unwrap_or_else(|| printable(&view.to_string()))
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
