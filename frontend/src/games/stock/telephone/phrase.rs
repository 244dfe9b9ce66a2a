//! Writing a phrase, or describing a drawing.

use gloo_timers::callback::Interval;
use stringphone_shared::games::stock::telephone::{MAX_PHRASE, Task, idea};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::draft::{TaskProps, draft_timer};
use super::picture::picture;
use crate::parts::entropy;

pub enum Message {
    Type(String),
    Suggest,
    Send,
    TellDraft,
}

pub struct Phrase {
    text: String,
    _timer: Interval,
}

impl Component for Phrase {
    type Message = Message;
    type Properties = TaskProps;

    fn create(context: &Context<Self>) -> Self {
        Self {
            text: context.props().draft(),
            _timer: draft_timer(context.link().callback(|()| Message::TellDraft)),
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        match message {
            Message::Type(text) => self.text = text,
            Message::Suggest => self.text = idea(&mut entropy()),
            Message::Send if props.may_play => {
                props.play.emit(self.text.replace(char::is_control, " "))
            }
            Message::Send => {}
            Message::TellDraft => {
                props.tell_draft.emit(self.text.replace(char::is_control, " "));
                return false;
            }
        }
        props.keep(&self.text);
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let can_send = props.may_play && !self.text.trim().is_empty();
        let onsubmit = link.batch_callback(move |event: SubmitEvent| {
            event.prevent_default();
            can_send.then_some(Message::Send)
        });
        let oninput = link.callback(|event: InputEvent| {
            Message::Type(event.target_unchecked_into::<HtmlInputElement>().value())
        });
        let drawing = if let Task::Describe(drawing) = &props.task { Some(drawing) } else { None };
        // The field is at the top, where no keyboard can hide it.
        html! {
            <div class="stage telephone writing">
                <h2>{ if drawing.is_some() { "What is this?" } else { "Write something to be drawn" } }</h2>
                <form class="field" {onsubmit}>
                    <input aria-label="Your phrase" placeholder="Your phrase" dir="auto" maxlength={MAX_PHRASE.to_string()} autocomplete="off" enterkeyhint="send" value={self.text.clone()} {oninput} />
                    <button class="button primary" aria-disabled={(!can_send).to_string()}>{ "Done" }</button>
                </form>
                if let Some(drawing) = drawing {
                    <div class="paper">{ picture(drawing) }</div>
                    <button class="link" onclick={props.play.reform(|_| String::new())}>{ "Pass it on" }</button>
                } else {
                    <button class="button" onclick={link.callback(|_| Message::Suggest)}>{ "Suggest a phrase" }</button>
                }
            </div>
        }
    }
}
