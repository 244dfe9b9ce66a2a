//! Calls a player back to the match with sounds, the tab's title, and a screen that stays on.

use stringphone_shared::room::{Snapshot, Status};

use super::props::TableProps;
use crate::browser::sound::Cue;
use crate::browser::wake_lock::WakeLock;
use crate::browser::{document, offline, storage};

#[derive(Default)]
pub struct Alerts {
    site_name: &'static str,
    wake_lock: Option<WakeLock>,
}

impl Alerts {
    pub fn update(&mut self, before: Option<&Snapshot>, props: &TableProps) {
        let (room, game, is_pass_and_play) = (&props.room, props.title(), props.is_pass_and_play());
        let is_own_turn = !is_pass_and_play && room.current.is_own_turn();
        self.site_name = props.catalogue.site_name;
        document().set_title(&format!(
            "{}{game} · {}",
            if is_own_turn { "Your turn · " } else { "" },
            self.site_name
        ));

        // The screen also stays on in a waiting room, or the phone would lock before the friend came.
        match room.current.status {
            _ if room.current.is_slow() => self.wake_lock = None,
            Status::Over => self.wake_lock = None,
            _ => drop(self.wake_lock.get_or_insert_with(WakeLock::acquire)),
        }

        let Some(before) = before.map(|before| &before.current) else { return };
        let after = &room.current;
        let is_new_status = (before.number, before.status) != (after.number, after.status);
        let has_won = after.seat.is_some_and(|seat| after.winners.contains(&seat))
            || (is_pass_and_play && !after.winners.is_empty());
        let cue = match after.status {
            Status::Playing if is_new_status => Cue::START,
            Status::Over if is_new_status && has_won => Cue::WON,
            Status::Over if is_new_status => Cue::OVER,
            _ if after.position.moves.len() <= before.position.moves.len() => return,
            _ if is_own_turn => Cue::YOUR_TURN,
            _ => Cue::MOVE,
        };
        cue.play();
        let is_under_way = after.position.moves.len() >= after.players.len();
        if is_under_way || after.status == Status::Over {
            offline::keep();
            storage::ask_to_keep();
        }
    }
}

impl Drop for Alerts {
    fn drop(&mut self) {
        document().set_title(self.site_name);
    }
}
