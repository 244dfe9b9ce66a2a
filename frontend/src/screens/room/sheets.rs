//! The sheets that open over the table. All are rendered, and at most one is open.

use stringphone_shared::room::{Command, Status};
use yew::prelude::*;

use super::buttons::{command_button, sound_button};
use super::chat::chat;
use super::controls::offers;
use super::menu::menu;
use super::message::{Message, Panel};
use super::props::TableProps;
use super::set_up::set_up;
use crate::browser::route::LEVELS;
use crate::parts::notice::button;
use crate::parts::sheet::Sheet;
use crate::session::Action;

pub fn sheets(
    props: &TableProps,
    open_panel: Option<Panel>,
    is_chat_muted: bool,
    send: &Callback<Message>,
) -> Html {
    let act = props.act.clone();
    let act_and_close = send.reform(move |action| {
        act.emit(action);
        Message::Close
    });
    let sheets = Sheets { props, open_panel, send, act_and_close };
    let mut all = vec![sheets.rules(), sheets.set_up()];
    if props.is_online() {
        all.extend([sheets.levels(), sheets.chat(is_chat_muted), sheets.menu(), sheets.resign()]);
    } else {
        all.push(sheets.start_over());
    }
    all.into_iter().collect()
}

struct Sheets<'a> {
    props: &'a TableProps,
    open_panel: Option<Panel>,
    send: &'a Callback<Message>,
    act_and_close: Callback<Action>,
}

impl Sheets<'_> {
    fn sheet(&self, panel: Panel, class: &'static str, title: &'static str, content: Html) -> Html {
        let (open, close) = (self.open_panel == Some(panel), Message::Close.on_press(self.send));
        html! { <Sheet {class} {title} {open} {close}>{ content }</Sheet> }
    }

    fn rules(&self) -> Html {
        let view = self.props.catalogue.view(&self.props.room.current.game);
        let lines = view.map_or("", |view| view.about.rules).lines();
        let paragraphs = lines.map(|line| html! { <p>{ line }</p> }).collect();
        self.sheet(Panel::Rules, "rules", "How to play", paragraphs)
    }

    fn set_up(&self) -> Html {
        let title = if self.props.is_online() { "Game and clock" } else { "Next match" };
        let content = (self.open_panel == Some(Panel::SetUp)).then(|| {
            let done = button("Done", true, Message::Close.on_press(self.send));
            html! { <>{ set_up(self.props) }{ done }</> }
        });
        self.sheet(Panel::SetUp, "set-up", title, content.unwrap_or_default())
    }

    fn levels(&self) -> Html {
        let buttons = LEVELS.map(|(level, name)| {
            let command = Command::AddComputer { level };
            command_button("button", "", name, Some(command), &self.act_and_close)
        });
        let content = html! { <div class="choices">{ for buttons }</div> };
        self.sheet(Panel::Computer, "levels", "How good a computer?", content)
    }

    fn chat(&self, is_muted: bool) -> Html {
        let content = chat(
            (!is_muted).then_some(&self.props.chat),
            self.props.room.you,
            Message::ToggleChatMute.on_press(self.send),
            self.props.act.reform(|text| Action::Do(Command::Say { text })),
        );
        self.sheet(Panel::Chat, "chat", "Chat", content)
    }

    fn menu(&self) -> Html {
        let TableProps { room, token, act, .. } = self.props;
        let content = (self.open_panel == Some(Panel::Menu)).then(|| {
            let menu = menu(room, token.as_ref(), act, &self.act_and_close);
            html! { <>{ sound_button("quiet mute", self.send) }{ menu }</> }
        });
        self.sheet(Panel::Menu, "menu", "Room", content.unwrap_or_default())
    }

    fn resign(&self) -> Html {
        let command = Some(Command::Resign);
        let confirm =
            command_button("button primary", "flag", "Yes, resign", command, &self.act_and_close);
        self.this_match("If you resign, you lose this match.", confirm)
    }

    fn start_over(&self) -> Html {
        let start_over = self.props.start_over.clone();
        let press = self.send.reform(move |()| {
            start_over.emit(());
            Message::Close
        });
        let confirm = button("Yes, start over", true, press);
        self.this_match("Starting over clears the board and the score.", confirm)
    }

    /// This sheet asks before a match is given up, and also has the other ways to change it.
    fn this_match(&self, warning: &'static str, confirm: Html) -> Html {
        let props = self.props;
        let is_under_way =
            props.room.current.status == Status::Playing && (props.ply() > 0 || props.is_ticking());
        let set_up = (props.room.is_opener() && !is_under_way).then(|| {
            let label = if props.is_online() { "Game and clock" } else { "Clock" };
            button(label, false, Message::Open(Panel::SetUp).on_press(self.send))
        });
        let offers = offers(props, &self.act_and_close);
        let content = html! { <>{ offers }{ set_up }<p>{ warning }</p>{ confirm }</> };
        self.sheet(Panel::Match, "confirm", "This match", content)
    }
}
