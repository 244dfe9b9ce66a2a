//! The chains, one step at a time. Every screen shows the same step, and afterwards each can look through them all.

use gloo_timers::callback::Interval;
use stringphone_shared::games::Seat;
use stringphone_shared::games::stock::telephone::{BACK, NEXT, Step, Telephone, View, page_of};
use yew::prelude::*;

use super::picture::{picture, save};
use crate::games::MoveProps;
use crate::parts::art::{badge, icon, icon_button, logo};
use crate::parts::name::{name, sentence};

const ASK_MS: u32 = 350;

pub enum Message {
    /// Looks back by so many chains.
    Look(usize),
    Ask,
}

pub struct Reveal {
    /// The steps that this screen has been sent, each with its chain and its place in that.
    known: Vec<(Seat, u8, Step)>,
    back: usize,
    _timer: Interval,
}

impl Component for Reveal {
    type Message = Message;
    type Properties = MoveProps<Telephone>;

    fn create(context: &Context<Self>) -> Self {
        let link = context.link().clone();
        let mut reveal = Self {
            known: Vec::new(),
            back: 0,
            _timer: Interval::new(ASK_MS, move || link.send_message(Message::Ask)),
        };
        reveal.remember(context.props());
        reveal
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Look(back) => self.back = back,
            Message::Ask => {
                if let Some((chain, steps)) = self.shown(context.props())
                    && let Some(index) = steps.iter().rposition(Option::is_none)
                {
                    context.props().ask_for_page.emit(page_of(chain, index as u8 + 1));
                }
                return false;
            }
        }
        true
    }

    fn changed(&mut self, context: &Context<Self>, _: &Self::Properties) -> bool {
        self.remember(context.props());
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, shown) = (context.props(), self.shown(context.props()));
        let label = match props.view {
            _ if shown.is_none() => "Begin the reveal",
            View::Reveal { is_whole: true, .. } => "Go on",
            _ => "Show the next step",
        };
        let press = |text: &'static str| {
            props.may_play.then(|| props.play.reform(|_: MouseEvent| text.into()))
        };
        html! {
            <>
                if let Some((first, steps)) = &shown {
                    <div class="stage telephone reveal">{ self.chain(context, *first, steps) }</div>
                } else {
                    <div class="stage telephone at-work">{ logo() }<h2>{ "Time for the reveal" }</h2></div>
                }
                if props.seat.is_some_and(|seat| props.acting.contains(&seat)) {
                    <div class="controls guarded">
                        <button class="button small" aria-label="Back one step" aria-disabled={shown.is_none().to_string()} onclick={press(BACK).filter(|_| shown.is_some())}>{ icon("left") }</button>
                        <button class="button primary" onclick={press(NEXT)}>{ label }</button>
                    </div>
                }
            </>
        }
    }
}

impl Reveal {
    fn remember(&mut self, props: &MoveProps<Telephone>) {
        for view in props.page.iter().chain([&props.view]) {
            let View::Reveal { chain, revealed, steps, .. } = view else { continue };
            for (index, step) in (0..*revealed).rev().zip(steps.iter().rev()) {
                if self.step(*chain, index).is_none() {
                    self.known.push((*chain, index, step.clone()));
                }
            }
        }
    }

    fn step(&self, chain: Seat, index: u8) -> Option<&Step> {
        self.known.iter().find(|known| (known.0, known.1) == (chain, index)).map(|known| &known.2)
    }

    /// Gives the chain that is on screen, with a gap for each step that has yet to be fetched.
    fn shown(&self, props: &MoveProps<Telephone>) -> Option<(Seat, Vec<Option<&Step>>)> {
        let &(chain, length) = chains(props).iter().rev().nth(self.back)?;
        Some((chain, (0..length).map(|index| self.step(chain, index)).collect()))
    }

    fn chain(&self, context: &Context<Self>, first: Seat, steps: &[Option<&Step>]) -> Html {
        let (props, count) = (context.props(), chains(context.props()).len());
        let (is_over, author) =
            (props.acting.is_empty(), |step: &Step| props.name_at(step.by, step.ply));
        let item = |step: &&Step| {
            html! {
                <li key={step.by.0}>
                    <p>{ badge(step.by) }{ sentence(if step.is_drawing { "{} drew" } else { "{} wrote" }, name(author(step))) }</p>
                    if step.is_drawing { { picture(&step.text) } } else { <blockquote class="card" dir="auto" translate="no">{ &step.text }</blockquote> }
                </li>
            }
        };
        let turn = |picture, label, by: usize| {
            let to = (self.back + by) % count;
            (is_over && count > 1).then(|| {
                icon_button(
                    "quiet",
                    picture,
                    label,
                    context.link().callback(move |()| Message::Look(to)),
                )
            })
        };
        let is_whole = is_over || matches!(props.view, View::Reveal { is_whole: true, .. });
        let saved =
            steps.iter().map(|step| step.cloned()).collect::<Option<Vec<_>>>().filter(|_| is_whole);
        let names: Vec<_> = saved.iter().flatten().map(|step| author(step).to_string()).collect();
        html! {
            <>
                <header>
                    <>{ turn("left", "Previous chain", 1) }</>
                    <h2>{ sentence("{}'s chain", name(steps[0].map_or(props.name_at(first, 0), author))) }</h2>
                    <>{ turn("right", "Next chain", count - 1) }</>
                    if let Some(saved) = saved {
                        <button class="quiet" aria-label="Save this chain as a picture" onclick={move |_| _ = save(&saved, &names)}>{ icon("down") }{ "Save" }</button>
                    }
                </header>
                <div tabindex="0" role="log" aria-label="The chain"><ol key={first.0}>{ for steps.iter().flatten().map(item) }</ol></div>
            </>
        }
    }
}

/// Gives each chain that has anything revealed, with how many steps.
fn chains(props: &MoveProps<Telephone>) -> Vec<(Seat, u8)> {
    let View::Reveal { chains, .. } = &props.view else { return Vec::new() };
    (0..).map(Seat).zip(chains.iter().copied()).filter(|(_, length)| *length > 0).collect()
}
