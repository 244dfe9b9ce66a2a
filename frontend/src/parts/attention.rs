//! All that calls a player back to the match: sounds, the tab's title, and a screen that stays on.

use stringphone_shared::room::{Snapshot, Status};

use crate::browser::sound::Cue;
use crate::browser::wake_lock::WakeLock;
use crate::browser::{document, offline};

const SITE: &str = "Stringphone";

#[derive(Default)]
pub struct Attention {
    wake_lock: Option<WakeLock>,
    has_played: bool,
}

impl Attention {
    /// `shared_screen`: several people play on this one device.
    pub fn follow(
        &mut self,
        before: Option<&Snapshot>,
        room: &Snapshot,
        game: &str,
        shared_screen: bool,
    ) {
        let is_own_turn = !shared_screen
            && !room.current.position.legal.is_empty()
            && room.current.position.tick.is_none();
        document().set_title(&format!(
            "{}{game} · {SITE}",
            if is_own_turn { "Your turn · " } else { "" }
        ));

        // A waiting room is held open too, or the phone would lock before the friend came.
        match room.current.status {
            Status::Over => self.wake_lock = None,
            _ => drop(self.wake_lock.get_or_insert_with(WakeLock::hold)),
        }

        let Some(before) = before.map(|before| &before.current) else { return };
        let now = &room.current;
        let is_new_stage = (before.number, before.status) != (now.number, now.status);
        let has_won = now.seat.is_some_and(|seat| now.winners.contains(&seat))
            || (shared_screen && !now.winners.is_empty());
        let cue = match now.status {
            Status::Playing if is_new_stage => Cue::START,
            Status::Over if is_new_stage && has_won => Cue::WON,
            Status::Over if is_new_stage => Cue::OVER,
            _ if now.position.moves.len() <= before.position.moves.len() => return,
            _ if is_own_turn => Cue::YOUR_TURN,
            _ => Cue::MOVE,
        };
        cue.play();
        let is_under_way =
            now.status == Status::Over || now.position.moves.len() >= now.players.len();
        if is_under_way && !std::mem::replace(&mut self.has_played, true) {
            offline::keep_everything();
        }
    }
}

impl Drop for Attention {
    fn drop(&mut self) {
        document().set_title(SITE);
    }
}
