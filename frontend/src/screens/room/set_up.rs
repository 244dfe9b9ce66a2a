//! The opener's choice of game, options and clock. The room, its people and its score stay.

use stringphone_shared::games::{GameOption, OptionKind, Options};
use stringphone_shared::room::{Command, TimeControl};
use yew::prelude::*;

use super::props::TableProps;
use crate::games::View;
use crate::parts::art::icon;
use crate::session::Action;

/// Each clock has its minutes, and the seconds that a move adds.
const CLOCKS: [(u32, u32); 5] = [(1, 0), (3, 2), (5, 3), (10, 0), (15, 10)];

pub fn set_up(props: &TableProps) -> Html {
    let TableProps { catalogue, room, act, .. } = props;
    let (current_game, current_clock, options) = match &room.next {
        Some(next) => (&next.game, next.clock, &next.options),
        None => (
            &room.current.game,
            room.current.clocks.as_ref().map(|clocks| clocks.control),
            &room.current.options,
        ),
    };
    let propose = |game: &str, clock, options| {
        let command = Command::Propose { game: game.into(), seats: None, clock, options };
        act.reform(move |_: MouseEvent| Action::Do(command.clone()))
    };
    let game = |entry: &View| {
        let label = html! { <>{ Html::from_html_unchecked(entry.about.picture.into()) }{ entry.info.title }{ fit(props, entry) }</> };
        choice(
            entry.info.id == current_game,
            label,
            propose(
                entry.info.id,
                current_clock.filter(|_| entry.info.has_turns),
                Options::default(),
            ),
        )
    };
    // A browser's storage is too small for a web game's log.
    let can_be_hosted = |entry: &&View| !(entry.info.is_web && room.room.is_on_device());
    let clock = |clock: Option<TimeControl>| {
        let label = clock.map_or("None".into(), |clock| clock.to_string().into());
        choice(clock == current_clock, label, propose(current_game, clock, Options::default()))
    };
    let clocks =
        CLOCKS.map(|(minutes, increment)| Some(TimeControl { seconds: 60 * minutes, increment }));
    let (declared, has_turns) = catalogue
        .entry(current_game)
        .map_or((&[][..], false), |entry| (entry.info.options, entry.info.has_turns));
    let has_moves =
        catalogue.info(current_game).is_some_and(|info| !info.is_real_time && !info.is_web);
    let options = options.or_defaults(declared);
    let field = |option: &GameOption| {
        option_field(option, &options, &|typed| {
            propose(current_game, current_clock, Options::default().with(option.name, typed))
        })
    };
    html! {
        <>
            if props.is_online() && catalogue.entries.len() > 1 {
                <div class="choices pictured" role="group" aria-label="Game">{ for catalogue.entries.iter().filter(can_be_hosted).map(game) }</div>
            }
            <>{ for declared.iter().map(field) }</>
            <>{ turn_limit(props).filter(|_| props.is_online() && has_moves) }</>
            <>{ rotation(props) }</>
            if has_turns {
                <h3>{ "Clock" }</h3>
                <p class="faint">{ "Minutes each, plus seconds for every move." }</p>
                <div class="choices" role="group" aria-label="Clock">{ for [None].into_iter().chain(clocks).map(clock) }</div>
                if props.is_online() && !room.quick && !room.room.is_on_device() {
                    <p class="faint">{ "Or a slow game, with days for every move." }</p>
                    <div class="choices" role="group" aria-label="Days for every move">{ for [1, 3, 7].map(|days| clock(Some(TimeControl::of_days(days)))) }</div>
                }
            }
        </>
    }
}

/// Says how a game suits the people who are here.
fn fit(props: &TableProps, entry: &View) -> Html {
    let (people, fewest, most) = (
        props.people(),
        usize::from(*entry.info.seats.start()),
        usize::from(entry.info.controllers.max(*entry.info.seats.end())),
    );
    let (class, text) = match people {
        ..2 => return Html::default(),
        _ if people < fewest => ("", format!("needs {fewest}")),
        _ if people > most && most > 0 => ("", format!("only {most} play")),
        _ => ("fits", format!("all {people} play")),
    };
    html! { <small {class}>{ text }</small> }
}

/// The opener may set this at any time that the host allows, so it is also in the room's menu.
pub fn turn_limit(props: &TableProps) -> Option<Html> {
    let limit = |seconds: Option<u32>| {
        let label = seconds.map_or("Off".into(), |seconds| format!("{seconds}\u{A0}s").into());
        choice(
            seconds == props.room.turn_limit,
            label,
            props.act.reform(move |_| Action::Do(Command::LimitTurns { seconds })),
        )
    };
    props.allows(&Command::LimitTurns { seconds: None }).then(|| html! {
        <>
            <h3>{ "Limit for each turn" }</h3>
            <p class="faint">{ "When it runs out, a computer makes the move." }</p>
            <div class="choices limits" role="group" aria-label="Limit for each turn">{ for [None, Some(10), Some(30), Some(60)].map(limit) }</div>
        </>
    })
}

pub fn rotation(props: &TableProps) -> Option<Html> {
    let way = |(label, wanted): (&str, bool)| {
        choice(
            wanted == props.room.rotates,
            label.to_string().into(),
            props.act.reform(move |_| Action::Do(Command::Rotate { wanted })),
        )
    };
    (props.people() > 2 && props.allows(&Command::Rotate { wanted: !props.room.rotates })).then(|| html! {
        <>
            <h3>{ "When there are more people than seats" }</h3>
            <div class="choices" role="group" aria-label="Who plays next">{ for [("Winner stays", false), ("Everyone in turn", true)].map(way) }</div>
        </>
    })
}

fn option_field(
    option: &GameOption,
    options: &Options,
    set: &dyn Fn(&str) -> Callback<MouseEvent>,
) -> Html {
    let word = |is_chosen, word: &str| choice(is_chosen, word.to_string().into(), set(word));
    let buttons = match option.kind {
        OptionKind::Choice { choices, .. } => {
            choices.iter().map(|each| word(options.choice(option.name) == *each, each)).collect()
        }
        OptionKind::Number { min, max, .. } => {
            let value = options.number(option.name);
            let step = |picture, label, to: i32| {
                let onclick = (min..=max).contains(&to).then(|| set(&to.to_string()));
                html! { <button class="button" aria-label={format!("{label}: {}", option.label)} aria-disabled={onclick.is_none().to_string()} {onclick}>{ icon(picture) }</button> }
            };
            html! { <>{ step("minus", "Less", value.saturating_sub(1)) }<output>{ value }</output>{ step("plus", "More", value.saturating_add(1)) }</> }
        }
        _ => [(true, "on"), (false, "off")]
            .into_iter()
            .map(|(is_on, text)| word(options.switch(option.name) == is_on, text))
            .collect(),
    };
    html! { <><h3>{ option.label }</h3><div class="choices option" role="group" aria-label={option.label}>{ buttons }</div></> }
}

fn choice(is_chosen: bool, label: Html, choose: Callback<MouseEvent>) -> Html {
    html! { <button class="button" aria-pressed={is_chosen.to_string()} onclick={(!is_chosen).then_some(choose)}>{ label }</button> }
}
