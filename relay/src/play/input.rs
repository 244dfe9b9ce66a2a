//! Standard input, one line at a time.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Sender, channel};

use anyhow::{Result, bail};
use stringphone_shared::physical::udp::Udp;
use stringphone_shared::room::{Deed, Guest, Match, Status};

pub const HELP: &str =
    "Type a move on a line of its own, or /say TEXT, /name NAME, /resign, /rematch or /quit.";

/// The longest line, in bytes. The longest chat line fits.
const MAX_LINE: u64 = 4096;

pub enum Input {
    Line(String),
    TooLong,
    End,
}

/// Turns input into commands. It reads the next line only when it is done with this one, so a long
/// pipe waits in the pipe.
pub struct Script {
    next: Option<Input>,
    ask_for_more: Sender<()>,
    /// A person is told at once that it is not their turn. A pipe's moves wait for it.
    interactive: bool,
}

impl Script {
    pub fn start(udp: &Udp<Input>, interactive: bool) -> Self {
        let (ask_for_more, asks) = channel();
        let reads = std::iter::once(()).chain(asks);
        udp.feed(reads.map(|()| read_line().unwrap_or(Input::End)));
        Self { next: None, ask_for_more, interactive }
    }

    pub fn take(&mut self, input: Input) {
        self.next = Some(input);
    }

    pub fn is_finished(&self, guest: &Guest) -> bool {
        let left_waiting = !guest.is_settled() || guest.confirmed().is_none();
        matches!(self.next, Some(Input::End)) && (self.interactive || !left_waiting)
    }

    /// Acts on the waiting line, if its time has come.
    pub fn advance(&mut self, guest: &mut Guest) -> Result<()> {
        let Some(room) = guest.confirmed().filter(|_| self.interactive || guest.is_settled())
        else {
            return Ok(());
        };
        let is_due = |input: &mut Input| match input {
            Input::Line(line) => self.interactive || is_due(&split(line).0, &room.current),
            Input::TooLong => true,
            Input::End => false,
        };
        let Some(input) = self.next.take_if(is_due) else { return Ok(()) };
        let Input::Line(line) = input else {
            self.read_on();
            bail!("That line is longer than {MAX_LINE} bytes.");
        };
        let (word, rest) = split(&line);
        if word == "/quit" {
            self.next = Some(Input::End);
            return Ok(());
        }
        self.read_on();
        Ok(match word.as_str() {
            "" => Ok(()),
            "/say" => guest.act(Deed::Say { text: rest.into() }),
            "/name" => guest.act(Deed::Rename { name: rest.into() }),
            "/resign" => guest.act(Deed::Resign),
            "/rematch" => guest.act(Deed::Rematch),
            _ if word.starts_with('/') => bail!(HELP),
            _ => guest.play(&line),
        }?)
    }

    fn read_on(&self) {
        // The reader lives as long as the program.
        let _ = self.ask_for_more.send(());
    }
}

/// Whether a piped line should go now. One that can never be accepted goes at once, for its refusal.
fn is_due(word: &str, current: &Match) -> bool {
    let Some(seat) = current.seat else { return true };
    let awaits_match = current.status == Status::Waiting || current.rematch.contains(&seat);
    match word {
        "/rematch" => current.status == Status::Over,
        "/resign" => !awaits_match,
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
