//! Air hockey by finger, mouse and keys. `painter` draws the table.

mod painter;

use stringphone_shared::games::stock::air_hockey::{Aim, AirHockey, SECOND, Vector};
use stringphone_shared::games::{Button, Held, Seat};
use web_sys::Element;
use yew::prelude::*;

use crate::games::{About, PassAndPlay, TickProps, TickView};
use crate::parts::art::badge;
use crate::parts::name::name;
use crate::parts::{Canvas, Controller, Cue, Frame};
use painter::{Facing, Painter};

/// A held key leads the mallet by this much, which sets its speed.
const KEY_LEAD: i32 = 170;

pub enum Message {
    Frame(Frame),
    Pointer(PointerEvent),
    Keys(Held),
}

/// The words on the table come from the confirmed state, so a goal shows only once it is certain.
#[derive(Default, PartialEq)]
struct Score {
    goals: [u8; 2],
    call: Option<String>,
}

/// Draws air hockey.
pub struct HockeyView {
    table: NodeRef,
    stage: NodeRef,
    painter: Painter,
    is_sideways: bool,
    keys: Held,
    shared: Option<PassAndPlay>,
    aims: [Option<Vector>; 2],
    /// In pass and play, a finger keeps the mallet on whose half it came down.
    fingers: [Option<i32>; 2],
    score: Score,
    /// The score when the puck was last in play.
    goals_before: [u8; 2],
}

impl TickView for HockeyView {
    type Rules = AirHockey;
    const PASS_AND_PLAY: bool = true;
    const ABOUT: About = About {
        blurb: "Guard your goal, and be first to seven.",
        rules: "Drag your mallet around your own half, or use the mouse or the arrow keys. Knock the puck into the far goal. The first to seven wins.
A puck that stays in one half for seven seconds goes to the other player. After ten minutes, or if nobody plays, whoever is ahead wins.",
        picture: r##"<svg viewBox="0 0 96 96" aria-hidden="true" stroke="#2b2340" stroke-width="2.5">
        <rect x="12" y="2" width="72" height="92" rx="16" fill="#e4f3fb"/><path d="M13 48h70M60 48a12 12 0 1 0 0 .1" fill="none" stroke="#8fbbd6"/>
        <path d="M36 3h24M36 93h24" stroke-width="6"/><circle cx="58" cy="22" r="10" fill="#2563d9"/><circle cx="37" cy="73" r="10" fill="#d93a2f"/>
        <path d="M58 22v0M37 73v0" stroke="#fff" stroke-width="7" stroke-linecap="round"/><circle cx="54" cy="54" r="6" fill="#f9bd2f"/></svg>"##,
    };
}

impl Component for HockeyView {
    type Message = Message;
    type Properties = TickProps;

    fn create(context: &Context<Self>) -> Self {
        Self {
            table: NodeRef::default(),
            stage: NodeRef::default(),
            painter: Painter::default(),
            is_sideways: false,
            keys: Held::default(),
            shared: context.link().context(Callback::noop()).map(|(shared, _)| shared),
            aims: [None; 2],
            fingers: [None; 2],
            score: Score::default(),
            goals_before: [0; 2],
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        match message {
            Message::Frame(frame) => return self.draw(props, &frame).unwrap_or(false),
            Message::Pointer(event) => _ = self.follow(props, &event),
            Message::Keys(keys) => self.keys = keys,
        }
        false
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, Score { goals, call }) = (context.props(), &self.score);
        let (link, pointer) = (context.link(), context.link().callback(Message::Pointer));
        let chip = |(seat, player): (u8, &String)| {
            html! {
                <li class={classes!("chip", (props.seat == Some(Seat(seat)) && self.shared.is_none()).then_some("own"))}>{ badge(Seat(seat)) }{ name(player) }<b>{ goals[usize::from(seat)] }</b></li>
            }
        };
        html! {
            <>
                <style>{ STYLE }</style>
                if props.running { <ul class="party" aria-label="Goals" aria-live="polite">{ for (0..2).zip(&props.names).map(chip) }</ul> }
                // Only its keys are wanted, since fingers go on the table itself.
                <div hidden=true><Controller seat={Seat(0)} buttons={Button::CROSS.to_vec()} onchange={link.callback(Message::Keys)} /></div>
                <div ref={&self.stage} class={classes!("stage", "hockey", props.running.then_some("running"))} onpointerdown={&pointer} onpointermove={&pointer}>
                    <Canvas node={&self.table} feed={props.feed.clone()} size={self.facing(props).size()} label="The table" draw={link.callback(Message::Frame)} />
                    <>if let Some(call) = call.as_ref().filter(|_| props.running) { <strong key={call.as_str()}>{ call }</strong> }</>
                </div>
            </>
        }
    }
}

impl HockeyView {
    fn facing(&self, props: &TickProps) -> Facing {
        Facing {
            is_sideways: self.is_sideways,
            is_turned: props.seat == Some(Seat(1)) && self.shared.is_none(),
        }
    }

    fn follow(&mut self, props: &TickProps, event: &PointerEvent) -> Option<()> {
        let (bounds, facing) =
            (self.table.cast::<Element>()?.get_bounding_client_rect(), self.facing(props));
        let along = |pixel: i32, start: f64, size: f64| {
            ((f64::from(pixel) - start - size / 2.0) * f64::from(facing.size()[0]) / bounds.width())
                as i32
        };
        let point = facing.on_table(
            along(event.client_x(), bounds.x(), bounds.width()),
            along(event.client_y(), bounds.y(), bounds.height()),
        );
        let (finger, half) = (Some(event.pointer_id()), usize::from(point.y < 0));
        if event.type_() == "pointerdown" {
            self.fingers = self.fingers.map(|other| other.filter(|_| other != finger));
            self.fingers[half] = finger;
        }
        let held =
            Seat(self.fingers.iter().position(|&other| other == finger).unwrap_or(half) as u8);
        self.aim(props, if self.shared.is_some() { held } else { props.seat? }, point);
        Some(())
    }

    fn aim(&mut self, props: &TickProps, seat: Seat, point: Vector) {
        if props.running && self.aims[seat.index()].replace(point) != Some(point) {
            match &self.shared {
                Some(shared) => shared.steer(seat, Aim(point).to_string()),
                None => props.steer.emit(Aim(point).to_string()),
            }
        }
    }

    /// Draws a frame, and says whether anything around the table has changed.
    fn draw(&mut self, props: &TickProps, frame: &Frame) -> Option<bool> {
        let (Frame { live, now, .. }, facing) = (frame, self.facing(props));
        let (confirmed, shown, now): (&AirHockey, &AirHockey, _) =
            (live.confirmed.state()?, live.shown.state()?, *now);
        if let Some(seat) = props.seat.filter(|_| self.keys != Held::default()) {
            let ([x, y], mallet) = (
                self.keys.direction().map(|way| KEY_LEAD * i32::from(way)),
                shown.table.mallets[seat.index()],
            );
            // An aim that is far ahead of its mallet would carry it on after the key is up.
            let from = self.aims[seat.index()]
                .filter(|&aim| (aim - mallet).length() < 4 * KEY_LEAD)
                .unwrap_or(mallet);
            if frame.has_risen("tick", shown.tick) {
                self.aim(props, seat, from + facing.on_table(x, y));
            }
        }
        let point = |place: Vector| [place.x as f32, place.y as f32];
        // A player's own mallet is drawn where the next tick will put it, so that it keeps up with the finger.
        let mallet = |seat: usize| match self.aims[seat].filter(|_| props.running) {
            Some(aim) => Some(point(shown.table.next_place(Seat(seat as u8), aim))),
            None => live.glide(now, |game: &AirHockey| Some(point(game.table.mallets[seat]))),
        };
        let puck = live.glide(now, |game: &AirHockey| {
            (game.pause == 0 || game.server.is_none()).then(|| point(game.table.puck))
        });
        // After a predicted goal, the puck waits on the line for the host's word.
        let puck = puck.or((confirmed.pause == 0).then(|| point(shown.table.puck)));
        self.painter.paint(frame, facing, (confirmed, shown), [mallet(0)?, mallet(1)?], puck);
        let stage = self.stage.cast::<Element>()?;
        let was_sideways = std::mem::replace(
            &mut self.is_sideways,
            stage.client_width() > stage.client_height() * 9 / 8,
        );
        Some(self.announce(props, confirmed, shown) || self.is_sideways != was_sideways)
    }

    fn announce(&mut self, props: &TickProps, confirmed: &AirHockey, shown: &AirHockey) -> bool {
        if confirmed.pause == 0 {
            self.goals_before = confirmed.goals;
        }
        let call = match confirmed.server {
            _ if confirmed.pause == 0 || shown.pause == 0 => None,
            None => Some(shown.pause.div_ceil(SECOND).to_string()),
            Some(_) if confirmed.goals != self.goals_before => Some("Goal!".into()),
            Some(_) => Some("Too slow".into()),
        };
        if confirmed.goals != self.score.goals && props.running {
            let has_conceded = confirmed.server == props.seat && self.shared.is_none();
            if has_conceded { Cue::OUT } else { Cue::POINT }.play();
        }
        std::mem::replace(&mut self.score, Score { goals: confirmed.goals, call }) != self.score
    }
}

const STYLE: &str = "
.hockey { touch-action: none } .hockey > * { grid-area: 1 / 1 }
@media (orientation: portrait) { .room .hockey.running { grid-row-end: controls } }
@media (prefers-color-scheme: dark) { .hockey canvas { filter: brightness(0.85) } }
@media (orientation: landscape) and (max-height: 560px) {
  .room:not(.tv):has(.hockey.running) { grid-template: 'bar players' auto 'stage stage' minmax(0, 1fr) / minmax(0, 1fr) minmax(0, 1fr); gap: 0 12px }
  .room:not(.tv):has(.hockey.running) > .controls { display: none } .room .hockey.running { margin: 0 }
  .room:not(.tv):has(.hockey.running) > :is(.status, .answers) { z-index: 2; grid-area: stage; align-self: start }
  .room:not(.tv):has(.hockey.running) > .answers { place-self: end center; max-width: 300px }
}
@media (orientation: landscape) and (max-height: 560px), (max-width: 299px) {
  .room:not(.tv):has(.hockey.running) > .status:not(:has(small)) { position: absolute; clip-path: inset(50%); pointer-events: none }
}
@media (max-width: 299px) { .room .stage.hockey { height: 135vw } }
.hockey strong { z-index: 1; padding: 4px 20px; border: var(--edge); border-radius: 18px; background: var(--sun); color: var(--on-sun); font-size: min(44px, 12cqh); font-weight: 900;
  translate: 0 -14cqh; pointer-events: none; animation: hockey-call 250ms ease-out }
@keyframes hockey-call { from { scale: 0.3 } }
";
