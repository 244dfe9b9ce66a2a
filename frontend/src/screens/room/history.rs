//! The moves of the match that is under way, and a look back at an earlier position.

use stringphone_shared::games::{Playthrough, Seat};
use yew::prelude::*;

use super::message::Message;
use super::props::TableProps;
use crate::games::{Code, Scene};
use crate::parts::art::icon_button;
use crate::parts::notice::button;
use crate::screens::move_list::{MoveList, written};

pub fn move_list(props: &TableProps, looking_at: Option<usize>, send: &Callback<Message>) -> Html {
    let position = &props.room.current.position;
    let code = open_code(props);
    let plies_per_move = code.map_or(1, |code| code.plies_per_move);
    let written = code.and_then(|code| written(&code.game, &props.room.current.transcript()));
    let show = written.is_some().then(|| send.reform(Message::LookAt));
    let mover = |index| position.movers.get(index).copied().unwrap_or(Seat(u8::MAX));
    let moves = written.unwrap_or_else(|| {
        position
            .moves
            .iter()
            .enumerate()
            .map(|(index, text)| (mover(index), text.clone()))
            .collect()
    });
    html! { <MoveList {moves} {plies_per_move} ply={looking_at.unwrap_or(props.ply())} {show} /> }
}

/// Gives the board after so many moves, and the controls that go with it.
pub fn look_back(props: &TableProps, ply: usize, send: &Callback<Message>) -> Option<Html> {
    let (code, room) = (open_code(props)?, &props.room);
    let position = Playthrough::of(&code.game, &room.current.transcript().up_to(ply))?;
    let (view, side) =
        (position.view(None), room.current.seat.filter(|_| !props.is_pass_and_play()));
    let last_move = room.current.position.moves.get(..ply)?.last();
    let scene = Scene {
        view: Some(&view),
        seat: None,
        side,
        to_move: None,
        may_play: false,
        legal: &[],
        last_move,
        ..Scene::of(room)
    };
    let step = |picture, label, to| {
        icon_button("button small", picture, label, Message::LookAt(to).on_press(send))
    };
    Some(html! {
        <div class="past-board">
            { (code.board)(scene) }
            <div class="controls">
                { step("left", "Previous move", ply.saturating_sub(1)) }{ step("right", "Next move", ply + 1) }
                { button("Back to the game", true, Message::LookAt(usize::MAX).on_press(send)) }
            </div>
        </div>
    })
}

/// Only a game without secrets can be played again from its moves while it goes on.
fn open_code(props: &TableProps) -> Option<&'static Code> {
    let current = &props.room.current;
    props.catalogue.code(&current.game, current.version).filter(|_| !props.has_secrets())
}
