//! Gets a link to a friend: its address, the clipboard and the share sheet.

use js_sys::Reflect;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlDocument, HtmlElement, HtmlInputElement, Response};

use super::url::base_url;
use super::{document, window};

/// Fetches one of the relay's files.
pub async fn fetch(name: &str) -> Option<Response> {
    let response: Response =
        JsFuture::from(window().fetch_with_str(&(base_url() + name))).await.ok()?.unchecked_into();
    response.ok().then_some(response)
}

/// Asks the relay where friends should open the page, in case the address bar's URL will not do.
pub async fn better_base_url() -> Option<String> {
    let response = fetch("links.json").await?;
    let links = JsFuture::from(response.json().ok()?).await.ok()?;
    let link = |name: &str| Reflect::get(&links, &name.into()).ok()?.as_string();
    link("public").or_else(|| link("lan").filter(|_| is_loopback(&base_url())))
}

/// Says whether a URL leads back to whichever device opens it.
pub fn is_loopback(url: &str) -> bool {
    let host = web_sys::Url::new(url).map(|url| url.hostname()).unwrap_or_default();
    matches!(host.as_str(), "localhost" | "[::1]" | "0.0.0.0") || host.starts_with("127.")
}

/// Copies a field's text, and leaves it selected. `navigator.clipboard` does not exist on plain
/// http, whereas this works everywhere.
pub fn copy(field: &HtmlInputElement) -> bool {
    let _ = field.focus();
    let _ = field.set_selection_range(0, field.value().len() as u32);
    document().unchecked_into::<HtmlDocument>().exec_command("copy") == Ok(true)
}

/// Browsers offer their share sheet only on a secure origin.
pub fn can_share() -> bool {
    Reflect::has(&window().navigator(), &"share".into()) == Ok(true)
}

pub fn share(link: &str) {
    let data = web_sys::ShareData::new();
    data.set_url(link);
    let sheet = JsFuture::from(window().navigator().share_with_data(&data));
    // Sharing fails when the person closes the sheet, which needs no answer.
    wasm_bindgen_futures::spawn_local(async { drop(sheet.await) });
}

/// Saves what an address holds as a file of this name.
pub fn download(address: &str, name: &str) -> Option<()> {
    let anchor: HtmlElement = document().create_element("a").ok()?.unchecked_into();
    anchor.set_attribute("href", address).and(anchor.set_attribute("download", name)).ok()?;
    anchor.click();
    Some(())
}
