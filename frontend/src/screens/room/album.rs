//! Shows a past match by its pages, which the room has kept.

use std::sync::Arc;

use gloo_timers::callback::Interval;
use stringphone_shared::room::{Page, PastMatch};
use yew::prelude::*;

use crate::games::{Catalogue, Scene};
use crate::session::Action;

const ASK_MS: u32 = 400;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub catalogue: Catalogue,
    pub past: PastMatch,
    pub page: Option<Arc<Page>>,
    pub act: Callback<Action>,
}

pub struct Album {
    /// Page 0, from which the game's view finds its way to the others.
    cover: Option<Arc<Page>>,
    _timer: Interval,
}

impl Component for Album {
    type Message = ();
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let (link, Props { catalogue, past, .. }) = (context.link().clone(), context.props());
        catalogue.prefetch(&past.game);
        link.send_message(());
        Self { cover: None, _timer: Interval::new(ASK_MS, move || link.send_message(())) }
    }

    fn update(&mut self, context: &Context<Self>, (): ()) -> bool {
        let Props { past, page, act, .. } = context.props();
        self.cover = self
            .cover
            .take()
            .or(page.clone().filter(|page| (page.number, page.page) == (past.number, 0)));
        if self.cover.is_none() {
            act.emit(Action::Page(past.number, 0));
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { catalogue, past, page, act } = context.props();
        let Some((cover, code)) = self.cover.as_ref().zip(catalogue.code(&past.game, past.version))
        else {
            return html! { <p class="stage" role="status">{ "Fetching the match…" }</p> };
        };
        let (number, names, handovers) = (past.number, past.names.clone(), &past.handovers);
        (code.board)(Scene {
            number,
            view: Some(&cover.view),
            page: page.as_deref(),
            names,
            handovers,
            act: act.clone(),
            ..Scene::default()
        })
    }
}
