//! The lab beside a live match.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use gloo_timers::callback::Interval;
use stringphone_shared::lab::Datagram;
use stringphone_shared::physical::sim::Conditions;
use web_sys::{Blob, HtmlInputElement, Url};
use yew::prelude::*;

use super::diagram::{arrow, layers};
use super::plots::plots;
use super::readings::Readings;
use super::widgets::{style, switch};
use crate::browser::now;
use crate::browser::share::download;
use crate::parts::art::{icon, icon_button};
use crate::parts::notice::button;
use crate::parts::sheet::Sheet;
use crate::session::{Action, Path};

const REDRAW_MS: u32 = 250;
/// The diagram shows this many datagrams. The capture has all that the trace keeps.
const ROWS: usize = 80;
const TABS: [&str; 3] = ["Datagrams", "Plots", "Conditions"];

type Slider = (&'static str, &'static str, u32, fn(&mut Conditions) -> &mut u32);

const SLIDERS: [Slider; 6] = [
    ("Delay", " ms", 500, |conditions| &mut conditions.delay_ms),
    ("Jitter", " ms", 200, |conditions| &mut conditions.jitter_ms),
    ("Loss", "%", 100, |conditions| &mut conditions.loss_percent),
    ("Duplication", "%", 100, |conditions| &mut conditions.duplicate_percent),
    ("Reordering", "%", 100, |conditions| &mut conditions.reorder_percent),
    ("Packet loss", "%", 30, |conditions| &mut conditions.stall_percent),
];

const PATHS: [(&str, Option<Path>); 3] = [
    ("Automatic", None),
    ("WebSocket", Some(Path::WebSocket)),
    ("Data channel", Some(Path::DataChannel)),
];

/// A preset's values are in the order of the sliders.
const PRESETS: [(&str, [u32; 5]); 4] = [
    ("Clean", [0; 5]),
    ("Mobile", [50, 20, 2, 0, 1]),
    ("Satellite", [300, 10, 1, 0, 0]),
    ("Awful", [120, 60, 30, 10, 10]),
];

#[derive(Properties)]
pub struct Props {
    pub readings: Rc<RefCell<Readings>>,
    pub act: Callback<Action>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.readings, &other.readings) && self.act == other.act
    }
}

pub enum Message {
    Redraw,
    Show(usize),
    Inspect(Option<Datagram>),
    Set(Conditions),
    Force(Option<Path>),
    TogglePrediction,
    ToggleFreeze,
    Save,
}

pub struct Panel {
    tab: usize,
    rows: Vec<Datagram>,
    /// The diagram can be frozen, because at Worm's pace a row is hard to tap.
    frozen: bool,
    inspected: Option<Datagram>,
    _redraws: Interval,
}

impl Component for Panel {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let link = context.link().clone();
        let redraws = Interval::new(REDRAW_MS, move || link.send_message(Message::Redraw));
        Self { tab: 0, rows: Vec::new(), frozen: false, inspected: None, _redraws: redraws }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let mut readings = context.props().readings.borrow_mut();
        match message {
            Message::Redraw if self.frozen => {}
            Message::Redraw => {
                self.rows =
                    readings.tap.trace.datagrams().iter().rev().take(ROWS).rev().cloned().collect()
            }
            Message::Show(tab) => self.tab = tab,
            Message::Inspect(datagram) => self.inspected = datagram,
            Message::Set(conditions) => readings.conditions = conditions,
            Message::Force(path) => readings.forced_path = path,
            Message::TogglePrediction => readings.predicts = !readings.predicts,
            Message::ToggleFreeze => self.frozen = !self.frozen,
            Message::Save => _ = save(&readings),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, readings) = (context.link(), context.props().readings.borrow());
        let tab = |(index, name): (usize, &'static str)| {
            html! { <button class="quiet" aria-pressed={(index == self.tab).to_string()} onclick={link.callback(move |_| Message::Show(index))}>{ name }</button> }
        };
        let shown = |tab: usize| (tab == self.tab).then_some("shown");
        let inspect = link.callback(|datagram| Message::Inspect(Some(datagram)));
        let (own, host) =
            readings.route.map(|(own, host)| (own.to_string(), host.to_string())).unzip();
        html! {
            <aside class="lab" aria-label="Network lab">
                { style() }
                <header>
                    <h2>{ "Network lab" }</h2>{ for TABS.into_iter().enumerate().map(tab) }
                    { icon_button("quiet", "close", "Close the lab", context.props().act.reform(|()| Action::Lab(false))) }
                </header>
                <section class={classes!("diagram", shown(0))}>
                    <div class="ends">
                        <p><b>{ "You" }</b><small>{ own }</small></p>
                        { icon_button("quiet", if self.frozen { "film" } else { "pause" }, if self.frozen { "Run the diagram" } else { "Freeze the diagram" }, link.callback(|()| Message::ToggleFreeze)) }
                        <button class="quiet" aria-label="Download a pcap" onclick={link.callback(|_| Message::Save)}>{ icon("down") }{ "pcap" }</button>
                        <p><b>{ "Host" }</b><small>{ host }</small></p>
                    </div>
                    <div class="trips"><div>{ for self.rows.iter().map(|datagram| arrow(datagram, &inspect)) }</div></div>
                </section>
                <section class={classes!(shown(1))}>{ plots(&readings.samples) }</section>
                <section class={classes!(shown(2))}>{ conditions(context, &readings) }</section>
                <Sheet class="inspector" title="One datagram" open={self.inspected.is_some()} close={link.callback(|()| Message::Inspect(None))}>
                    { self.inspected.as_ref().map(|datagram| layers(datagram, readings.route)) }
                </Sheet>
            </aside>
        }
    }
}

fn conditions(context: &Context<Panel>, readings: &Readings) -> Html {
    let (link, current) = (context.link(), readings.conditions);
    let preset = |(name, values): (&'static str, [u32; 5])| {
        let mut conditions = Conditions::default();
        SLIDERS
            .into_iter()
            .zip(values)
            .for_each(|((.., field), value)| *field(&mut conditions) = value);
        button(name, conditions == current, link.callback(move |()| Message::Set(conditions)))
    };
    let slider = |(name, unit, most, field): Slider| {
        let value = *field(&mut { current });
        let oninput = link.callback(move |event: InputEvent| {
            let mut conditions = current;
            *field(&mut conditions) =
                event.target_unchecked_into::<HtmlInputElement>().value_as_number() as u32;
            Message::Set(conditions)
        });
        html! { <label>{ name }<input type="range" min="0" max={most.to_string()} value={value.to_string()} {oninput} /><b>{ value }{ unit }</b></label> }
    };
    let path = |(name, path)| {
        button(name, path == readings.forced_path, link.callback(move |()| Message::Force(path)))
    };
    html! {
        <>
            <h3>{ "Path in use: " }{ if readings.path == Path::WebSocket { "WebSocket" } else { "data channel" } }</h3>
            <div class="choices" role="group" aria-label="Path">{ for PATHS.map(path) }</div>
            <div class="choices">{ for PRESETS.map(preset) }</div>
            { for SLIDERS.map(slider) }
            { switch("Prediction", readings.predicts, link.callback(|()| Message::TogglePrediction)) }
            <p class="faint">{ "Each acts on this page's real traffic, in both directions. Packet loss is simulated: a data channel loses the datagram, and a WebSocket delays it and all behind it, as TCP does." }</p>
        </>
    }
}

fn save(readings: &Readings) -> Option<()> {
    let (own, host) = readings.route?;
    let started =
        Duration::from_millis((js_sys::Date::now() as u64).saturating_sub(now().as_millis()));
    let bytes = js_sys::Uint8Array::from(&readings.tap.trace.pcap(own, host, started)[..]);
    let url = Url::create_object_url_with_blob(
        &Blob::new_with_u8_array_sequence(&js_sys::Array::of1(&bytes)).ok()?,
    )
    .ok()?;
    download(&url, "stringphone.pcap")?;
    gloo_timers::callback::Timeout::new(60_000, move || drop(Url::revoke_object_url(&url)))
        .forget();
    Some(())
}
