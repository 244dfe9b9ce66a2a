//! The games, and a field for a friend's code.

use stringphone_shared::games::Level;
use stringphone_shared::room::RoomCode;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::browser::route::Route;
use crate::browser::storage::Scope;
use crate::games::{VIEWS, View};
use crate::parts::art;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub go: Callback<Route>,
}

#[component]
pub fn Home(Props { go }: &Props) -> Html {
    let field = use_node_ref();
    let problem = use_state(|| None);
    let onsubmit = {
        let (field, problem, go) = (field.clone(), problem.setter(), go.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            let typed =
                field.cast::<HtmlInputElement>().map(|field| field.value()).unwrap_or_default();
            match code_in(&typed).parse::<RoomCode>() {
                Ok(code) => go.emit(Route::Room(code.to_string())),
                Err(refusal) => problem.set(Some(refusal.message)),
            }
        }
    };
    html! {
        <main class="home">
            <header>
                { art::logo() }
                <h1>{ "Stringphone" }</h1>
                <p class="faint">{ "Send a link and play with friends." }<br />{ "No account, no install." }</p>
            </header>
            { unfinished(go) }
            <div class="games">{ for VIEWS.iter().map(|view| card(view, go)) }</div>
            <form class="enter-code" {onsubmit}>
                <label for="code">{ "Got a code from a friend?" }</label>
                <div class="field">
                    <input id="code" ref={field} placeholder="6 letters and digits" autocomplete="off"
                        autocapitalize="characters" autocorrect="off" spellcheck="false" enterkeyhint="go" />
                    <button class="button">{ "Join" }</button>
                </div>
                <p class="problem" role="alert">{ problem.as_deref().unwrap_or_default() }</p>
            </form>
        </main>
    }
}

fn unfinished(go: &Callback<Route>) -> Html {
    let row = |(code, text): (RoomCode, String)| {
        let (game, others) = text.split_once(' ')?;
        let against = if others.is_empty() {
            "waiting for a friend".into()
        } else {
            format!("with {others}")
        };
        Some(html! {
            <button class="button" onclick={go.reform(move |_| Route::Room(code.to_string()))}>
                { View::find(game)?.game.title }<bdi class="faint">{ against }</bdi>{ art::icon("right") }
            </button>
        })
    };
    let rows: Vec<_> = Scope::Browser.rows("matches").into_iter().filter_map(row).collect();
    html! { if !rows.is_empty() { <section class="unfinished"><h2>{ "Carry on" }</h2><div>{ rows }</div></section> } }
}

/// People paste whole invite links, too.
fn code_in(typed: &str) -> &str {
    typed.split_once("room=").and_then(|(_, rest)| rest.split(['&', '#']).next()).unwrap_or(typed)
}

fn card(view: &'static View, go: &Callback<Route>) -> Html {
    let id = view.game.id;
    let alone = if view.game.seats.contains(&1) { "Play alone" } else { "Pass and play" };
    html! {
        <section class="game card" aria-label={view.game.title}>
            <div class="about">
                { Html::from_html_unchecked(view.about.picture.into()) }
                <div><h2>{ view.game.title }</h2><p class="faint">{ view.about.blurb }</p></div>
            </div>
            <button class="button primary" onclick={go.reform(move |_| Route::New(id.into()))}>{ "Play a friend" }</button>
            <button class="button" onclick={go.reform(move |_| Route::Local(id.into(), None))}>{ alone }</button>
            if view.game.is_real_time() {
                <button class="button" onclick={go.reform(move |_| Route::Local(id.into(), Some(Level::Medium)))}>{ "Computer" }</button>
            }
        </section>
    }
}
