//! Opens a record from a file, or from pasted text, as a replay.

use chardetng::EncodingDetector;
use js_sys::Uint8Array;
use stringphone_shared::games::{Game, RecordReader, result_text};
use stringphone_shared::room::Ending;
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::browser::replay::Replay;
use crate::browser::route::Route;
use crate::browser::storage::Scope;
use crate::games::Catalogue;
use crate::parts::art::{icon, icon_button};
use crate::parts::name::name;

/// A megabyte holds about a thousand games of chess.
const MAX_BYTES: usize = 1 << 20;
/// The tab keeps the text, so that Back from a replay finds the list again.
const KEY: &str = "3.record";
const TOO_LARGE: &str = "That is over 1 MB. Copy the game that you want, and paste it here.";

pub fn import_page(catalogue: Catalogue, go: &Callback<Route>) -> Html {
    html! { <Import {catalogue} {go} /> }
}

#[derive(PartialEq, Properties)]
struct Props {
    catalogue: Catalogue,
    go: Callback<Route>,
}

enum Message {
    Text(String),
    Choose(&'static Game),
    File(Event),
}

#[derive(Default)]
struct Import {
    text: String,
    /// Until the player chooses, it is the game of which the text holds most moves.
    chosen: Option<&'static Game>,
    is_too_large: bool,
}

impl Component for Import {
    type Message = Message;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self { text: Scope::Tab.get(KEY).unwrap_or_default(), ..Self::default() }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Text(text) => {
                (self.is_too_large, self.text) = (text.len() > MAX_BYTES, text);
                Scope::Tab.set(KEY, if self.is_too_large { "" } else { &self.text });
            }
            Message::Choose(game) => self.chosen = Some(game),
            Message::File(event) => {
                let file = event
                    .target_unchecked_into::<HtmlInputElement>()
                    .files()
                    .and_then(|files| files.get(0));
                self.is_too_large =
                    file.as_ref().is_some_and(|file| file.size() > MAX_BYTES as f64);
                if let Some(reading) = file
                    .filter(|_| !self.is_too_large)
                    .map(|file| JsFuture::from(file.array_buffer()))
                {
                    context.link().send_future_batch(async {
                        Some(Message::Text(decode(&Uint8Array::new(&reading.await.ok()?).to_vec())))
                    });
                }
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (Props { catalogue, go }, link) = (context.props(), context.link());
        let games =
            || catalogue.all_rules().iter().filter(|game| RecordReader::can_read(&game.info));
        let text = if self.is_too_large { "" } else { &self.text };
        let moves = |game, text| {
            read(game, text).iter().flatten().map(|replay| replay.moves.len()).sum::<usize>()
        };
        // A record with a fault gives no moves at all, and then its first word tells the game.
        let merit = |game: &&'static Game| {
            [text.get(..8192).unwrap_or(text), text.split_whitespace().next().unwrap_or(text)]
                .map(|part| moves(game, part))
        };
        let game = self.chosen.or_else(|| {
            games().rev().max_by_key(|game| {
                (
                    merit(game),
                    catalogue
                        .code(game.info.id, game.info.version)
                        .is_some_and(|code| code.export.is_some()),
                )
            })
        });
        let choice = |each: &'static Game| {
            html! {
                <button class="button" aria-pressed={game.is_some_and(|game| game.info.id == each.info.id).to_string()} onclick={link.callback(move |_| Message::Choose(each))}>{ each.info.title }</button>
            }
        };
        let row = |found: Result<Replay, String>| match found {
            Err(fault) => html! { <li class="problem">{ "Cannot read " }{ fault }</li> },
            Ok(replay) => {
                let result = if replay.ending == Some(Ending::Unfinished) {
                    "Unfinished"
                } else {
                    result_text(Some(&replay.winners))
                };
                let plies_per_move = catalogue
                    .code(&replay.game, replay.version)
                    .map_or(1, |code| code.plies_per_move);
                let (players, detail) = (
                    html! { <>{ name(&replay.names[0]) }{ " – " }{ name(&replay.names[1]) }</> },
                    match replay.moves.len().div_ceil(plies_per_move) {
                        1 => format!("{result}, 1 move"),
                        moves => format!("{result}, {moves} moves"),
                    },
                );
                html! {
                    <li><p><b>{ players }</b><small class="faint">{ detail }</small></p>
                        <button class="button primary" onclick={go.reform(move |_| Route::Replay(Some(replay.clone())))}>{ icon("film") }{ "Replay" }</button></li>
                }
            }
        };
        html! {
            <main class="import">
                <style>{ STYLE }</style>
                <header class="bar">{ icon_button("quiet", "home", "Home", go.reform(|()| Route::Home)) }<h1>{ "Open a game record" }</h1></header>
                <textarea aria-label="The record" placeholder="Paste PGN, or the moves of a game" spellcheck="false" autocapitalize="off" value={self.text.clone()}
                    oninput={link.callback(|event: InputEvent| Message::Text(event.target_unchecked_into::<HtmlTextAreaElement>().value()))} />
                <label class="button">{ "Choose a file" }<input class="unseen" type="file" onchange={link.callback(Message::File)} /></label>
                <div class="choices" role="group" aria-label="Game">{ for games().map(choice) }</div>
                <p class="problem" role="alert">{ self.is_too_large.then_some(TOO_LARGE) }</p>
                <ul class="people" aria-live="polite">{ for game.into_iter().flat_map(|game| read(game, text)).map(row) }</ul>
            </main>
        }
    }
}

fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new();
    detector.feed(bytes, true);
    detector.guess(None, true).decode(bytes).0.into()
}

fn read(game: &Game, text: &str) -> Vec<Result<Replay, String>> {
    let mut reader = RecordReader::new(game);
    let mut records: Vec<_> = text
        .lines()
        .flat_map(|line| line.split('\r'))
        .flat_map(|line| reader.read_line(line))
        .collect();
    records.extend(reader.finish());
    records.into_iter().map(|record| Ok(Replay::of_record(game, record?))).collect()
}

const STYLE: &str = "
.import { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; max-width: 560px; margin: auto; padding: 0 12px 20px }
.import textarea { height: 180px; padding: 10px; border: var(--edge); border-radius: 14px; background: var(--card); color: inherit; font: 16px ui-monospace, monospace; resize: vertical }
.import label { position: relative; cursor: pointer } .import label:focus-within { outline: 3px solid var(--ink) }
.import .choices .button { flex-basis: 40%; min-width: min-content } .import .people { gap: 12px } .import .name { max-width: min(7em, 100%) } .import li.problem { display: block; overflow-wrap: anywhere }
";
