//! A panic stops the whole page, so it must say so, and offer a way on that avoids the game's code.

use super::document;
use super::storage::Scope;

const KEY: &str = "2.crashed";

const NOTICE: &str = r#"<main class="notice"><h1>The game has a fault</h1>
<p role="status">Its code has failed on this device. If you play online, your seat is kept.</p>
<a class="button primary" href="">Go on with a plain board</a><a class="button" href="./">Home</a></main>"#;

pub fn explain_panics() {
    yew::set_custom_panic_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        Scope::Tab.set(KEY, &super::history::query());
        if let Some(app) = document().get_element_by_id("app") {
            app.set_inner_html(NOTICE);
        }
    }));
}

/// Says, once, whether this address has just crashed.
pub fn has_just_happened() -> bool {
    let crashed = Scope::Tab.get(KEY);
    Scope::Tab.remove(KEY);
    crashed == Some(super::history::query())
}
