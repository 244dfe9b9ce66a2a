//! Clocks and countdowns. The host keeps the time, and these only count down between its snapshots.

use gloo_timers::callback::Timeout;
use stringphone_shared::Time;
use stringphone_shared::games::Seat;
use yew::prelude::*;

use super::props::TableProps;
use crate::browser::now;
use crate::browser::sound::Cue;
use crate::parts::name::time_text;

/// Below this many milliseconds a clock turns red and shows tenths, and its player hears a warning.
const LOW_MS: u32 = 10_000;

pub fn clock(props: &TableProps, seat: Seat) -> Option<Html> {
    let current = &props.room.current;
    let clocks = current.clocks.as_ref()?;
    // A player's own move stops their clock at once, before the host has confirmed the move. Out of touch,
    // nobody knows whether the host's clocks run, so these show the last that was known.
    let running = clocks.running == Some(seat)
        && current.position.to_move == Some(seat)
        && props.is_in_touch();
    Some(
        html! { <Countdown left={*clocks.left.get(seat.index())?} as_of={props.as_of} {running} is_clock=true is_own={current.seat == Some(seat)} /> },
    )
}

/// Counts down whole seconds, within a sentence.
pub fn seconds(props: &TableProps, millis: u32) -> Html {
    html! { <Countdown left={millis} as_of={props.as_of} running={props.is_in_touch()} is_clock=false /> }
}

#[derive(PartialEq, Properties)]
struct Props {
    /// So many milliseconds were left at `as_of`.
    left: u32,
    as_of: Time,
    running: bool,
    is_clock: bool,
    #[prop_or_default]
    is_own: bool,
}

struct Countdown {
    left: u32,
    timer: Option<Timeout>,
}

impl Countdown {
    fn at_present(context: &Context<Self>) -> Self {
        let (&Props { left, as_of, running, .. }, link) = (context.props(), context.link().clone());
        let left =
            left.saturating_sub(if running { (now() - as_of).as_millis() as u32 } else { 0 });
        let next_change = 1 + left % if left <= LOW_MS { 100 } else { 1000 };
        let timer =
            (running && left > 0).then(|| Timeout::new(next_change, move || link.send_message(())));
        Self { left, timer }
    }
}

impl Component for Countdown {
    type Message = ();
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        Self::at_present(context)
    }

    fn update(&mut self, context: &Context<Self>, (): ()) -> bool {
        let before = std::mem::replace(self, Self::at_present(context)).left;
        if context.props().is_own && before >= LOW_MS && self.left < LOW_MS {
            Cue::LOW_TIME.play();
        }
        true
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let new = context.props();
        match new.running || (new.left, new.as_of) != (old.left, old.as_of) {
            true => *self = Self::at_present(context),
            false => self.timer = None,
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (left, props) = (self.left, context.props());
        if !props.is_clock {
            return html! { <span aria-live="off" translate="no">{ format!("{}\u{A0}s", left.div_ceil(1000)) }</span> };
        }
        let text = time_text(left);
        html! { <span role="timer" translate="no" class={classes!("clock", props.running.then_some("running"), (left < LOW_MS).then_some("low"))}>{ text }</span> }
    }
}
