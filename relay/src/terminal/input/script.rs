//! Standard input, one line at a time.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Sender, channel};

use anyhow::{Result, bail};
use stringphone_shared::Time;
use stringphone_shared::physical::udp::Udp;
use stringphone_shared::room::{Command, Guest, Snapshot, Status};

use super::keyboard::{self, Input, MAX_LINE};
use crate::terminal::commands;

/// Turns input into commands. It reads the next line only when it is done with this one, so a long
/// pipe waits in the pipe.
pub struct Script {
    next: Option<Input>,
    ask_for_more: Sender<()>,
    /// A person is told at once that it is not their turn. A pipe's moves wait for it.
    interactive: bool,
    /// The match and tick of the last input to a tick game.
    steered: (u32, u32),
}

impl Script {
    pub fn start(udp: &Udp<Input>, interactive: bool) -> Self {
        let (ask_for_more, asks) = channel();
        let reads = std::iter::once(()).chain(asks);
        let mut typed = String::new();
        let read = move |()| if interactive { keyboard::read(&mut typed) } else { read_line() };
        udp.feed(reads.map(read).map(|input| input.unwrap_or(Input::End)));
        Self { next: None, ask_for_more, interactive, steered: (0, 0) }
    }

    pub fn take(&mut self, input: Input) {
        self.next = Some(input);
    }

    pub fn is_finished(&self, guest: &Guest) -> bool {
        matches!(self.next, Some(Input::End)) && (self.interactive || self.is_answered(guest, 0))
    }

    /// Whether all that was sent has had its verdict. A tick game's inputs need only be `ahead`
    /// ticks from being on screen.
    fn is_answered(&self, guest: &Guest, ahead: u32) -> bool {
        let Some(room) = guest.confirmed() else { return false };
        let is_running =
            (room.current.number, room.current.status) == (self.steered.0, Status::Playing);
        let reached = match guest.live() {
            Some(live) if ahead > 0 => Some(live.shown.tick + ahead),
            Some(live) => Some(live.confirmed.tick),
            None => room.current.position.tick,
        };
        guest.is_settled() && reached.is_none_or(|tick| !is_running || tick >= self.steered.1)
    }

    /// Acts on the waiting line, if its time has come.
    pub fn advance(&mut self, now: Time, guest: &mut Guest) -> Result<()> {
        let Some(room) =
            guest.confirmed().filter(|_| self.interactive || self.is_answered(guest, 1)).cloned()
        else {
            return Ok(());
        };
        let is_due = |input: &mut Input| match input {
            Input::Line(line) => self.interactive || is_due(&split(line).0, &room),
            Input::Arrow(_) | Input::TooLong => true,
            Input::End => false,
        };
        let Some(input) = self.next.take_if(is_due) else { return Ok(()) };
        if matches!(&input, Input::Line(line) if split(line).0 == "/quit") {
            self.next = Some(Input::End);
            return Ok(());
        }
        self.read_on();
        let is_steering = room.current.position.tick.is_some()
            && room.current.status == Status::Playing
            && room.current.seat.is_some();
        let line = match input {
            Input::Line(line) => line,
            Input::Arrow(direction) if is_steering => direction.into(),
            Input::TooLong => bail!("That line is longer than {MAX_LINE} bytes."),
            Input::Arrow(_) | Input::End => return Ok(()),
        };
        match split(&line) {
            (word, _) if word.is_empty() => {}
            (word, rest) if word.starts_with('/') => {
                guest.act(commands::parse(&word, rest.trim(), &room)?)?
            }
            _ if is_steering => {
                self.steered = guest
                    .steer(now, &line)?
                    .map_or(self.steered, |tick| (room.current.number, tick))
            }
            _ => guest.play(&line)?,
        }
        Ok(())
    }

    fn read_on(&self) {
        // The reader lives as long as the program.
        let _ = self.ask_for_more.send(());
    }
}

/// Whether a piped line should go now. One that can never be accepted goes at once, for its refusal.
fn is_due(word: &str, room: &Snapshot) -> bool {
    let current = &room.current;
    let Some(seat) = current.seat else { return true };
    let awaits_match = current.status == Status::Waiting || room.has_agreed(room.you);
    match word {
        "/rematch" => current.status == Status::Over || room.allows(&Command::Rematch),
        "/resign" | "/draw" | "/takeback" => !awaits_match,
        _ if word.is_empty() || word.starts_with('/') => true,
        _ => !awaits_match && current.position.to_move.is_none_or(|mover| mover == seat),
    }
}

/// The first word in lower case, and the rest.
fn split(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_lowercase(), rest)
}

fn read_line() -> io::Result<Input> {
    let mut stdin = io::stdin().lock();
    let mut bytes = Vec::new();
    let length = stdin.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes)?;
    if length as u64 == MAX_LINE && !bytes.ends_with(b"\n") {
        return stdin.skip_until(b'\n').map(|_| Input::TooLong);
    }
    let line = String::from_utf8_lossy(&bytes);
    Ok(match length {
        0 => Input::End,
        _ => Input::Line(line.trim_start_matches('\u{FEFF}').trim().into()),
    })
}
