//! A link to pass on: by QR code, by room code, by the clipboard or by the share sheet.

use std::fmt::Write;

use qrcodegen::{QrCode, QrCodeEcc};
use stringphone_shared::room::RoomCode;
use yew::prelude::*;

use super::art::{icon, icon_button};
use crate::browser::share::{better_base_url, can_share, copy, is_loopback, share};
use crate::browser::url::base_url;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    /// What follows the page's address in the link.
    pub path: String,
    #[prop_or(true)]
    pub qr: bool,
    /// The code is shown large, for those who would rather type.
    #[prop_or_default]
    pub code: Option<RoomCode>,
}

pub fn invite(room: RoomCode) -> Html {
    html! { <Invite label="Invite link" path={format!("?room={room}")} code={room} /> }
}

pub enum Message {
    Base(String),
    Copy,
}

pub struct Invite {
    base: String,
    field: NodeRef,
    /// Whether the last try to copy worked, if there has been one.
    copied: Option<bool>,
}

impl Component for Invite {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        context.link().send_future_batch(async { better_base_url().await.map(Message::Base) });
        Self { base: base_url(), field: NodeRef::default(), copied: None }
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Base(base) => self.base = base,
            Message::Copy => self.copied = self.field.cast().as_ref().map(copy),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { label, path, qr, code } = context.props();
        let link = format!("{}{path}", self.base);
        let shared = link.clone();
        html! {
            <div class="invite">
                if is_loopback(&link) {
                    <p class="faint">{ "This link works on this computer only. For phones, open this page at the computer's network address." }</p>
                } else if *qr {
                    { qr_code(&link) }
                }
                if let Some(code) = code { <p class="code"><span class="faint">{ "Room code" }</span><b translate="no">{ code.to_string() }</b></p> }
                <div class="field">
                    <input ref={&self.field} readonly=true aria-label={*label} value={link} />
                    <button class="button primary" onclick={context.link().callback(|_| Message::Copy)}>
                        { icon("copy") }{ if self.copied == Some(true) { "Copied" } else { "Copy link" } }
                    </button>
                    if can_share() { { icon_button("button", "share", "Send the link", Callback::from(move |()| share("", &shared))) } }
                </div>
                if code.is_some_and(RoomCode::is_on_device) {
                    <small class="faint">{ "A player's device hosts this room. It must stay on this page, and can see a game's secrets." }</small>
                }
                if self.copied == Some(false) {
                    <p class="problem" role="alert">{ "The browser would not copy. Hold the link to copy it." }</p>
                }
            </div>
        }
    }
}

pub fn qr_code(link: &str) -> Html {
    const QUIET_ZONE: i32 = 3;
    let Ok(code) = QrCode::encode_binary(link.as_bytes(), QrCodeEcc::Medium) else {
        return Html::default();
    };
    let mut modules = String::new();
    for (x, y) in (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y))) {
        if code.get_module(x, y) {
            let _ = write!(modules, "M{} {}h1v1h-1z", x + QUIET_ZONE, y + QUIET_ZONE);
        }
    }
    let side = code.size() + 2 * QUIET_ZONE;
    html! {
        <svg class="qr" role="img" aria-label="QR code of the link" viewBox={format!("0 0 {side} {side}")}>
            <path d={modules} fill="#1d1a2b" shape-rendering="crispEdges" />
        </svg>
    }
}
