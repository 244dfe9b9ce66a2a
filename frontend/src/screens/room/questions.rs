//! What a player is asked. A question shares the status row, so the clocks and the board stay in sight.

use stringphone_shared::room::{Claim, Command, Knock, Proposal, Status};
use yew::prelude::*;

use super::buttons::{command_button, panel_button};
use super::message::{Message, Panel};
use super::props::TableProps;
use crate::browser::route::Route;
use crate::browser::share::{can_share, copy_text, share};
use crate::browser::url::base_url;
use crate::parts::name::{name, sentence};
use crate::parts::notice::button;
use crate::session::Action;

pub struct Question {
    pub text: Html,
    pub answers: Html,
}

/// Says whether there is a question that the player may put off.
pub fn can_dismiss(props: &TableProps) -> bool {
    claim(props, &Callback::noop(), Html::default())
        .or_else(|| friend(props, Html::default()))
        .is_some()
}

pub fn question(
    props: &TableProps,
    is_dismissed: bool,
    send: &Callback<Message>,
) -> Option<Question> {
    let dismiss = |label| button(label, false, Message::Dismiss.on_press(send));
    let optional =
        || claim(props, send, dismiss("Keep waiting")).or_else(|| friend(props, dismiss("Later")));
    (!is_dismissed)
        .then(optional)
        .flatten()
        .or_else(|| offer(props))
        .or_else(|| idle(props))
        .or_else(|| knock(props))
        .or_else(|| nudge(props))
        .or_else(|| another_stranger(props))
        .filter(|_| props.is_in_touch())
}

/// A claim that ends a match, or takes a seat, asks first.
pub fn claim_button(
    props: &TableProps,
    act: &Callback<Action>,
    send: &Callback<Message>,
    class: &'static str,
) -> Option<Html> {
    let at_once = |label| command_button(props, act, class, "", label, Command::Claim);
    let label = match props.room.claim? {
        Claim::GoOn => return at_once("Go on now"),
        Claim::Start => return at_once("Start anyway"),
        Claim::Win => "Claim the win",
        Claim::Draw => "Claim a draw",
        Claim::SeatComputers => "Seat a computer",
        _ => "Call it off",
    };
    Some(panel_button(send, class, label, Panel::Claim))
}

/// In a slow game, the other player learns of a move only from this one.
fn nudge(props: &TableProps) -> Option<Question> {
    let current = &props.room.current;
    let mover = current.position.to_move.filter(|&seat| {
        current.is_slow()
            && props.is_online()
            && current.seat.is_some_and(|own| own != seat)
            && props.pending.is_empty()
    })?;
    props.room.player(mover).filter(|mover| mover.computer.is_none())?;
    let (text, path, act) = (
        format!("Your move in {}", props.title()),
        Route::Room(props.room.room.to_string()).query(),
        props.act.clone(),
    );
    let send = Callback::from(move |()| match base_url() + &path {
        link if can_share() => share(&text, &link),
        link if copy_text(&format!("{text}: {link}")) == Some(true) => {
            act.emit(Action::Warn("Copied. Paste it to them.".into()))
        }
        _ => act
            .emit(Action::Warn("The browser would not copy. The room's menu has the link.".into())),
    });
    Some(Question {
        text: "They can take their time".into(),
        answers: button("Send “Your move”", true, send),
    })
}

fn another_stranger(props: &TableProps) -> Option<Question> {
    let (room, current) = (&props.room, &props.room.current);
    let is_alone = room.quick && current.status != Status::Waiting && props.people() == 1;
    let (_, gone) = room.players().find(|(_, member)| {
        is_alone && !member.present && (current.status == Status::Over || props.ply() < 2)
    })?;
    let answers = html! { <a class="button primary" href={Route::Quick(current.game.clone()).query()}>{ "Find another" }</a> };
    Some(Question { text: sentence("{} has left", name(&gone.name)), answers })
}

fn claim(props: &TableProps, send: &Callback<Message>, dismiss: Html) -> Option<Question> {
    let claim = claim_button(props, &props.act, send, "button primary")?;
    let late =
        props.room.members.iter().find(|member| member.overdue && member.id != props.room.you)?;
    let text = match (late.present, props.room.current.status) {
        (false, _) => "{} is still away",
        (true, Status::Playing) if props.is_ticking() => "{} is not looking",
        (true, Status::Playing) => "{} has not moved",
        (true, _) => "{} has not answered",
    };
    Some(Question {
        text: sentence(text, props.who(late.id)),
        answers: html! { <>{ claim }{ dismiss }</> },
    })
}

fn idle(props: &TableProps) -> Option<Question> {
    let current = &props.room.current;
    current.seat.filter(|seat| current.idle.contains(seat))?;
    let answers =
        command_button(props, &props.act, "button primary", "", "I am back", Command::Return)?;
    Some(Question { text: "A computer plays for you".into(), answers })
}

/// A round is short, and is not disturbed.
fn knock(props: &TableProps) -> Option<Question> {
    let first = props.room.knocks.first().filter(|_| !props.is_ticking())?;
    let text = match first.screen {
        true => "A shared screen asks to come in".into(),
        false => sentence("{} asks to come in", name(&first.name)),
    };
    Some(Question { text, answers: knock_buttons(props, first, ["button primary", "button"]) })
}

/// The key makes new buttons for each newcomer, so a tap that was meant for one does not answer the next.
pub fn knock_buttons(props: &TableProps, knock: &Knock, classes: [&'static str; 2]) -> Html {
    let answer =
        |class, label, command| command_button(props, &props.act, class, "", label, command);
    html! {
        <><key={knock.id}>
            { answer(classes[0], "Let in", Command::Admit { knock: knock.id }) }
            { answer(classes[1], "Turn away", Command::Refuse { knock: knock.id }) }
        </></>
    }
}

/// A friend has come while the opener plays the computer.
fn friend(props: &TableProps, dismiss: Html) -> Option<Question> {
    let current = Some(&props.room.current).filter(|current| current.status == Status::Playing)?;
    let start =
        command_button(props, &props.act, "button primary", "", "Play them", Command::Start)?;
    let friend =
        props.room.next.as_ref()?.players.iter().find(|id| !current.players.contains(id))?;
    Some(Question {
        text: sentence("{} has arrived", props.who(*friend)),
        answers: html! { <>{ start }{ dismiss }</> },
    })
}

fn offer(props: &TableProps) -> Option<Question> {
    let offer = props.room.current.offer?;
    let answer =
        |class, label, command| command_button(props, &props.act, class, "", label, command);
    let is_draw = offer.what == Proposal::Draw;
    Some(match answer("button primary", "Accept", Command::Accept { what: offer.what }) {
        Some(accept) => Question {
            text: sentence(
                if is_draw { "{} offers a draw" } else { "{} asks to undo a move" },
                props.who_sits(offer.by),
            ),
            answers: html! { <>{ accept }{ answer("button", "Decline", Command::Decline) }</> },
        },
        None => Question {
            text: if is_draw {
                "You have offered a draw"
            } else {
                "You have asked to take a move back"
            }
            .into(),
            answers: answer("button", "Withdraw", Command::Decline)?,
        },
    })
}
