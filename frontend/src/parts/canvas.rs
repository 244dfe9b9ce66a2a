//! A real-time game's field: a canvas that fits its stage, stays sharp, and is drawn at each frame of the screen.

use std::rc::Rc;

use gloo_render::{AnimationFrame, request_animation_frame};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};
use yew::prelude::*;

use super::frame::{Frame, Memory};
use crate::browser::window;
use crate::session::Feed;

/// More pixels than this for each of the page's cost a phone more than they show.
const MAX_SHARPNESS: f64 = 2.0;

/// What a [`Canvas`] shows.
#[derive(PartialEq, Properties)]
pub struct CanvasProps {
    /// The round, from the view's own properties.
    pub feed: Feed,
    /// The field's width and height, in the game's own units.
    pub size: [u32; 2],
    /// What a screen reader calls it.
    #[prop_or("The field")]
    pub label: &'static str,
    /// Draws a frame, on a canvas that has been cleared.
    pub draw: Callback<Frame>,
    /// The canvas's element, for a view that follows fingers.
    #[prop_or_default]
    pub node: NodeRef,
}

/// Put it in a `.stage`. It leaves the CSS length `--below` free beneath it.
pub struct Canvas {
    memory: Rc<Memory>,
    _next_frame: Option<AnimationFrame>,
}

impl Component for Canvas {
    type Message = ();
    type Properties = CanvasProps;

    fn create(context: &Context<Self>) -> Self {
        context.link().send_message(());
        Self { memory: Rc::new(Memory::new()), _next_frame: None }
    }

    fn update(&mut self, context: &Context<Self>, (): ()) -> bool {
        let (link, props) = (context.link().clone(), context.props());
        self._next_frame = Some(request_animation_frame(move |_| link.send_message(())));
        if let Some((pen, (live, now))) = cleared_pen(props).zip(props.feed.get()) {
            props.draw.emit(Frame { pen, live, now, memory: self.memory.clone() });
        }
        false
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let CanvasProps { size: [width, height], label, node, .. } = context.props();
        let style = format!(
            "display:block;width:min(100cqw - 6px,(100cqh - 6px - var(--below,0px))*{width}/{height});aspect-ratio:{width}/{height}"
        );
        html! { <canvas ref={node} role="img" aria-label={*label} {style} /> }
    }
}

fn cleared_pen(CanvasProps { size, node, .. }: &CanvasProps) -> Option<CanvasRenderingContext2d> {
    let canvas: HtmlCanvasElement = node.cast()?;
    let pen: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    // A shared screen's page is zoomed, which the element's own size leaves out.
    let width = (canvas.get_bounding_client_rect().width()
        * window().device_pixel_ratio().min(MAX_SHARPNESS)) as u32;
    let (height, scale) = (width * size[1] / size[0].max(1), f64::from(width) / f64::from(size[0]));
    if (width, height) != (canvas.width(), canvas.height()) {
        canvas.set_width(width);
        canvas.set_height(height);
        pen.set_line_cap("round");
        pen.set_line_join("round");
    }
    pen.set_transform(scale, 0.0, 0.0, scale, 0.0, 0.0).ok()?;
    pen.clear_rect(0.0, 0.0, size[0].into(), size[1].into());
    Some(pen)
}
