//! The home screen lists the games, and has a field for a friend's code.

use stringphone_shared::games::{Level, RecordReader};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::carry_on::CarryOn;
use crate::browser::offline;
use crate::browser::route::{LEVELS, Opponents, Route};
use crate::chunk;
use crate::games::{Catalogue, View};
use crate::parts::art;
use crate::parts::sheet::Sheet;

pub fn home_page(catalogue: Catalogue, go: Callback<Route>) -> Html {
    html! { <Home {catalogue} {go} /> }
}

#[derive(PartialEq, Properties)]
struct Props {
    pub catalogue: Catalogue,
    pub go: Callback<Route>,
}

#[component]
fn Home(Props { catalogue, go }: &Props) -> Html {
    let field = use_node_ref();
    let problem = use_state(|| None);
    let chosen = use_state(|| None);
    let choose = {
        let (chosen, catalogue) = (chosen.setter(), *catalogue);
        Callback::from(move |game: Option<String>| {
            // The game's code, and that of a host, come while the player chooses a way to play.
            spawn_local(async { _ = chunk!(hosting: () = ()).await });
            game.iter().for_each(|game| catalogue.prefetch(game));
            chosen.set(game)
        })
    };
    use_effect_with((), |()| offline::keep());
    let entry = chosen.as_deref().and_then(|id| catalogue.entry(id));
    let onsubmit = {
        let (field, problem, go) = (field.clone(), problem.setter(), go.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            let typed =
                field.cast::<HtmlInputElement>().map(|field| field.value()).unwrap_or_default();
            match Route::from_typed(&typed) {
                Ok(route) => go.emit(route),
                Err(refusal) => problem.set(Some(refusal.message)),
            }
        }
    };
    html! {
        <main class="home">
            <header>
                { art::logo() }
                <h1 translate="no">{ catalogue.site_name }</h1>
                <p class="faint">{ "Send a link and play with friends." }<br />{ "No account, no install." }</p>
            </header>
            <CarryOn catalogue={*catalogue} {go} />
            <div class="games">{ for catalogue.entries.iter().map(|entry| tile(entry, &choose)) }</div>
            <form class="enter-code" {onsubmit}>
                <label for="code">{ "Got a code from a friend?" }</label>
                <div class="field">
                    <input id="code" ref={field} placeholder="6 letters and digits" autocomplete="off"
                        autocapitalize="characters" autocorrect="off" spellcheck="false" enterkeyhint="go" />
                    <button class="button">{ "Join" }</button>
                </div>
                <p class="problem" role="alert">{ problem.as_deref().unwrap_or_default() }</p>
            </form>
            <button class="quiet" onclick={go.reform(|_| Route::Tv(String::new()))}>{ art::icon("screen") }{ "Use this screen as the TV" }</button>
            if catalogue.entries.iter().any(|entry| RecordReader::can_read(&entry.info)) {
                <button class="quiet" onclick={go.reform(|_| Route::Import)}>{ art::icon("film") }{ "Open a game record" }</button>
            }
            <button class="quiet" onclick={go.reform(|_| Route::Lab)}>{ art::icon("flask") }{ "Network lab: see how it works" }</button>
            <Sheet class="ways" title={entry.map_or("Play", |entry| entry.info.title)} open={entry.is_some()} close={choose.reform(|()| None)}>
                { entry.map(|entry| ways_to_play(entry, go)) }
            </Sheet>
        </main>
    }
}

fn picture(entry: &View) -> Html {
    Html::from_html_unchecked(entry.about.picture.into())
}

fn tile(entry: &'static View, choose: &Callback<Option<String>>) -> Html {
    html! { <button class="game card" onclick={choose.reform(|_| Some(entry.info.id.into()))}>{ picture(entry) }{ entry.info.title }</button> }
}

fn ways_to_play(entry: &'static View, go: &Callback<Route>) -> Html {
    let way = |class, picture: &str, label: &str, route: Route| {
        html! { <button {class} onclick={go.reform(move |_| route.clone())}>if !picture.is_empty() { { art::icon(picture) } }{ label }</button> }
    };
    let local = |picture, label: &str, opponents| {
        way("button", picture, label, Route::Local(entry.info.id.into(), opponents))
    };
    let levels = html! {
        <><h3>{ "Against the computer" }</h3><div class="choices">{ for LEVELS.map(|(level, name)| local("", name, Opponents::Computers(level))) }</div></>
    };
    html! {
        <>
            <div class="about">{ picture(entry) }<p>{ entry.about.blurb }</p></div>
            { way("button primary", "share", "Play a friend", Route::New(entry.info.id.into())) }
            if *entry.info.seats.end() > 0 { { way("button", "people", "Quick match with a stranger", Route::Quick(entry.info.id.into())) } }
            if entry.info.is_web {
                <></>
            } else if entry.is_plain() {
                <p class="faint">{ "To play the computer, open a room and add one there." }</p>
            } else if entry.info.is_real_time {
                <h3>{ "On this device" }</h3>
                <div class="choices">
                    if entry.info.seats.contains(&1) { { local("", "Play alone", Opponents::People(None)) } }
                    if entry.has_pass_and_play { { local("people", "Two players", Opponents::People(Some(2))) } }
                    if !entry.info.has_levels { { local("robot", "Computer", Opponents::Computers(Level::Medium)) } }
                </div>
                if entry.info.has_levels { { levels } }
            } else {
                { levels }
                if entry.info.seats.len() == 1 {
                    <h3>{ "On one phone" }</h3>
                    { local("", "Pass and play", Opponents::People(None)) }
                } else {
                    <h3>{ "Pass and play: how many are you?" }</h3>
                    <div class="choices">{ for entry.info.seats.clone().map(|seats| local("", &seats.to_string(), Opponents::People(Some(seats)))) }</div>
                }
            }
            <details hidden={entry.is_plain() || entry.info.is_web}>
                <summary>{ "Peer to peer" }</summary>
                <p class="faint">{ "Your device runs the room, and the relay only passes datagrams on. The room runs while this page is open. The host's device can see a game's secrets, such as dice." }</p>
                { way("button", "", "Host on this device", Route::Host(entry.info.id.into())) }
            </details>
        </>
    }
}
