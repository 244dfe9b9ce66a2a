//! The short way to show a real-time game: draw its field, and name its buttons.

use std::marker::PhantomData;

use stringphone_shared::games::{Button, Held, Seat, TickGame};
use yew::prelude::*;

use super::traits::{About, TickProps, TickView};
use crate::parts::art::badge;
use crate::parts::name::name;
use crate::parts::{Canvas, Controller, Frame};

/// Draws a [`TickGame`] that is played with a controller. The page does all the rest.
pub trait CanvasView: 'static {
    /// The game that it draws. It should set [`HOLDS_INPUT`](TickGame::HOLDS_INPUT).
    type Rules: TickGame<Input = Held>;
    /// What the home page and the rules sheet say of the game.
    const ABOUT: About;
    /// The field's width and height, in the game's own units.
    const SIZE: [u32; 2];
    /// Whether the controller has a cross for the four directions.
    const CROSS: bool = true;
    /// The controller's other buttons, each with its label.
    const BUTTONS: &'static [(Button, &'static str)] = &[];
    /// Set this to show the field only on the room's shared screen, whenever there is one. Phones then show only controls.
    const FIELD_ON_TV: bool = false;
    /// Pictures that are fetched at the start, so that they are there when they are first drawn.
    const PICTURES: &'static [&'static str] = &[];

    /// Draws one frame of the game as it is predicted, for the player of a seat or for a spectator.
    fn draw(frame: &Frame, game: &Self::Rules, seat: Option<Seat>);
}

/// A [`CanvasView`] as a [`TickView`].
pub struct OnCanvas<V>(PhantomData<V>);

impl<V: CanvasView> TickView for OnCanvas<V> {
    type Rules = V::Rules;
    const ABOUT: About = V::ABOUT;
}

impl<V: CanvasView> Component for OnCanvas<V> {
    type Message = ();
    type Properties = TickProps;

    fn create(_: &Context<Self>) -> Self {
        Self(PhantomData)
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let TickProps { feed, seat, running, names, has_tv, steer } = context.props();
        let (own, player) = (*seat, seat.filter(|_| *running));
        let draw = Callback::from(move |frame: Frame| {
            V::PICTURES.iter().for_each(|file| _ = frame.fetch_picture(file));
            frame.live.shown.state().inspect(|game| V::draw(&frame, game, own));
        });
        let has_field = !(V::FIELD_ON_TV && *has_tv && player.is_some());
        let controller = |seat: Seat| {
            let cross = Button::CROSS.into_iter().filter(|_| V::CROSS);
            let buttons: Vec<_> = cross.chain(V::BUTTONS.iter().map(|named| named.0)).collect();
            let labels: Vec<_> =
                V::BUTTONS.iter().map(|&(button, label)| (button, label.into())).collect();
            let name = names.get(seat.index()).filter(|_| !has_field).cloned().map(AttrValue::from);
            html! { <Controller {seat} {name} {buttons} {labels} onchange={steer.reform(|held: Held| held.to_string())} /> }
        };
        let chip = |(seat, player): (Seat, &String)| html! { <li class={classes!("chip", (own == Some(seat)).then_some("own"))}>{ badge(seat) }{ name(player) }</li> };
        html! {
            <>
                <style>{ STYLE }</style>
                <>if *running && has_field && names.len() > 1 { <ul class="party" aria-label="Players">{ for (0..).map(Seat).zip(names).map(chip) }</ul> }</>
                <>if has_field { <div class="stage field"><Canvas feed={feed.clone()} size={V::SIZE} {draw} /></div> }</>
                <>if let Some(seat) = player { <div class={if has_field { "controls thumbs" } else { "controls thumbs alone" }}>{ controller(seat) }</div> }</>
            </>
        }
    }
}

const STYLE: &str = "
.field canvas { border-radius: 10px; box-shadow: 0 0 0 3px var(--line) }
.controls.thumbs { height: clamp(130px, 27dvh, 220px); padding: 0 }
.controls.thumbs.alone { grid-row: stage-start / controls-end; height: auto }
@media (orientation: landscape) and (max-height: 560px) {
  .room:has(.thumbs) { grid-template: 'bar status' auto 'stage stage' minmax(0, 1fr) / minmax(0, 1fr) minmax(0, 1fr); max-width: none }
  .room:has(.thumbs) > :is(.players, .party, .reactions) { display: none }
  .room .controls.thumbs { z-index: 1; grid-area: stage; height: auto }
  .thumbs:not(.alone) .controller > div { justify-content: space-between; padding-inline: 1cqw; --size: min(26cqw, 100cqh - 20px) }
  .thumbs:not(.alone) .controller > div .actions.actions button:only-child { --button: min(18cqw, 100cqh - 20px) }
}
";
