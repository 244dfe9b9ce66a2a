//! What a game may only offer to its player: a link to another site, a text, or a file.

use js_sys::Array;
use wasm_bindgen::JsCast;
use web_sys::{Blob, BlobPropertyBag, HtmlInputElement, Url};
use yew::prelude::*;

use crate::browser::document;
use crate::browser::share::{copy, download};
use crate::parts::art::icon;
use crate::parts::sheet::Sheet;

pub enum Offer {
    Link(String),
    Share { text: String, file: Option<(String, Blob)> },
}

impl Offer {
    /// Any other scheme could run a script as the page. The parsed address shows a look-alike name for what it is.
    pub fn link(address: &str) -> Option<Self> {
        let url = Url::new(address)
            .ok()
            .filter(|url| matches!(&*url.protocol(), "http:" | "https:" | "mailto:"))?;
        Some(Self::Link(url.href()))
    }

    pub fn sheet(&self, close: Callback<()>) -> Html {
        let (title, content) = match self {
            Self::Link(url) => (
                "Leave for another site?",
                html! {
                    <>
                        <p>{ "The game links to this address. That site is not part of this one, and will learn of your visit." }</p>
                        <p class="address" translate="no">{ url }</p>
                        <a class="button primary" href={url.clone()} target="_blank" rel="noopener noreferrer" onclick={close.reform(drop)}>{ "Open the link" }</a>
                    </>
                },
            ),
            Self::Share { text, file } => (
                "From the game",
                html! {
                    <>
                        if !text.is_empty() {
                            <textarea id="offered" readonly=true aria-label="The text" value={text.clone()} />
                            <button class="button primary" onclick={|_| _ = copy_offered()}>{ icon("copy") }{ "Copy the text" }</button>
                        }
                        if let Some((name, blob)) = file.clone() {
                            <p class="address" translate="no">{ &name }</p>
                            <button class="button primary" onclick={move |_| _ = save(&name, &blob)}>{ icon("down") }{ "Save the file" }</button>
                        }
                    </>
                },
            ),
        };
        html! { <Sheet class="offer" {title} open=true {close}>{ content }</Sheet> }
    }
}

/// A text area has the methods of an input that copying needs.
fn copy_offered() -> Option<bool> {
    Some(copy(&document().get_element_by_id("offered")?.unchecked_into::<HtmlInputElement>()))
}

/// The file's address is on the page's origin, so it must never be opened as a page.
fn save(name: &str, blob: &Blob) -> Option<()> {
    let options = BlobPropertyBag::new();
    options.set_type("application/octet-stream");
    let bytes = Blob::new_with_blob_sequence_and_options(&Array::of1(blob), &options).ok()?;
    download(&Url::create_object_url_with_blob(&bytes).ok()?, name)
}
