use stringphone::prelude::*;

use crate::rules::Nim;

pub struct NimView;

impl TurnView for NimView {
    type Rules = Nim;
    const ABOUT: About = About {
        blurb: "Take the last stick.",
        rules: Nim::HELP,
        picture: r##"<svg viewBox="0 0 96 96"><path d="M22 16v64M48 16v64M74 16v64"
            stroke="#d96a0b" stroke-width="12" stroke-linecap="round"/></svg>"##,
    };

    fn board(props: TurnProps<Nim>) -> Html {
        let button = |count: u8| {
            let is_legal = props.legal.contains(&count);
            let onclick = is_legal.then(|| props.play.reform(move |_| count));
            html! { <button class="button" aria-disabled={(!is_legal).to_string()} {onclick}>{ "Take " }{ count }</button> }
        };
        html! { <>
            <div class="stage nim">
                <style>{ include_str!("view.css") }</style>
                <div>{ for (0..props.view.sticks).map(|_| html! { <i /> }) }</div>
                <h2>{ props.view.sticks }{ " left" }</h2>
            </div>
            if props.seat.is_some() {
                <div class="controls">{ for (1..=3).map(button) }</div>
            }
        </> }
    }
}
