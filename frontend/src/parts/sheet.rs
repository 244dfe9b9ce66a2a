//! A modal panel. The browser's `dialog` brings the focus trap and the Escape key.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::art::icon_button;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub class: &'static str,
    pub title: AttrValue,
    pub open: bool,
    pub close: Callback<()>,
    pub children: Html,
}

#[component]
pub fn Sheet(Props { class, title, open, close, children }: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), *open), |(node, open)| match node.cast::<HtmlDialogElement>() {
        Some(dialog) if *open => drop(dialog.show_modal()),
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
    html! {
        <dialog ref={node} class={format!("sheet card {class}")} aria-label={title}
            onclose={close.reform(drop)} onclick={move |event| { onclick.emit(event); }}>
            <header><h2>{ title }</h2>{ icon_button("quiet", "close", "Close", close.clone()) }</header>
            { children.clone() }
        </dialog>
    }
}
