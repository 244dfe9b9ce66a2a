//! Air hockey by finger, mouse and keys. The drawing's units are the table's, and each frame moves three discs.

use gloo_events::EventListener;
use gloo_render::{AnimationFrame, request_animation_frame};
use stringphone_shared::games::Seat;
use stringphone_shared::games::stock::air_hockey::{
    Aim, AirHockey, CORNER, GOAL, HALF, MALLET, PUCK, SECOND, Vector,
};
use web_sys::Element;
use yew::prelude::*;

use crate::games::{About, PassAndPlay, TickProps, TickView};
use crate::parts::Cue;
use crate::parts::art::{badge, mark, seat_class};
use crate::parts::name::name;
use crate::parts::on_key;

/// The rail around the table is this wide.
const RAIL: i32 = 300;
/// A press of a key moves the mallet this far.
const KEY_STEP: i32 = 700;
/// A change of speed that is greater than this is heard as a knock.
const KNOCK: i32 = 60;

pub enum Message {
    Frame,
    Pointer(PointerEvent),
    Key(Vector),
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
    /// The two mallets, and the puck.
    discs: [NodeRef; 3],
    shared: Option<PassAndPlay>,
    aims: [Option<Vector>; 2],
    /// In pass and play, a finger keeps the mallet on whose half it came down.
    fingers: [Option<i32>; 2],
    score: Score,
    /// The score when the puck was last in play, and its speed in the last frame.
    last_seen: ([u8; 2], Vector),
    frame: Option<AnimationFrame>,
    _keys: EventListener,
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
        context.link().send_message(Message::Frame);
        Self {
            table: NodeRef::default(),
            discs: Default::default(),
            shared: context.link().context(Callback::noop()).map(|(shared, _)| shared),
            aims: [None; 2],
            fingers: [None; 2],
            score: Score::default(),
            last_seen: Default::default(),
            frame: None,
            _keys: on_key(context.link().callback(Message::Key), read_key),
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        match message {
            Message::Frame => {
                let link = context.link().clone();
                self.frame =
                    Some(request_animation_frame(move |_| link.send_message(Message::Frame)));
                return self.draw(props).unwrap_or(false);
            }
            Message::Pointer(event) => _ = self.follow(props, &event),
            Message::Key(step) => _ = self.nudge(props, step),
        }
        false
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, Score { goals, call }) = (context.props(), &self.score);
        let (turn, pointer) = (self.turn(props), context.link().callback(Message::Pointer));
        let (width, height) = (2 * HALF.x, 2 * HALF.y);
        let end = |seat: Seat| {
            let down = turn * if seat.0 == 0 { 1 } else { -1 };
            html! {
                <g class={seat_class(seat)}>
                    <path class="crease" d={format!("M-{GOAL} {}a{GOAL} {GOAL} 0 0 {} {} 0", down * HALF.y, u8::from(down > 0), 2 * GOAL)} />
                    <path class="goal" d={format!("M-{GOAL} {}h{}", down * (HALF.y + RAIL / 2), 2 * GOAL)} />
                    <text x={(HALF.x - 1100).to_string()} y={(down * 1300).to_string()}>{ goals[seat.index()] }</text>
                </g>
            }
        };
        let mallet = |seat: Seat| {
            html! {
                <g ref={&self.discs[seat.index()]} class={classes!("mallet", seat_class(seat))}>
                    <circle r={MALLET.to_string()} /><g transform="scale(14)">{ mark(seat) }</g>
                </g>
            }
        };
        let chip = |(seat, player): (u8, &String)| {
            html! {
                <li class={classes!("chip", (props.seat == Some(Seat(seat)) && self.shared.is_none()).then_some("own"))}>{ badge(Seat(seat)) }{ name(player) }<b>{ goals[usize::from(seat)] }</b></li>
            }
        };
        html! {
            <>
                <style>{ STYLE }</style>
                if props.running { <ul class="party" aria-label="Goals" aria-live="polite">{ for (0..2).zip(&props.names).map(chip) }</ul> }
                <div class={classes!("stage", "hockey", props.running.then_some("running"))} onpointerdown={&pointer} onpointermove={&pointer}>
                    <svg ref={&self.table} role="img" aria-label="The table" viewBox={format!("{} {} {} {}", -HALF.x - RAIL, -HALF.y - RAIL, width + 2 * RAIL, height + 2 * RAIL)}>
                        <rect x={(-HALF.x - RAIL / 2).to_string()} y={(-HALF.y - RAIL / 2).to_string()} width={(width + RAIL).to_string()} height={(height + RAIL).to_string()} rx={(CORNER + RAIL / 2).to_string()} />
                        <path class="lines" d={format!("M-{} 0h{width}M1400 0a1400 1400 0 1 0 0 1", HALF.x)} />
                        { for [Seat(0), Seat(1)].map(end) }
                        <circle ref={&self.discs[2]} class="puck" r={PUCK.to_string()} />
                        { for [Seat(0), Seat(1)].map(mallet) }
                    </svg>
                    <>if let Some(call) = call.as_ref().filter(|_| props.running) { <strong key={call.as_str()}>{ call }</strong> }</>
                </div>
            </>
        }
    }
}

impl HockeyView {
    /// Gives -1 if the table is drawn upside down, so that this player's goal is at the bottom.
    fn turn(&self, props: &TickProps) -> i32 {
        if props.seat == Some(Seat(1)) && self.shared.is_none() { -1 } else { 1 }
    }

    fn follow(&mut self, props: &TickProps, event: &PointerEvent) -> Option<()> {
        let bounds = self.table.cast::<Element>()?.get_bounding_client_rect();
        let scale = f64::from(self.turn(props) * 2 * (HALF.x + RAIL)) / bounds.width();
        let along = |pixel: i32, start: f64, size: f64| {
            ((f64::from(pixel) - start - size / 2.0) * scale) as i32
        };
        let point = Vector {
            x: along(event.client_x(), bounds.x(), bounds.width()),
            y: along(event.client_y(), bounds.y(), bounds.height()),
        };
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

    fn nudge(&mut self, props: &TickProps, step: Vector) -> Option<()> {
        let (seat, turn, (live, _)) = (props.seat?, self.turn(props), props.feed.get()?);
        let mallet = live.shown.state::<AirHockey>()?.table.mallets[seat.index()];
        self.aim(props, seat, mallet + Vector { x: turn * step.x, y: turn * step.y });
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

    /// Moves the discs, and says whether the score has changed.
    fn draw(&mut self, props: &TickProps) -> Option<bool> {
        let (live, now) = props.feed.get()?;
        let (confirmed, shown): (&AirHockey, &AirHockey) =
            (live.confirmed.state()?, live.shown.state()?);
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
        let turn = self.turn(props);
        for (disc, place) in self.discs.iter().zip([mallet(0), mallet(1), puck]) {
            let style = place.map_or("display:none".into(), |[x, y]| {
                format!("transform:translate({}px,{}px)", turn * x as i32, turn * y as i32)
            });
            disc.cast::<Element>()?.set_attribute("style", &style).ok()?;
        }
        Some(self.announce(props, confirmed, shown))
    }

    fn announce(&mut self, props: &TickProps, confirmed: &AirHockey, shown: &AirHockey) -> bool {
        let (goals_before, speed_before) = self.last_seen;
        if shown.pause == 0 && (shown.table.speed - speed_before).length() > KNOCK {
            Cue::MOVE.play();
        }
        self.last_seen =
            (if confirmed.pause == 0 { confirmed.goals } else { goals_before }, shown.table.speed);
        let call = match confirmed.server {
            _ if confirmed.pause == 0 || shown.pause == 0 => None,
            None => Some(shown.pause.div_ceil(SECOND).to_string()),
            Some(_) if confirmed.goals != goals_before => Some("Goal!".into()),
            Some(_) => Some("Too slow".into()),
        };
        if confirmed.goals != self.score.goals && props.running {
            let has_conceded = confirmed.server == props.seat && self.shared.is_none();
            if has_conceded { Cue::OUT } else { Cue::POINT }.play();
        }
        std::mem::replace(&mut self.score, Score { goals: confirmed.goals, call }) != self.score
    }
}

fn read_key(event: &KeyboardEvent) -> Option<Vector> {
    let (x, y) = match event.code().as_str() {
        "ArrowUp" | "KeyW" => (0, -KEY_STEP),
        "ArrowDown" | "KeyS" => (0, KEY_STEP),
        "ArrowLeft" | "KeyA" => (-KEY_STEP, 0),
        "ArrowRight" | "KeyD" => (KEY_STEP, 0),
        _ => return None,
    };
    Some(Vector { x, y })
}

const STYLE: &str = "
.hockey { touch-action: none } .hockey > * { grid-area: 1 / 1 }
@media (orientation: portrait) { .room .hockey.running { grid-row-end: controls } }
.hockey svg { width: min(100cqw, 100cqh * 96 / 156); stroke: #2b2340; stroke-width: 70 }
.hockey rect { fill: #e4f3fb; stroke: #8a5a2b; stroke-width: 300 }
.hockey .lines { fill: none; stroke: #8fbbd6 }
@media (prefers-color-scheme: dark) { .hockey rect { fill: #2b3d58 } .hockey .lines { stroke: #526f93 } }
.hockey .crease { fill: var(--seat); stroke: none; opacity: 0.2 } .hockey .goal { stroke: var(--seat); stroke-width: 320 }
.hockey text { fill: var(--ink); stroke: none; opacity: 0.3; font-size: 1900px; font-weight: 900; text-anchor: middle; dominant-baseline: central }
.hockey .puck { fill: #f9bd2f } .hockey .mallet { color: #fff } .hockey .mallet > circle { fill: var(--seat) } .hockey .mallet g { stroke: none }
.hockey strong { z-index: 1; padding: 4px 20px; border: var(--edge); border-radius: 18px; background: var(--sun); color: var(--on-sun); font-size: min(44px, 12cqh); font-weight: 900;
  translate: 0 -14cqh; pointer-events: none; animation: hockey-call 250ms ease-out }
@keyframes hockey-call { from { scale: 0.3 } }
";
