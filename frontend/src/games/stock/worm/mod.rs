//! Worm by swipe, pad and keys. `painter` draws the field.

mod painter;

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::EventListener;
use stringphone_shared::games::stock::worm::{COUNTDOWN, Direction, Field, LAST_TICK};
use stringphone_shared::games::{Button, Held, Seat, TickGame};
use wasm_bindgen::JsCast;
use yew::prelude::*;

use crate::games::{About, TickProps, TickView};
use crate::parts::art::{badge, icon};
use crate::parts::name::name;
use crate::parts::{Canvas, Controller, Cue, Frame, Scope, document, is_within};
use painter::Painter;

/// A finger travels this many pixels for one turn. It may go on to the next without lifting.
const SWIPE: i32 = 20;

pub enum Message {
    Frame(Frame),
    Steer(Direction),
    Held(Held),
    TogglePad,
}

/// The text around the field shows these. They come from the confirmed state, not a prediction.
#[derive(Default, PartialEq)]
struct Scores {
    size: (i8, i8),
    /// Each worm has its count of treats eaten, and true if it is out.
    worms: Vec<(u32, bool)>,
    /// What decided the round, once it is over.
    verdict: &'static str,
}

/// Draws Worm.
pub struct WormView {
    /// The clock's text is set directly, as rendering the component each second would make a frame late.
    clock: NodeRef,
    seconds_left: Option<u32>,
    painter: Option<Painter>,
    scores: Scores,
    best: u32,
    pad: bool,
    held: Held,
    _swipes: [EventListener; 2],
}

impl TickView for WormView {
    type Rules = Field;
    const ABOUT: About = About {
        blurb: "Race for treats, grow, and do not crash. For up to 8.",
        rules: "Swipe anywhere to turn, or use the pad, the arrow keys or WASD. Treats make you longer. A wall or any worm's body puts you out, and so does meeting head on. With walls off, you come back in on the far side.
The worm that ate most wins, and of equals the one that lasted longest. A round ends after 90 seconds at the normal speed, or once nobody can catch up.
Alone, there is no clock. Eat all that you can.",
        picture: r##"<svg viewBox="0 0 96 96" aria-hidden="true" fill="none" stroke-linecap="round" stroke-linejoin="round">
        <rect x="2" y="2" width="92" height="92" rx="14" fill="#cfe6a4" stroke="#2b2340" stroke-width="2.5"/>
        <g stroke="#2b2340" stroke-width="17"><path d="M20 78V54h24V24h8"/><path d="M44 78h32V54"/></g>
        <g stroke-width="12"><path d="M20 78V54h24V24h8" stroke="#d93a2f"/><path d="M44 78h32V54" stroke="#2563d9"/></g>
        <path d="M53 19v0m0 10v0M71 54v0m10 0v0" stroke="#fff" stroke-width="9"/>
        <path d="M55 19v0m0 10v0M71 52v0m10 0v0" stroke="#2b2340" stroke-width="4.5"/>
        <circle cx="77" cy="25" r="7" fill="#f9bd2f" stroke="#2b2340" stroke-width="2.5"/><path d="M77 17q1-5 6-5" stroke="#1d7a46" stroke-width="3"/></svg>"##,
    };
}

impl Component for WormView {
    type Message = Message;
    type Properties = TickProps;

    fn create(context: &Context<Self>) -> Self {
        let steer = context.link().callback(Message::Steer);
        Self {
            clock: NodeRef::default(),
            seconds_left: None,
            painter: None,
            scores: Scores::default(),
            best: stored_best(),
            pad: Scope::Browser.get("1.worm.pad").as_deref() == Some("true"),
            held: Held::default(),
            _swipes: on_swipe(steer),
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Frame(frame) => self.draw(context.props(), &frame).unwrap_or(false),
            Message::Steer(direction) => {
                context.props().steer.emit(direction.to_string());
                false
            }
            Message::Held(held) => {
                let before = std::mem::replace(&mut self.held, held);
                held.buttons()
                    .filter(|&button| !before.has(button))
                    .for_each(|button| context.props().steer.emit(button.name().into()));
                false
            }
            Message::TogglePad => {
                self.pad = !self.pad;
                Scope::Browser.set("1.worm.pad", &self.pad.to_string());
                true
            }
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, Scores { size: (width, height), worms, verdict }) =
            (context.props(), &self.scores);
        let score = |(seat, (&(eaten, out), player)): (u8, (&(u32, bool), &String))| {
            let class = classes!(
                "chip",
                out.then_some("away"),
                (props.seat == Some(Seat(seat))).then_some("own")
            );
            html! { <li {class}>{ badge(Seat(seat)) }{ name(player) }<b>{ eaten }</b></li> }
        };
        let is_out =
            props.seat.and_then(|seat| worms.get(seat.index())).is_some_and(|(_, out)| *out);
        let note = match worms[..] {
            [(eaten, _)] => format!("{eaten} eaten. Your best is {}.", self.best),
            _ if !props.running => verdict.to_string(),
            _ => if is_out { "You are out. " } else { "Eat the most. " }.into(),
        };
        html! {
            <>
                <style>{ STYLE }</style>
                if worms.len() > 1 && props.running { <ul class="party treats" aria-label="Treats eaten">{ for (0..).zip(worms.iter().zip(&props.names)).map(score) }</ul> }
                <div class="stage">
                    <div class="worm" style={format!("--across:{width};--down:{height}")}>
                        <Canvas feed={props.feed.clone()} size={[*width, *height].map(|cells| cells.max(1) as u32)} draw={context.link().callback(Message::Frame)} />
                        <p>{ note }<span ref={&self.clock} translate="no" hidden={!props.running || worms.len() < 2} /></p>
                    </div>
                </div>
                if let Some(seat) = props.seat.filter(|_| props.running) { { self.controls(context, seat) } }
            </>
        }
    }
}

impl WormView {
    /// Paints a frame, and says whether the words around it have changed.
    fn draw(&mut self, props: &TickProps, frame: &Frame) -> Option<bool> {
        let field: &Field = frame.live.confirmed.state()?;
        self.painter.get_or_insert_with(|| Painter::new(frame)).paint(frame, props.seat);
        let scores = Scores {
            size: field.size,
            verdict: verdict(field),
            worms: field.worms.iter().map(|worm| (worm.eaten, worm.died.is_some())).collect(),
        };
        let ticks_left = LAST_TICK.saturating_sub(field.tick.max(COUNTDOWN));
        let seconds = (ticks_left * field.tick_length().as_millis() as u32).div_ceil(1000);
        if let Some(clock) =
            self.clock.get().filter(|_| self.seconds_left.replace(seconds) != Some(seconds))
        {
            clock.set_text_content(Some(&format!("{seconds} s left")));
        }
        if let [(eaten, _)] = scores.worms[..]
            && eaten > self.best
        {
            // Another tab may have done better in the meantime.
            self.best = eaten.max(stored_best());
            Scope::Browser.set("1.worm.best", &self.best.to_string());
        }
        let own = |scores: &Scores| scores.worms.get(props.seat?.index()).copied();
        match own(&self.scores).zip(own(&scores)) {
            Some(((_, false), (_, true))) if props.running => Cue::OUT.play(),
            Some(((before, _), (eaten, _))) if eaten > before => Cue::POINT.play(),
            _ => {}
        }
        Some(std::mem::replace(&mut self.scores, scores) != self.scores)
    }

    fn controls(&self, context: &Context<Self>, seat: Seat) -> Html {
        let link = context.link();
        html! {
            <div class={if self.pad { "controls worm-pad" } else { "controls" }}>
                // With the pad hidden, its keys still work.
                <div hidden={!self.pad}><Controller {seat} buttons={Button::CROSS.to_vec()} diagonals=false onchange={link.callback(Message::Held)} /></div>
                <>if !self.pad { <p>{ "Swipe anywhere to turn" }</p> }</>
                <button class="quiet" aria-label="Direction pad" aria-pressed={self.pad.to_string()}
                    onclick={link.callback(|_| Message::TogglePad)}>{ icon(if self.pad { "close" } else { "pad" }) }</button>
            </div>
        }
    }
}

fn verdict(field: &Field) -> &'static str {
    let most = field.worms.iter().map(|worm| worm.eaten).max();
    match field.outcome().as_deref() {
        None => "",
        Some([]) => "Level on treats and on time.",
        Some(_) if field.worms.iter().filter(|worm| Some(worm.eaten) == most).count() > 1 => {
            "Level on treats: the longer life won."
        }
        Some(_) => "Most treats won.",
    }
}

fn stored_best() -> u32 {
    Scope::Browser.get("1.worm.best").and_then(|best| best.parse().ok()).unwrap_or(0)
}

fn on_swipe(steer: Callback<Direction>) -> [EventListener; 2] {
    let anchor = Rc::new(Cell::new(None));
    let pressed = anchor.clone();
    let press = EventListener::new(&document(), "pointerdown", move |event| {
        let event: &PointerEvent = event.unchecked_ref();
        pressed.set(
            (!is_within(event, "dialog, button, aside, .cross"))
                .then(|| (event.client_x(), event.client_y())),
        );
    });
    let slide = EventListener::new(&document(), "pointermove", move |event| {
        let event: &PointerEvent = event.unchecked_ref();
        let Some((from_x, from_y)) =
            anchor.get().filter(|_| event.buttons() != 0 && event.is_primary())
        else {
            return;
        };
        let (x, y) = (event.client_x(), event.client_y());
        let (across, down) = (x - from_x, y - from_y);
        if across.abs().max(down.abs()) < SWIPE {
            return;
        }
        anchor.set(Some((x, y)));
        steer.emit(match (across.abs() > down.abs(), across > 0, down > 0) {
            (true, true, _) => Direction::Right,
            (true, false, _) => Direction::Left,
            (false, _, true) => Direction::Down,
            (false, _, false) => Direction::Up,
        });
    });
    [press, slide]
}

const STYLE: &str = "
.room:has(.treats) :is(.players, .party:not(.treats)) { display: none }
.lab ~ .room .controls:has(> p + .quiet) { display: none }
.worm { display: grid; justify-items: center; --below: 22px }
.worm canvas { border-radius: 8px; box-shadow: 0 0 0 3px var(--line);
  background: repeating-conic-gradient(#d6eab0 0 25%, #cbe3a0 0 50%) 0 0 / calc(200% / var(--across)) calc(200% / var(--down)) }
@media (prefers-color-scheme: dark) { .worm canvas { background-image: repeating-conic-gradient(#2f4a3c 0 25%, #2a4336 0 50%) } }
.worm p { height: 24px; padding-top: 5px; color: var(--faint); font-size: 14px; font-weight: 700; line-height: 1; text-align: center; font-variant-numeric: tabular-nums }
@container (width < 220px) { .worm p { font-size: 11px } }
.controls.worm-pad { height: clamp(140px, 21dvh, 170px); padding-block: 0 } .worm-pad > div { flex: 1; margin-left: 54px }
.worm-pad .controller > div:not(:has(header > *)) { padding: 0 0 5px; --size: min(100cqw, 100cqh - 6px) }
";
