//! Shows a finished match, once the viewer's code and the game's have come.

use yew::prelude::*;

use super::replay_viewer::{Props, viewer};
use crate::browser::chunk::Download;
use crate::chunk;
use crate::games::Catalogue;

type Viewer = fn(Props) -> Html;

pub struct Replayer {
    viewer: Option<Viewer>,
    has_failed: bool,
    _download: Download,
}

impl Component for Replayer {
    type Message = Option<Viewer>;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let (catalogue, game) = (context.props().catalogue, context.props().replay.game.clone());
        let report = context.link().callback(|viewer| viewer);
        let download = Download::start(move || Box::pin(fetch(catalogue, game.clone())), report);
        Self { viewer: None, has_failed: false, _download: download }
    }

    fn update(&mut self, _: &Context<Self>, viewer: Option<Viewer>) -> bool {
        (self.viewer, self.has_failed) = (viewer, viewer.is_none());
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let news = if self.has_failed {
            "The download failed. Trying again…"
        } else {
            "Fetching the replay…"
        };
        match self.viewer {
            Some(viewer) => viewer(context.props().clone()),
            None => html! { <p class="stage" role="status">{ news }</p> },
        }
    }
}

async fn fetch(catalogue: Catalogue, game: String) -> Option<Viewer> {
    catalogue.fetch(&game).await?;
    chunk!(replay: Viewer = viewer).await
}
