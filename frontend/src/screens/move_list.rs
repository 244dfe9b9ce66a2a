//! A match's moves in one line, which scrolls. A tap on a move shows the position after it.

use stringphone_shared::games::{Game, Playthrough, Seat, Transcript};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::parts::art::seat_class;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Each move with its mover, as players write it.
    pub moves: Vec<(Seat, String)>,
    /// So many moves lead to the position on screen.
    pub ply: usize,
    pub plies_per_move: usize,
    /// A review has found that the moves with these indexes changed the result.
    #[prop_or_default]
    pub marked: Vec<usize>,
    /// Shows an earlier position. There is no callback while those are secret.
    pub show: Option<Callback<usize>>,
}

#[derive(Default)]
pub struct MoveList {
    list: NodeRef,
    centred_on: usize,
}

impl Component for MoveList {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let ply = context.props().ply;
        if let Some(list) = self
            .list
            .cast::<Element>()
            .filter(|_| std::mem::replace(&mut self.centred_on, ply) != ply)
        {
            let current = list
                .query_selector("[aria-current=true]")
                .ok()
                .flatten()
                .map(JsCast::unchecked_into::<HtmlElement>);
            list.set_scroll_left(current.map_or(0, |item| {
                item.offset_left() + (item.offset_width() - list.client_width()) / 2
            }));
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { moves, ply, plies_per_move, marked, show } = context.props();
        let item = |(index, (mover, text)): (usize, &(Seat, String))| {
            let (class, current) = (
                classes!(seat_class(*mover), marked.contains(&index).then_some("marked")),
                (index + 1 == *ply).to_string(),
            );
            let number = index / plies_per_move + 1;
            let label = format!("Move {number}: {text}");
            let content = html! { <><small>{ index.is_multiple_of(*plies_per_move).then(|| format!("{number}.")) }</small><bdi>{ text }</bdi></> };
            match show {
                Some(show) => {
                    html! { <button {class} aria-label={label} aria-current={current} onclick={show.reform(move |_| index + 1)}>{ content }</button> }
                }
                None => html! { <span {class} aria-current={current}>{ content }</span> },
            }
        };
        html! { <div ref={&self.list} class="move-list" role="group" aria-label="Moves" tabindex="0" translate="no">{ for moves.iter().enumerate().map(item) }</div> }
    }
}

/// Gives each move with its mover, as players write it.
pub fn written(game: &Game, transcript: &Transcript) -> Option<Vec<(Seat, String)>> {
    let mut moves = Vec::new();
    Playthrough::watch(game, transcript, &mut |before, mover, text| {
        moves.push((mover, before.notation(mover, text)))
    })?;
    Some(moves)
}
