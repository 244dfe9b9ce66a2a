//! A person's terminal. Lines are typed as usual, but an arrow key counts at once.

use std::io::{self, Write};

use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

/// The longest line, in bytes. The longest move fits.
pub const MAX_LINE: u64 = 17 * 1024;

pub enum Input {
    Line(String),
    Arrow(&'static str),
    TooLong,
    End,
}

/// While it lives, the terminal hands over each key as it is pressed.
pub struct RawMode(());

impl RawMode {
    pub fn start() -> io::Result<Self> {
        enable_raw_mode().map(Self)
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        let _ = disable_raw_mode();
    }
}

/// Reads up to the next arrow or Enter. `line` holds what has been typed so far.
pub fn read(line: &mut String) -> io::Result<Input> {
    let mut echo = io::stderr();
    loop {
        let Some(key) = event::read()?.as_key_press_event() else { continue };
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Up, _) => return Ok(Input::Arrow("up")),
            (KeyCode::Down, _) => return Ok(Input::Arrow("down")),
            (KeyCode::Left, _) => return Ok(Input::Arrow("left")),
            (KeyCode::Right, _) => return Ok(Input::Arrow("right")),
            (KeyCode::Char('c' | 'd'), true) => return Ok(Input::End),
            // A pasted line feed arrives as Ctrl-J, and some terminals send Ctrl-H for Backspace.
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => {
                write!(echo, "\r\n")?;
                return Ok(Input::Line(std::mem::take(line).trim().into()));
            }
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) if line.pop().is_some() => {
                write!(echo, "\x08 \x08")?
            }
            (KeyCode::Char(typed), false) if (line.len() as u64) < MAX_LINE => {
                line.push(typed);
                write!(echo, "{typed}")?;
            }
            _ => {}
        }
    }
}
