//! Telephone: the task of the present step, and then the reveal.

mod draft;
mod easel;
mod phrase;
mod picture;
mod reveal;

use stringphone_shared::games::Seat;
use stringphone_shared::games::stock::telephone::{Task, Telephone, View};
use yew::prelude::*;

use crate::games::{About, MoveProps, MoveView};
use crate::parts::art::{badge, logo};
use crate::parts::name::name;
use draft::TaskProps;
use easel::Easel;
use phrase::Phrase;
use reveal::Reveal;

/// Draws Telephone.
pub struct TelephoneView;

impl MoveView for TelephoneView {
    type Rules = Telephone;
    const ABOUT: About = About {
        blurb: "Write, draw, guess, and laugh. For 3 to 12.",
        rules: "Everyone writes a phrase. The next player draws it, the next describes that drawing, and so on. You see only the step before yours.
When the timer runs out, whatever you have counts. While others still work, you can take your step back. At the end, whoever runs the room reveals each chain, one step at a time. Nobody wins.",
        picture: r##"<svg viewBox="0 0 96 96" aria-hidden="true" stroke="#2b2340" stroke-width="2.5" stroke-linecap="round" stroke-linejoin="round">
        <path d="M10 6h46q6 0 6 6v18q0 6-6 6H26l-12 10V36h-4q-6 0-6-6V12q0-6 6-6z" fill="#f9bd2f"/><path d="M14 16h38M14 26h24" stroke-width="4"/>
        <rect x="36" y="40" width="54" height="50" rx="7" fill="#fff" transform="rotate(6 63 65)"/>
        <path d="M50 62l2-11 7 6h8l8-5v12q-1 15-13 14T50 62z" fill="none" stroke="#d93a2f" stroke-width="3.5"/><path d="M57 65v0m11 1v0" stroke-width="4.5"/></svg>"##,
    };

    fn board(props: MoveProps<Telephone>) -> Html {
        let has_missed = matches!(props.view, View::Working { has_missed: true, .. });
        let content = match &props.view {
            View::Working { id, step, task: Some(task), .. } if let Some(seat) = props.seat => {
                let task = TaskProps {
                    task: task.clone(),
                    seat,
                    turn: format!("{id}.{step}"),
                    may_play: props.may_play,
                    tell_draft: props.draft,
                    play: props.play,
                };
                let key = format!("{}.{}", task.turn, seat.0);
                if matches!(task.task, Task::Draw(_)) {
                    html! { <Easel {key} ..task /> }
                } else {
                    html! { <Phrase {key} ..task /> }
                }
            }
            &View::Working { step, steps, .. } => waiting(&props, step, steps),
            _ => html! { <Reveal ..props /> },
        };
        html! { <><style>{ include_str!("style.css") }</style><>{ content }</>if has_missed { <p class="next" role="alert">{ "The last step ended without your part." }</p> }</> }
    }
}

fn waiting(props: &MoveProps<Telephone>, step: u8, steps: u8) -> Html {
    let worker = |seat: &Seat| html! { <li key={seat.0}>{ badge(*seat) }{ props.names.get(seat.index()).map(|text| name(text)) }</li> };
    html! {
        <div class="stage telephone at-work">
            { logo() }
            <h2>{ format!("Step {step} of {steps}") }</h2>
            if !props.acting.is_empty() { <p class="faint">{ "Still at work" }</p> }
            <ul>{ for props.acting.iter().map(worker) }</ul>
        </div>
    }
}
