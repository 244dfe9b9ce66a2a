//! Covers a round that is paused, and counts down before it goes on.

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::clock::seconds;
use super::props::TableProps;
use crate::browser::document;
use crate::parts::notice::button;

const STEP_MS: u32 = 600;

/// Covers a round that its host has paused. The status row says why.
pub fn paused_round(props: &TableProps) -> Option<Html> {
    let pause = props.room.current.pause.as_ref()?;
    let count = pause.ends_in.filter(|_| pause.awaited.is_empty());
    Some(
        html! { <div class="curtain dim">if let Some(left) = count { <b>{ seconds(props, left) }</b> }</div> },
    )
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub resume: Callback<()>,
}

pub struct Curtain {
    count: Option<(u8, Timeout)>,
}

impl Component for Curtain {
    /// The number to show next.
    type Message = u8;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self { count: None }
    }

    fn update(&mut self, context: &Context<Self>, count: u8) -> bool {
        let link = context.link().clone();
        let is_watched = !document().hidden()
            && !matches!(document().query_selector("dialog[open]"), Ok(Some(_)));
        self.count = (count > 0 && is_watched)
            .then(|| (count, Timeout::new(STEP_MS, move || link.send_message(count - 1))));
        if count == 0 && is_watched {
            context.props().resume.emit(());
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        html! {
            <div class="curtain">
                if let Some((count, _)) = &self.count {
                    <b role="alert">{ count }</b>
                } else {
                    { button("Paused. Go on", true, context.link().callback(|()| 3)) }
                }
            </div>
        }
    }
}
