//! The lab that needs no second device: two peers, and the string between them in slow motion.

use std::time::Duration;

use gloo_timers::callback::Interval;
use stringphone_shared::lab::Datagram;
use stringphone_shared::room::clean_chat;
use yew::prelude::*;

use super::diagram::{kind_name, short_name};
use super::simulation::{NAMES, ONE_WAY_DELAY, Simulation};
use super::widgets::{style, switch};
use crate::browser::route::Route;
use crate::parts::art::{icon, icon_button};
use crate::parts::field::Field;
use crate::parts::notice::button;

/// Each frame moves the peers' clock by 2 ms, so time runs twenty times slower.
const FRAME_MS: u32 = 40;
const PER_FRAME: Duration = Duration::from_millis(2);

pub fn page(go: &Callback<Route>) -> Html {
    html! { <Page home={go.reform(|()| Route::Home)} /> }
}

#[derive(PartialEq, Properties)]
struct Props {
    home: Callback<()>,
}

enum Message {
    Frame,
    TogglePause,
    Step,
    Say(usize, String),
    Drop(u32),
    ToggleResends,
    ToggleDetection,
}

struct Page {
    simulation: Simulation,
    paused: bool,
    note: String,
    _frames: Interval,
}

impl Component for Page {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let link = context.link().clone();
        let frames = Interval::new(FRAME_MS, move || link.send_message(Message::Frame));
        Self {
            simulation: Simulation::new(),
            paused: false,
            note: "Send a line, and tap a datagram to drop it.".into(),
            _frames: frames,
        }
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        let simulation = &mut self.simulation;
        match message {
            Message::Frame if self.paused => return false,
            Message::Frame => simulation.step(simulation.now + PER_FRAME),
            Message::TogglePause => self.paused = !self.paused,
            // A datagram stops halfway, where it is easy to read and to tap.
            Message::Step => {
                self.paused = true;
                simulation.step(
                    simulation.now
                        + if simulation.in_flight.is_empty() {
                            Duration::from_secs(60)
                        } else {
                            ONE_WAY_DELAY / 2
                        },
                );
            }
            Message::Say(side, text) => {
                self.note = simulation.say(side, &text).err().unwrap_or_default()
            }
            Message::Drop(number) => {
                let index =
                    simulation.in_flight.iter().position(|datagram| datagram.number == number);
                if let Some(datagram) = index.and_then(|index| simulation.in_flight.remove(index)) {
                    self.note = format!(
                        "You dropped {}'s {}.",
                        NAMES[usize::from(!datagram.outgoing)],
                        short_name(&datagram)
                    );
                }
            }
            Message::ToggleResends => simulation.resends = !simulation.resends,
            Message::ToggleDetection => {
                simulation.detects_duplicates = !simulation.detects_duplicates
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, simulation) = (context.link(), &self.simulation);
        let log = simulation.trace.datagrams().iter().rev().take(8);
        let entry = |datagram: &Datagram| {
            let words = datagram
                .header()
                .split(' ')
                .skip(1)
                .filter(|word| !word.starts_with("link="))
                .collect::<Vec<_>>()
                .join(" ");
            let body = datagram.body().map(|body| format!(" |{body}")).unwrap_or_default();
            format!(
                "{:>5} ms {:>3}: {words}{body}\n",
                datagram.at.as_millis(),
                NAMES[usize::from(!datagram.outgoing)]
            )
        };
        html! {
            <main class="simulation">
                { style() }
                <header class="bar">{ icon_button("quiet", "home", "Home", context.props().home.clone()) }<h1>{ "Network lab" }</h1><time>{ simulation.now.as_millis() }{ " ms" }</time></header>
                <div class="wire">
                    <svg class="seat-0" viewBox="0 0 72 52" aria-hidden="true"><use href="#can" /></svg>
                    <div>{ for simulation.in_flight.iter().map(|datagram| self.datagram_button(context, datagram)) }</div>
                    <svg class="seat-1" viewBox="0 0 72 52" aria-hidden="true"><use href="#can" transform="translate(72) scale(-1 1)" /></svg>
                </div>
                <p role="status">{ &self.note }</p>
                <div class="choices">
                    { button(if self.paused { "Run" } else { "Pause" }, self.paused, link.callback(|()| Message::TogglePause)) }
                    { button("Step", false, link.callback(|()| Message::Step)) }
                </div>
                <div class="peers">{ for (0..2).map(|side| self.peer(context, side)) }</div>
                <div class="cures">
                    <div>{ switch("Resending", simulation.resends, link.callback(|()| Message::ToggleResends)) }
                        <p class="faint">{ "Drop a line's datagram. With resending it comes again; without, it is gone." }</p></div>
                    <div>{ switch("Duplicate detection", simulation.detects_duplicates, link.callback(|()| Message::ToggleDetection)) }
                        <p class="faint">{ "Drop the ack, and the line is resent. Without detection it shows twice." }</p></div>
                </div>
                <pre translate="no">{ log.map(entry).collect::<String>() }</pre>
            </main>
        }
    }
}

impl Page {
    fn datagram_button(&self, context: &Context<Self>, datagram: &Datagram) -> Html {
        let (number, flown) = (
            datagram.number,
            100 * (self.simulation.now - datagram.at).as_millis() / ONE_WAY_DELAY.as_millis(),
        );
        let (class, place) = if datagram.outgoing { ("out", flown) } else { ("in", 100 - flown) };
        // A moving button may be gone from under the finger before it lifts.
        let drop = context.link().callback(move |()| Message::Drop(number));
        html! {
            <button key={number} class={classes!("parcel", class, kind_name(datagram).to_string())} style={format!("left:{place}%")}
                aria-label={format!("Drop {}", short_name(datagram))} onpointerdown={drop.reform(|_| ())} onclick={drop.reform(|_| ())}>{ short_name(datagram) }</button>
        }
    }

    fn peer(&self, context: &Context<Self>, side: usize) -> Html {
        let line = |(speaker, text): &(usize, String)| html! { <p class={if *speaker == side { "line own" } else { "line" }}><bdi>{ text }</bdi></p> };
        html! {
            <section class="card" aria-label={NAMES[side]}>
                <h2>{ NAMES[side] }<small class="faint">{ [" calls", " listens"][side] }</small></h2>
                <div class="lines" tabindex="0" role="log"><div>{ for self.simulation.lines[side].iter().rev().map(line) }</div></div>
                <Field label={["Ana says", "Bo says"][side]} button={["Send as Ana", "Send as Bo"][side]} clean={Callback::from(|typed: String| clean_chat(&typed))}
                    submit={context.link().callback(move |text| Message::Say(side, text))}>{ icon("send") }</Field>
            </section>
        }
    }
}
