//! The chains, one step at a time. Every screen shows the same step.

use stringphone_shared::games::Seat;
use stringphone_shared::games::stock::telephone::{NEXT, Step, Telephone, View};
use yew::prelude::*;

use super::picture::{picture, save};
use crate::games::MoveProps;
use crate::parts::art::{badge, icon, icon_button, logo};
use crate::parts::name::{name, sentence};

pub struct Reveal {
    /// The steps that this screen has seen, since a view holds only the last of a long chain.
    chains: Vec<(Seat, Vec<Step>)>,
    /// Once the match is over, each player may look back by so many chains.
    back: usize,
}

impl Component for Reveal {
    type Message = usize;
    type Properties = MoveProps<Telephone>;

    fn create(context: &Context<Self>) -> Self {
        let mut reveal = Self { chains: Vec::new(), back: 0 };
        reveal.remember(&context.props().view);
        reveal
    }

    fn update(&mut self, _: &Context<Self>, back: usize) -> bool {
        self.back = back;
        true
    }

    fn changed(&mut self, context: &Context<Self>, _: &Self::Properties) -> bool {
        self.remember(&context.props().view);
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let (is_over, is_whole) =
            (props.acting.is_empty(), matches!(props.view, View::Reveal { is_whole: true, .. }));
        let who =
            |seat: Seat| props.names.get(seat.index()).map(|text| name(text)).unwrap_or_default();
        let step = |step: &Step| {
            html! {
                <li key={step.by.0}>
                    <p>{ badge(step.by) }{ sentence(if step.is_drawing { "{} drew" } else { "{} wrote" }, who(step.by)) }</p>
                    if step.is_drawing { { picture(&step.text) } } else { <blockquote class="card" dir="auto" translate="no">{ &step.text }</blockquote> }
                </li>
            }
        };
        let chain = |(first, steps): &(Seat, Vec<Step>)| {
            let (saved, names, count) = (steps.clone(), props.names.clone(), self.chains.len());
            let turn = |picture, label, by| {
                icon_button(
                    "quiet",
                    picture,
                    label,
                    context.link().callback({
                        let to = (self.back + by) % count;
                        move |()| to
                    }),
                )
            };
            html! {
                <>
                    <header>
                        if is_over && count > 1 { { turn("left", "Previous chain", 1) } }
                        <h2>{ sentence("{}'s chain", who(*first)) }</h2>
                        if is_over && count > 1 { { turn("right", "Next chain", count - 1) } }
                        if is_over || is_whole {
                            <button class="quiet" aria-label="Save this chain as a picture" onclick={move |_| _ = save(&saved, &names)}>{ icon("down") }{ "Save" }</button>
                        }
                    </header>
                    <div tabindex="0" role="log" aria-label="The chain"><ol key={first.0}>{ for steps.iter().map(step) }</ol></div>
                </>
            }
        };
        let label = if self.chains.is_empty() {
            "Begin the reveal"
        } else if is_whole {
            "Go on"
        } else {
            "Show the next step"
        };
        html! {
            <>
                if let Some(shown) = self.chains.iter().rev().nth(self.back) {
                    <div class="stage telephone reveal">{ chain(shown) }</div>
                } else {
                    <div class="stage telephone at-work">{ logo() }<h2>{ "Time for the reveal" }</h2></div>
                }
                if props.seat.is_some_and(|seat| props.acting.contains(&seat)) {
                    <div class="controls"><button class="button primary" onclick={props.may_play.then(|| props.play.reform(|_| NEXT.into()))}>{ label }</button></div>
                }
            </>
        }
    }
}

impl Reveal {
    fn remember(&mut self, view: &View) {
        let View::Reveal { chain, steps, .. } = view else { return };
        let mut known =
            self.chains.pop_if(|last| last.0 == *chain).map(|last| last.1).unwrap_or_default();
        known.retain(|step| !steps.contains(step));
        known.extend_from_slice(steps);
        self.chains.extend((!known.is_empty()).then_some((*chain, known)));
    }
}
