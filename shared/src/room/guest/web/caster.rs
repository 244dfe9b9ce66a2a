//! Cuts casts into datagrams at a pace that the host takes, and joins those of the others.

use std::collections::VecDeque;
use std::time::Duration;

use base64::prelude::*;

use crate::room::wire::denial::Denial;
use crate::room::wire::member::MemberId;
use crate::room::wire::web::{Cast, MAX_CAST_PART, MAX_UPDATE};
use crate::{Allowance, Time};

const INTERVAL: Duration = Duration::from_millis(8);
/// A data channel drops what does not fit its 16 KB.
const BURST: u32 = 8;
/// Two of the largest casts can wait.
const MAX_WAITING: usize = 400;
/// A cast that lacks a part is forgotten once so many later ones have begun to arrive.
const MAX_PARTIAL: usize = 32;

pub struct Caster {
    last_id: u32,
    waiting: VecDeque<Cast>,
    allowance: Allowance,
    last_polled: Time,
    partial: VecDeque<Partial>,
}

struct Partial {
    key: (MemberId, u32),
    parts: Vec<Option<Vec<u8>>>,
}

impl Caster {
    pub fn new(last_id: u32) -> Self {
        Self {
            last_id,
            waiting: VecDeque::new(),
            allowance: Allowance::default(),
            last_polled: Time::default(),
            partial: VecDeque::new(),
        }
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<(), Denial> {
        let parts = bytes.len().div_ceil(MAX_CAST_PART).max(1);
        (bytes.len() <= MAX_UPDATE).then_some(()).ok_or(Denial::UpdateTooLarge)?;
        (self.waiting.len() + parts <= MAX_WAITING).then_some(()).ok_or(Denial::TooManyUpdates)?;
        self.last_id = self.last_id.wrapping_add(1);
        let (mut chunks, parts) = (bytes.chunks(MAX_CAST_PART), parts as u8);
        for part in 0..parts {
            let data = BASE64_STANDARD.encode(chunks.next().unwrap_or_default());
            self.waiting.push_back(Cast { id: self.last_id, part, parts, data });
        }
        Ok(())
    }

    /// Gives the cast, once this was the last part that it lacked.
    pub fn handle_part(&mut self, from: MemberId, cast: Cast) -> Option<Vec<u8>> {
        let (key, bytes) = ((from, cast.id), BASE64_STANDARD.decode(cast.data).ok()?);
        let known = self.partial.iter().position(|partial| partial.key == key);
        let known = known.and_then(|index| self.partial.remove(index));
        let mut partial =
            known.unwrap_or_else(|| Partial { key, parts: vec![None; cast.parts.into()] });
        *partial.parts.get_mut(usize::from(cast.part))? = Some(bytes);
        if partial.parts.iter().all(Option::is_some) {
            return Some(partial.parts.into_iter().flatten().flatten().collect());
        }
        self.partial.truncate(MAX_PARTIAL);
        self.partial.push_front(partial);
        None
    }

    pub fn poll_part(&mut self, now: Time) -> Option<Cast> {
        self.last_polled = now;
        self.waiting.pop_front_if(|_| self.allowance.spend(now, INTERVAL, BURST))
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        (!self.waiting.is_empty()).then(|| self.last_polled + INTERVAL)
    }
}
