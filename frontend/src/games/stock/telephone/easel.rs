//! Drawing a phrase.

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Interval;
use stringphone_shared::games::stock::telephone::{
    COLOURS, Drawing, MAX_DRAWING, SIDE, Stroke, Task, WIDTHS,
};
use web_sys::Element;
use yew::prelude::*;

use super::draft::{TaskProps, draft_timer};
use super::picture::{outline, path};
use crate::parts::art::icon;

const COLOUR_NAMES: [&str; 8] =
    ["Black", "Red", "Yellow", "Green", "Blue", "Pink", "Brown", "Eraser"];
const WIDTH_NAMES: [&str; 3] = ["Thin", "Medium", "Thick"];
/// A longer stroke is put down and carried on as another, so that drawing it stays quick and the draft is kept.
const LONGEST_STROKE: usize = 300;

pub enum Message {
    Pointer(PointerEvent),
    Colour(u8),
    Width(u8),
    Undo,
    Send,
    TellDraft,
}

pub struct Easel {
    drawing: Drawing,
    /// The pen's colour and width, and the points since the finger came down.
    stroke: Stroke,
    paper: NodeRef,
    /// The stroke under the finger is drawn here directly, with no render in between.
    wet: NodeRef,
    /// The pointer that draws the stroke. Others, such as a resting thumb, are ignored.
    pointer: i32,
    _timer: Interval,
    touches: Option<EventListener>,
}

impl Component for Easel {
    type Message = Message;
    type Properties = TaskProps;

    fn create(context: &Context<Self>) -> Self {
        Self {
            drawing: context.props().draft().parse().unwrap_or_default(),
            stroke: Stroke { colour: 0, width: 0, points: Vec::new() },
            paper: NodeRef::default(),
            wet: NodeRef::default(),
            pointer: 0,
            _timer: draft_timer(context.link().callback(|()| Message::TellDraft)),
            touches: None,
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        match message {
            Message::Pointer(event) if props.may_play && self.follow(&event) == Some(true) => {}
            Message::Pointer(_) => return false,
            Message::Colour(colour) => self.stroke.colour = colour,
            Message::Width(width) => self.stroke.width = width,
            Message::Undo => self.undo(),
            Message::TellDraft => {
                let mut draft = self.drawing.clone();
                if !self.stroke.points.is_empty() {
                    draft.add(self.stroke.clone());
                }
                props.tell_draft.emit(draft.to_string());
                return false;
            }
            Message::Send => {
                self.lift();
                props.play.emit(self.drawing.to_string());
            }
        }
        props.keep(&self.drawing.to_string());
        true
    }

    fn rendered(&mut self, _: &Context<Self>, is_first: bool) {
        // Chrome would take a quick stroke for a fling, and spend the next tap on stopping that.
        if let Some(paper) = self.paper.get().filter(|_| is_first) {
            let options = EventListenerOptions::enable_prevent_default();
            self.touches = Some(EventListener::new_with_options(
                &paper,
                "touchmove",
                options,
                Event::prevent_default,
            ));
        }
        self.show_stroke();
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link, Stroke { colour, width, .. }) =
            (context.props(), context.link(), &self.stroke);
        let (Task::Draw(phrase) | Task::Write(phrase) | Task::Describe(phrase)) = &props.task;
        let pointer = link.callback(Message::Pointer);
        let pot = |index: u8| {
            html! {
                <button aria-label={COLOUR_NAMES[usize::from(index)]} aria-pressed={(index == *colour).to_string()} onclick={link.callback(move |_| Message::Colour(index))}>
                    <i style={format!("background:{}", COLOURS[usize::from(index)])} />
                </button>
            }
        };
        let nib = |index: u8| {
            html! {
                <button class="nib" aria-label={WIDTH_NAMES[usize::from(index)]} aria-pressed={(index == *width).to_string()} onclick={link.callback(move |_| Message::Width(index))}>
                    <i style={format!("width:{}px", 6 + 9 * index)} />
                </button>
            }
        };
        let is_blank = self.drawing.0.is_empty();
        let warning = match self.drawing.size() * 100 / MAX_DRAWING {
            99.. => Some("The paper is full. Undo to make space."),
            80.. => Some("The paper is nearly full."),
            _ => None,
        };
        html! {
            <>
                <div class="stage telephone easel">
                    <h2><small>{ "Draw " }</small><bdi translate="no">{ phrase }</bdi></h2>
                    <div class="paper">
                        <svg ref={&self.paper} class="drawing" role="img" aria-label="Your drawing" viewBox={format!("0 0 {SIDE} {SIDE}")}
                            onpointerdown={&pointer} onpointermove={&pointer} onpointerup={&pointer} onpointercancel={&pointer}>
                            <g>{ for self.drawing.0.iter().map(path) }</g>
                            <path ref={&self.wet} stroke={COLOURS[usize::from(*colour)]} stroke-width={WIDTHS[usize::from(*width)].to_string()} />
                        </svg>
                        <p role="alert">{ warning }</p>
                    </div>
                </div>
                <div class="controls tools guarded">
                    <div>
                        { for (0..8).map(pot) }{ for (0..3).map(nib) }
                        <button aria-label="Undo" aria-disabled={is_blank.to_string()} onclick={link.callback(|_| Message::Undo)}>{ icon("undo") }</button>
                    </div>
                    <button class="button primary" aria-disabled={(!props.may_play).to_string()} onclick={props.may_play.then(|| link.callback(|_| Message::Send))}>
                        { if is_blank { "Pass it on" } else { "Done" } }
                    </button>
                </div>
            </>
        }
    }
}

impl Easel {
    /// Says whether the drawing has gained a stroke.
    fn follow(&mut self, event: &PointerEvent) -> Option<bool> {
        let (paper, kind) = (self.paper.cast::<Element>()?, event.type_());
        let bounds = paper.get_bounding_client_rect();
        let along = |pixel: i32, start: f64| {
            (((f64::from(pixel) - start) / bounds.width() * f64::from(SIDE)) as u16).min(SIDE - 1)
        };
        let point = (along(event.client_x(), bounds.x()), along(event.client_y(), bounds.y()));
        match kind.as_str() {
            // A finger that has not moved is resting on the paper, and gives way.
            "pointerdown" if self.stroke.points.len() <= 1 => {
                (self.pointer, self.stroke.points) = (event.pointer_id(), Vec::new());
                let _ = paper.set_pointer_capture(self.pointer);
            }
            _ if self.stroke.points.is_empty() || event.pointer_id() != self.pointer => {
                return None;
            }
            "pointermove" => {}
            _ => return Some(self.lift()),
        }
        self.stroke.points.push(point);
        let is_long = self.stroke.points.len() >= LONGEST_STROKE && self.lift();
        self.stroke.points.extend(is_long.then_some(point));
        self.show_stroke();
        Some(is_long)
    }

    /// A long stroke is in pieces, each of which begins where the last one ended.
    fn undo(&mut self) {
        let mut piece = self.drawing.0.pop();
        while let Some(later) = piece {
            piece = self.drawing.0.pop_if(|earlier| {
                earlier.points.len() > 1
                    && (earlier.colour, earlier.width, earlier.points.last())
                        == (later.colour, later.width, later.points.first())
            });
        }
    }

    /// Puts the stroke down, and says whether there was one.
    fn lift(&mut self) -> bool {
        let points = std::mem::take(&mut self.stroke.points);
        let has_stroke = !points.is_empty();
        if has_stroke {
            self.drawing.add(Stroke { points, ..self.stroke });
        }
        has_stroke
    }

    fn show_stroke(&self) {
        let shape =
            if self.stroke.points.is_empty() { String::new() } else { outline(&self.stroke) };
        self.wet.cast::<Element>().map(|wet| wet.set_attribute("d", &shape));
    }
}
