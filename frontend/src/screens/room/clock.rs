//! A player's clock. The host keeps the time; this only counts down between its snapshots.

use gloo_timers::callback::Timeout;
use stringphone_shared::Time;
use stringphone_shared::games::Seat;
use stringphone_shared::room::Snapshot;
use yew::prelude::*;

use crate::browser::now;

/// Below this many milliseconds the clock turns red, and shows tenths.
const LOW_MS: u32 = 10_000;

pub fn clock(room: &Snapshot, seat: Seat) -> Option<Html> {
    let clocks = room.current.clocks.as_ref()?;
    // A player's own move stops their clock at once, before the host has confirmed the move.
    let running = clocks.running == Some(seat) && room.current.position.to_move == Some(seat);
    Some(html! { <Clock left={*clocks.left.get(seat.index())?} {running} /> })
}

#[derive(PartialEq, Properties)]
struct Props {
    left: u32,
    running: bool,
}

struct Clock {
    left: u32,
    since: Option<Time>,
    _timer: Option<Timeout>,
}

impl Clock {
    fn left(&self) -> u32 {
        self.left.saturating_sub(self.since.map_or(0, |since| (now() - since).as_millis() as u32))
    }

    fn set(context: &Context<Self>, left: u32) -> Self {
        let (running, link) = (context.props().running, context.link().clone());
        let next_change = 1 + left % if left <= LOW_MS { 100 } else { 1000 };
        let timer =
            (running && left > 0).then(|| Timeout::new(next_change, move || link.send_message(())));
        Self { left, since: running.then(now), _timer: timer }
    }
}

impl Component for Clock {
    type Message = ();
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        Self::set(context, context.props().left)
    }

    fn update(&mut self, context: &Context<Self>, (): ()) -> bool {
        *self = Self::set(context, self.left());
        true
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let from_host = context.props().left;
        *self = Self::set(context, if from_host == old.left { self.left() } else { from_host });
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let left = self.left;
        let text = match left < LOW_MS {
            true => format!("{}.{}", left / 1000, left / 100 % 10),
            false => format!("{}:{}{}", left / 60_000, left / 10_000 % 6, left / 1000 % 10),
        };
        html! { <span role="timer" class={classes!("clock", context.props().running.then_some("running"), (left < LOW_MS).then_some("low"))}>{ text }</span> }
    }
}
