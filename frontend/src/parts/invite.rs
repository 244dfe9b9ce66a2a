//! Three ways to bring a friend: a QR code, the room's code and its link.

use std::fmt::Write;

use qrcodegen::{QrCode, QrCodeEcc};
use stringphone_shared::room::{RoomCode, Token};
use yew::prelude::*;

use super::art::icon;
use crate::browser::route::base_url;
use crate::browser::share::{better_base_url, copy, is_this_device};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub room: RoomCode,
    /// Makes it a private link, which seats its visitor as the member that holds this token.
    #[prop_or_default]
    pub token: Option<Token>,
}

pub enum Message {
    Base(String),
    Copy,
}

pub struct Invite {
    base: String,
    field: NodeRef,
    /// Whether the last try to copy worked.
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
        let room = context.props().room.to_string();
        let secret =
            context.props().token.as_ref().map(|token| format!("#seat={}", token.as_str()));
        let link = format!("{}?room={room}{}", self.base, secret.as_deref().unwrap_or_default());
        html! {
            <div class="invite">
                if is_this_device(&link) {
                    <p class="faint">{ "This link works on this computer only. For phones, start the relay on a network address." }</p>
                } else {
                    { qr_code(&link) }
                }
                if secret.is_none() { <p class="code"><span class="faint">{ "Room code" }</span><b>{ room }</b></p> }
                <div class="field">
                    <input ref={&self.field} readonly=true aria-label={if secret.is_some() { "Private link" } else { "Invite link" }} value={link} />
                    <button class="button primary" onclick={context.link().callback(|_| Message::Copy)}>
                        { icon("copy") }{ if self.copied == Some(true) { "Copied" } else { "Copy link" } }
                    </button>
                </div>
                if self.copied == Some(false) {
                    <p class="problem" role="alert">{ "The browser would not copy. Hold the link to copy it." }</p>
                }
            </div>
        }
    }
}

fn qr_code(link: &str) -> Html {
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
