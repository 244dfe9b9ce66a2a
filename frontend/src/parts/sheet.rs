//! A modal panel. The browser's `dialog` brings the focus trap and the Escape key. Back closes it too.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::art::icon;
use crate::browser::history::catch_back;

/// What a [`Sheet`] shows.
#[derive(PartialEq, Properties)]
pub struct Props {
    /// A CSS class for the sheet.
    pub class: &'static str,
    /// Its heading.
    pub title: AttrValue,
    /// Whether it is shown.
    pub open: bool,
    /// Asks its owner to close it.
    pub close: Callback<()>,
    /// Its content.
    pub children: Html,
}

/// A panel that slides up from the bottom.
#[component]
pub fn Sheet(Props { class, title, open, close, children }: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), *open), |(node, open)| match node.cast::<HtmlDialogElement>() {
        Some(dialog) if *open => {
            catch_back();
            let _ = dialog.show_modal();
        }
        Some(dialog) => dialog.close(),
        None => {}
    });
    // A tap on the backdrop goes to the dialog itself, but lies outside its box.
    let onclick = close.filter_reform(|event: MouseEvent| {
        let dialog = event.target_dyn_into::<HtmlDialogElement>()?.get_bounding_client_rect();
        let (x, y) = (event.client_x().into(), event.client_y().into());
        let inside = (dialog.left()..dialog.right()).contains(&x)
            && (dialog.top()..dialog.bottom()).contains(&y);
        (!inside).then_some(())
    });
    // A sheet that its owner has closed also sends this event, by when another sheet may be open.
    let onclose = open.then(|| close.reform(drop));
    html! {
        <dialog ref={node} class={format!("sheet card {class}")} aria-label={title}
            {onclose} onclick={move |event| { onclick.emit(event); }}>
            <header><h2>{ title }</h2><button class="quiet" aria-label="Close" data-back="" onclick={close.reform(drop)}>{ icon("close") }</button></header>
            { children.clone() }
        </dialog>
    }
}
