//! One link's part in a web game: the batch that it is sending, and the read that it waits on.

use super::log::{Log, MAX_ANSWER};
use crate::room::wire::denial::Denial;
use crate::room::wire::web::{Append, MAX_UPDATE, Read, Stretch};

#[derive(Default)]
pub struct WebLink {
    batch: String,
    /// A read that has not been answered, with the number of its match.
    read: Option<(u32, Read)>,
    /// What is left of an answer that is too long for one message.
    rest: Stretch,
}

impl WebLink {
    /// Gives the whole batch, once this is its last piece.
    pub fn handle_piece(&mut self, piece: Append) -> Result<Option<Append>, Denial> {
        let mut text = std::mem::take(&mut self.batch);
        if piece.offset == 0 {
            text.clear();
        }
        if piece.offset != text.len() {
            return Err(Denial::Unreadable("a piece of its batch is missing".into()));
        }
        text += &piece.text;
        match piece.more {
            _ if text.len() > MAX_UPDATE => Err(Denial::UpdateTooLarge),
            false => Ok(Some(Append { text, ..piece })),
            true => {
                self.batch = text;
                Ok(None)
            }
        }
    }

    pub fn handle_read(&mut self, number: u32, read: Read) {
        self.read = Some((number, read));
    }

    /// Answers the read, if it is for the match with this number and need wait no longer.
    pub fn poll_answer(&mut self, number: u32, log: &Log) -> Option<Stretch> {
        let is_due = |(wanted, read): &mut (u32, Read)| {
            *wanted == number && (read.more || !read.wait || read.after < log.last())
        };
        let (_, Read { id, after, more, .. }) = self.read.take_if(is_due)?;
        let mut answer = if more { std::mem::take(&mut self.rest) } else { log.after(after) };
        let packed = answer.packed.split_off(answer.packed.floor_char_boundary(MAX_ANSWER));
        self.rest =
            Stretch { first: answer.first, last: answer.last, packed, ..Stretch::default() };
        Some(Stretch { id, more: !self.rest.packed.is_empty(), ..answer })
    }
}
