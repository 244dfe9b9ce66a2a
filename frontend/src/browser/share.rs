//! Gets a link to a friend: its address, the clipboard and the share sheet.

use js_sys::{Array, Reflect, Uint8Array};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    File, FilePropertyBag, HtmlCanvasElement, HtmlDocument, HtmlElement, HtmlInputElement,
    Response, ShareData,
};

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

pub fn copy_text(text: &str) -> Option<bool> {
    let field: HtmlInputElement = document().create_element("input").ok()?.unchecked_into();
    field.set_read_only(true);
    field.set_value(text);
    document().body()?.append_child(&field).ok()?;
    let has_copied = copy(&field);
    field.remove();
    Some(has_copied)
}

/// Browsers offer their share sheet only on a secure origin.
pub fn can_share() -> bool {
    Reflect::has(&window().navigator(), &"share".into()) == Ok(true)
}

pub fn share(text: &str, link: &str) {
    let data = ShareData::new();
    data.set_url(link);
    if !text.is_empty() {
        data.set_text(text);
    }
    open_share_sheet(&data);
}

/// Offers a canvas as a PNG file: through the share sheet, which can put it among a phone's photos, or else as a download.
pub fn share_picture(canvas: &HtmlCanvasElement, name: &str) -> Option<()> {
    // The sheet opens only in direct answer to a tap, so there is no time for `toBlob`.
    let address = canvas.to_data_url().ok()?;
    let bytes: Vec<_> =
        window().atob(address.split_once(',')?.1).ok()?.chars().map(|byte| byte as u8).collect();
    let (kind, data) = (FilePropertyBag::new(), ShareData::new());
    kind.set_type("image/png");
    let file = File::new_with_u8_array_sequence_and_options(
        &Array::of1(&Uint8Array::from(&bytes[..])),
        name,
        &kind,
    )
    .ok()?;
    Reflect::set(&data, &"files".into(), &Array::of1(&file)).ok()?;
    if can_share() && window().navigator().can_share_with_data(&data) {
        open_share_sheet(&data);
        return Some(());
    }
    download(&address, name)
}

fn open_share_sheet(data: &ShareData) {
    let sheet = JsFuture::from(window().navigator().share_with_data(data));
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
