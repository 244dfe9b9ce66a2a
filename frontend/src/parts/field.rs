//! One line of text and its button. Text that is refused stays in the field, with the reason.

use stringphone_shared::room::Refusal;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    /// What the empty field shows in place of the label.
    #[prop_or_default]
    pub hint: Option<AttrValue>,
    /// What a screen reader calls the button, which itself shows the children.
    pub button: &'static str,
    pub children: Html,
    /// The field takes the focus when its sheet opens.
    #[prop_or_default]
    pub autofocus: bool,
    pub clean: Callback<String, Result<String, Refusal>>,
    pub submit: Callback<String>,
}

#[component]
pub fn Field(props: &Props) -> Html {
    let node = use_node_ref();
    let problem = use_state(|| None);
    let onsubmit = {
        let (node, problem) = (node.clone(), problem.setter());
        let (clean, submit) = (props.clean.clone(), props.submit.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            let Some(input) = node.cast::<HtmlInputElement>() else { return };
            let cleaned = clean.emit(input.value());
            problem.set(cleaned.as_ref().err().map(|refusal| refusal.message.clone()));
            if let Ok(text) = cleaned {
                input.set_value("");
                submit.emit(text);
            }
        }
    };
    html! {
        <form {onsubmit}>
            <div class="field">
                <input ref={node} aria-label={props.label} autofocus={props.autofocus} autocomplete="off" enterkeyhint="send"
                    placeholder={props.hint.clone().unwrap_or(props.label.into())} />
                <button class="button primary" aria-label={props.button}>{ props.children.clone() }</button>
            </div>
            <p class="problem" role="alert">{ problem.as_deref().unwrap_or_default() }</p>
        </form>
    }
}
