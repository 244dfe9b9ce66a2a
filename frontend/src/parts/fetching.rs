//! Stands in for a screen that only the full edition has, and fetches that until it arrives.

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::notice::{button, notice};
use crate::browser::reload::fetch_full_edition;

const RETRY_MS: u32 = 3000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub go_home: Callback<()>,
}

pub enum Message {
    Fetch,
    Failed,
}

pub struct Fetching {
    /// The timer for the next try, once a fetch has failed.
    retry: Option<Timeout>,
}

impl Component for Fetching {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        context.link().send_message(Message::Fetch);
        Self { retry: None }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let link = context.link().clone();
        match message {
            Message::Fetch => link.send_future_batch(async {
                (!fetch_full_edition().await).then_some(Message::Failed)
            }),
            Message::Failed => {
                self.retry = Some(Timeout::new(RETRY_MS, move || link.send_message(Message::Fetch)))
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let home = [button("Home", false, context.props().go_home.clone())];
        match self.retry {
            None => notice("One moment", "Fetching the pieces…", home),
            Some(_) => notice(
                "The download failed",
                "This part of the site is not on this device yet. Check your connection; this page keeps trying.",
                home,
            ),
        }
    }
}
