//! A person's terminal. Lines are typed as usual, but an arrow key counts at once.

use std::io::{self, Read, Write};

use rustix::termios::{LocalModes, OptionalActions, Termios, tcgetattr, tcsetattr};

const ARROWS: [(u8, &str); 4] = [(b'A', "up"), (b'B', "down"), (b'C', "right"), (b'D', "left")];
const CTRL_C: u8 = 3;
const CTRL_D: u8 = 4;
const ESCAPE: u8 = 27;

/// The longest line, in bytes. The longest move fits.
pub const MAX_LINE: u64 = 17 * 1024;

pub enum Input {
    Line(String),
    Arrow(&'static str),
    TooLong,
    End,
}

/// While it lives, the terminal hands over each key as it is pressed.
pub struct KeyByKey(Termios);

impl KeyByKey {
    pub fn start() -> io::Result<Self> {
        let usual = tcgetattr(io::stdin())?;
        let mut keys = usual.clone();
        // Ctrl-C comes as a key too, so that the usual mode is always put back.
        keys.local_modes -= LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG;
        tcsetattr(io::stdin(), OptionalActions::Now, &keys)?;
        Ok(Self(usual))
    }
}

impl Drop for KeyByKey {
    fn drop(&mut self) {
        let _ = tcsetattr(io::stdin(), OptionalActions::Now, &self.0);
    }
}

/// Reads up to the next arrow or Enter. `line` holds what has been typed so far.
pub fn read(line: &mut Vec<u8>) -> io::Result<Input> {
    let (mut bytes, mut echo) = (io::stdin().lock().bytes(), io::stderr());
    while let Some(byte) = bytes.next().transpose()? {
        match byte {
            CTRL_C | CTRL_D => break,
            ESCAPE => {
                let last = bytes
                    .by_ref()
                    .skip(1)
                    .flatten()
                    .find(|byte| byte.is_ascii_alphabetic() || *byte == b'~');
                if let Some((_, direction)) = ARROWS.iter().find(|(code, _)| Some(*code) == last) {
                    return Ok(Input::Arrow(direction));
                }
            }
            b'\n' | b'\r' => {
                writeln!(echo)?;
                return Ok(Input::Line(
                    String::from_utf8_lossy(&std::mem::take(line)).trim().into(),
                ));
            }
            8 | 127 if !line.is_empty() => {
                // A character's later bytes start with the bits 10.
                while line.pop().is_some_and(|byte| byte >> 6 == 0b10) {}
                echo.write_all(b"\x08 \x08")?;
            }
            _ if byte.is_ascii_control() || line.len() as u64 >= MAX_LINE => {}
            _ => {
                line.push(byte);
                echo.write_all(&[byte])?;
            }
        }
    }
    Ok(Input::End)
}
