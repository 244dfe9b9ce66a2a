//! `--json`: a flushed line for each change that the host has confirmed.

use std::io;

use serde_json::{Value, json};
use stringphone_shared::room::{ChatLine, MemberId, Snapshot, Status, TickState, Token};

use super::printer::{Place, Printer, print};
use crate::terminal::commands;

#[derive(Default)]
pub struct Lines {
    last: Value,
}

impl Printer for Lines {
    fn changed(&mut self, room: &Snapshot, place: &Place, token: &Token) -> io::Result<()> {
        let current = &room.current;
        let players = || room.players().map(|(_, member)| member);
        let names = |ids: &[MemberId]| -> Vec<_> {
            ids.iter().filter_map(|&id| Some(&room.member(id)?.name)).collect()
        };
        let agreed = room.players().filter(|(_, member)| room.has_agreed(member.id));
        let mut line = json!({
            "room": room.room,
            "game": current.game,
            "view": current.position.view,
            "seat": current.seat,
            "token": token,
            "players": players().map(|member| &member.name).collect::<Vec<_>>(),
            "status": current.status,
            "to_move": current.position.to_move,
            "acting": current.position.acting(),
            "options": current.options,
            "text": current.position.text,
            "standings": current.standings,
            "phase_ends_in": current.phase_ends_in,
            "legal": current.position.legal,
            "winners": current.winners,
            "match": current.number,
            "score": players().map(|member| member.wins).collect::<Vec<_>>(),
            "points": players().map(|member| member.points).collect::<Vec<_>>(),
            "locked": room.locked,
            "turn_limit": room.turn_limit,
            "present": players().map(|member| member.present).collect::<Vec<_>>(),
            "rematch": agreed.map(|(seat, _)| seat).collect::<Vec<_>>(),
            "ending": current.ending,
            "clocks": current.clocks,
            "offer": current.offer,
            "declined": current.declined,
            "called_off_in": current.called_off_in,
            "handovers": current.handovers,
            "next": room.next.as_ref().map(|next| {
                json!({"game": next.game, "clock": next.clock, "options": next.options, "players": names(&next.players), "agreed": names(&next.agreed)})
            }),
            "claim": room.claim,
            "knocks": room.knocks.iter().map(|knock| &knock.name).collect::<Vec<_>>(),
            "actions": commands::available(room),
            "spectators": room.spectators().map(|member| &member.name).collect::<Vec<_>>(),
        });
        match place {
            Place::Udp(address) => line["udp"] = json!(address),
            Place::Site(site) => line["link"] = format!("{site}?room={}", room.room).into(),
        }
        match current.position.tick {
            // A snapshot can be slower than the ticks that follow it.
            Some(tick)
                if line["match"] == self.last["match"]
                    && self.last["tick"].as_u64() > Some(tick.into())
                    && current.status == Status::Playing =>
            {
                ["tick", "checksum", "view", "legal"]
                    .iter()
                    .for_each(|key| line[key] = self.last[key].clone());
            }
            Some(tick) => {
                (line["tick"], line["checksum"]) = (tick.into(), current.position.checksum.into())
            }
            None => line["moves"] = json!(current.position.moves),
        }
        if line != self.last {
            print(&line.to_string())?;
            self.last = line;
        }
        Ok(())
    }

    fn ticked(&mut self, room: &Snapshot, state: &TickState) -> io::Result<()> {
        let legal = room.current.seat.map(|seat| state.legal_inputs(seat)).unwrap_or_default();
        let line = &mut self.last;
        (line["tick"], line["checksum"]) = (state.tick.into(), state.checksum().into());
        (line["view"], line["legal"]) = (state.view(), legal.into());
        print(&line.to_string())
    }

    /// The state comes again with the chat line, so that every line but an error has one shape.
    fn said(&mut self, said: &ChatLine) -> io::Result<()> {
        let mut line = self.last.clone();
        line["said"] = json!({"name": said.name, "text": said.text});
        print(&line.to_string())
    }

    fn error(&mut self, message: &str) -> io::Result<()> {
        print(&json!({"error": message}).to_string())
    }
}
